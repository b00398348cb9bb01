"""Opens the private store: one process at a time, briefly, and brought up to the current format."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb
from filelock import FileLock, Timeout

from ..schemas.errors import InputError, RunError, StoreError
from ..schemas.typed_commands import quoted
from ..schemas.units import UNIT_NAME_SQL
from ..schemas.workspace import Workspace
from .journal import FileChanges, begin_journal, finish_journal

if TYPE_CHECKING:
    import polars as pl

    from ..schemas.table import Table

FOLDER = Path(__file__).parent
MIGRATIONS = sorted((FOLDER / "migrations").glob("*.sql"))
FORMAT_VERSION = len(MIGRATIONS)
OFFLINE: dict[str, Any] = {"autoinstall_known_extensions": False}
LOCK_SECONDS = 120
# What DuckDB raises for a fault of the file, and not of a query.
FILE_FAULTS = (
    duckdb.Error,  # A block whose checksum is wrong has no class of its own.
    duckdb.IOException,
    duckdb.TransactionException,
    duckdb.FatalException,
    duckdb.SerializationException,
    duckdb.InternalException,
)

_idle_engines: dict[Path, duckdb.DuckDBPyConnection] = {}  # At most one, with no file open.


@cache
def named_query(name: str) -> str:
    return (FOLDER / "queries" / f"{name}.sql").read_text(encoding="utf-8")


def identifier(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))


def literal(text: object) -> str:
    """For the few statements that take no parameters, such as ATTACH and COMMENT."""
    return "'{}'".format(str(text).replace("'", "''"))


class AllBut(list[Any]):
    """In a `where`, matches every value but these."""


class _ArrowStream:
    """Shows DuckDB only a frame's Arrow stream, as it would otherwise ask for PyArrow."""

    def __init__(self, frame: pl.DataFrame) -> None:
        self.__arrow_c_stream__ = frame.__arrow_c_stream__


class Store:
    """Named queries are the files of sql/queries. `where` matches columns to values, or to a list's."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, workspace: Workspace) -> None:
        self.connection, self.workspace = connection, workspace

    def rows(self, query: str, /, **parameters: Any) -> list[dict[str, Any]]:
        return self._dicts(named_query(query), parameters)

    def frame(self, query: str, /, **parameters: Any) -> pl.DataFrame:
        return self._frame(named_query(query), parameters)

    def execute(self, query: str, /, **parameters: Any) -> None:
        self._dicts(named_query(query), parameters)

    def table_rows(self, table: str, /, **where: Any) -> list[dict[str, Any]]:
        return self._dicts(f"FROM {identifier(table)} {matching(where)}", where)

    def table(self, table: str, /, *columns: str, **where: Any) -> pl.DataFrame:
        chosen = ", ".join(map(identifier, columns)) or "*"
        return self._frame(f"SELECT {chosen} FROM {identifier(table)} {matching(where)}", where)

    def delete(self, table: str, /, **where: Any) -> int:
        return self._dicts(f"DELETE FROM {identifier(table)} {matching(where)}", where)[0]["Count"]

    def add_row(self, table: str, /, **values: Any) -> None:
        self.append(table, _model(table).of([values]), **_place_of(table, values))

    def append(self, table: str, frame: pl.DataFrame, /, **constants: Any) -> None:
        """The only way in, so no row is stored that breaks its table's model. `constants` give its iteration."""
        if frame.is_empty():
            return
        columns = "".join(f", ${name} AS {identifier(name)}" for name in constants)
        with self.arriving(_model(table).check(frame)):
            self._dicts(f"INSERT INTO {identifier(table)} BY NAME SELECT *{columns} FROM arriving", constants)

    @contextmanager
    def arriving(self, frame: pl.DataFrame) -> Iterator[None]:
        """Shows the frame to one query, as the table `arriving`."""
        self.connection.register("arriving", _ArrowStream(frame))
        yield
        self.connection.unregister("arriving")

    def change_files(self, *, if_committed: FileChanges | None = None, if_not: FileChanges | None = None) -> None:
        """Says what is to become of files if this transaction commits, and if it does not. Call it at most once."""
        begin_journal(self.connection, self.workspace, if_committed=if_committed or {}, if_not=if_not or {})

    def add_files(self, contents: Mapping[Path, bytes]) -> None:
        """Writes files that stay only if this transaction commits. One that exists is left as it is."""
        new = {path: content for path, content in contents.items() if not path.exists()}
        self.change_files(if_not=dict.fromkeys(map(self.workspace.name_of, new)))
        for path, content in new.items():
            self.workspace.write(path, content)

    def check_whole(self) -> None:
        """Reads every value, which has DuckDB check every block that is in use."""
        for (table,) in self.connection.execute("SHOW TABLES").fetchall():
            self._dicts(f"SELECT bit_xor(hash(each_row)) FROM {identifier(table)} AS each_row", {})

    def _dicts(self, sql: str, parameters: Mapping[str, Any]) -> list[dict[str, Any]]:
        result = self.connection.execute(sql, parameters or None)
        names = [column[0] for column in result.description or ()]
        return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def _frame(self, sql: str, parameters: Mapping[str, Any]) -> pl.DataFrame:
        import polars as pl

        try:
            return pl.DataFrame(self.connection.sql(sql, params=parameters or None))
        except pl.exceptions.PolarsError:
            self._dicts(sql, parameters)  # Raises a fault of the file as DuckDB's own, which Polars has wrapped.
            raise


def _model(table: str) -> type[Table]:
    from ..schemas.store import TABLES  # Loads pandera, which a command that only reads need not wait for.

    return TABLES[table]


def _place_of(table: str, values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name not in _model(table).column_types()}


def matching(where: Mapping[str, Any]) -> str:
    tests = [
        f"{identifier(name)} {'NOT IN' if isinstance(value, AllBut) else 'IN'} (SELECT unnest(${name}))"
        if isinstance(value, list)
        else f"{identifier(name)} IS NOT DISTINCT FROM ${name}"
        for name, value in where.items()
    ]
    return f"WHERE {' AND '.join(tests)}" if tests else ""


@contextmanager
def store_lock(workspace: Workspace) -> Iterator[None]:
    """Keeps every other process and thread out of the store, and words DuckDB's faults for users."""
    try:
        with FileLock(workspace.private / "store.lock", timeout=LOCK_SECONDS, poll_interval=0.01):
            yield
    except Timeout:
        raise RunError(f"Another peerbrief command is holding {workspace.store}. Let it end, then try again.") from None
    except duckdb.Error as error:
        if type(error) not in FILE_FAULTS:
            raise
        raise StoreError(
            f"Cannot use {workspace.store}: {str(error).splitlines()[0]}\nFree some disk space or close the program "
            f"that has it open, then try again. If the file is damaged, {restore_advice(workspace)}"
        ) from None


def restore_advice(workspace: Workspace) -> str:
    backup = quoted(["BACKUP.zip", *workspace.known_backups()][-1])
    return f"restore the latest backup to a new folder: peerbrief restore {backup} -w NEW"


@contextmanager
def open_store(workspace: Workspace) -> Iterator[Store]:
    """The store, in one transaction: if the block fails, nothing has changed."""
    with store_lock(workspace), connect(workspace) as connection:
        connection.begin()
        try:
            yield Store(connection, workspace)
        except Exception:
            with suppress(duckdb.Error, RunError):  # Then the next command undoes the files.
                connection.rollback()
                finish_journal(connection, workspace)
            raise
        connection.commit()
        finish_journal(connection, workspace)


@contextmanager
def connect(workspace: Workspace) -> Iterator[duckdb.DuckDBPyConnection]:
    """The store in the current format, with any change that was cut short finished or undone. Hold its lock."""
    if not workspace.store.exists():
        _create(workspace)
    with _connect(workspace.store) as connection:
        _migrate(connection, workspace)
        finish_journal(connection, workspace)
        yield connection


def refuse_lost_store(workspace: Workspace) -> None:
    """A new store in the place of a lost one would forget every correction and signature, and redo signed forms."""
    if workspace.store.exists():
        return
    patterns = (f"{workspace.name_of(workspace.signed)}/**/*", f"{workspace.name_of(workspace.inputs)}/*")
    patterns += ("out/*/iteration-*/forms/*.pdf", workspace.warehouse.name)
    if left := next((path for pattern in patterns for path in workspace.root.glob(pattern) if path.is_file()), None):
        raise StoreError(
            f"{workspace.store} is missing, though {workspace.name_of(left)} shows that this workspace had one. "
            f"Put it back, or {restore_advice(workspace)}\nTo start afresh, give -w a new folder."
        )


def _create(workspace: Workspace) -> None:
    refuse_lost_store(workspace)
    with workspace.replacing(workspace.store) as draft, _connect(draft) as connection:
        connection.execute("CREATE TABLE format AS SELECT 0 AS version").fetchall()


@contextmanager
def _connect(path: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """Starting DuckDB takes five times as long as attaching a file, so one that met no fault is used again."""
    engine = _idle_engines.pop(path, None) or _start_engine(path)
    try:
        engine.execute(f"ATTACH {literal(path)} AS store (TYPE duckdb); USE store").fetchall()
        yield engine
        with suppress(duckdb.Error):  # What is committed is in the log, even if a full disk stops the checkpoint.
            engine.execute("USE memory; DETACH store").fetchall()
            _idle_engines.clear()
            _idle_engines[path], engine = engine, None
    finally:
        if engine is not None:
            engine.close()


def _start_engine(path: Path) -> duckdb.DuckDBPyConnection:
    engine = duckdb.connect(config=OFFLINE | {"temp_directory": f"{path}.tmp"})
    return engine.execute(f"CREATE TEMP MACRO {UNIT_NAME_SQL}")


def _migrate(connection: duckdb.DuckDBPyConnection, workspace: Workspace) -> None:
    try:
        [(version,)] = connection.execute("SELECT version FROM format").fetchall()
    except duckdb.CatalogException:
        raise StoreError(
            f"{workspace.store} is not a peerbrief store. Put it back, or {restore_advice(workspace)}"
        ) from None
    if version > FORMAT_VERSION:
        raise InputError(
            f"{workspace.store} has format {version}, and this release reads up to {FORMAT_VERSION}. Upgrade it."
        )
    if version < FORMAT_VERSION:
        connection.begin()
        for migration in MIGRATIONS[version:]:
            connection.execute(migration.read_text(encoding="utf-8")).fetchall()
        connection.execute("UPDATE format SET version = ?", [FORMAT_VERSION]).fetchall()
        connection.commit()
