"""Builds a warehouse file from the store: each table and view from its model and its query in sql/warehouse."""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from itertools import takewhile
from pathlib import Path

import duckdb

from ..schemas import store
from ..schemas.disclosure import FEWEST_RANKINGS, FEWEST_SUBJECTS, MOST_AGREEMENT, PEOPLE_PER_CONCERN
from ..schemas.results import THEMES_PER_SIDE
from ..schemas.sheets import QUOTABLE_SQL
from ..schemas.table import Table
from ..schemas.warehouse import OF_ITERATION, OF_WORKSPACE, TABLES, VIEWS
from ..schemas.workspace import Workspace, digest
from .store import FOLDER, OFFLINE, identifier, literal
from .warehouse_dictionary import describe

# DuckDB's newest file format does not open in the older versions that analysts' tools bundle.
# Small row groups make adding to a table cheap, and a draft that is renamed once whole needs no log.
FILE_OPTIONS = "STORAGE_VERSION 'v1.2.0', BLOCK_SIZE 65536, ROW_GROUP_SIZE 8192, RECOVERY_MODE no_wal_writes"

LIMITS = {"fewest_rankings": FEWEST_RANKINGS, "most_agreement": MOST_AGREEMENT, "themes_per_side": THEMES_PER_SIDE}
LIMITS |= {"fewest_subjects": FEWEST_SUBJECTS, "people_per_concern": PEOPLE_PER_CONCERN}

Connection = duckdb.DuckDBPyConnection


def build_warehouse(workspace: Workspace, target: Path) -> None:
    """Earlier iterations come from a cached file while they are unchanged, and the rest is added to a copy of it.

    No row is ever deleted or updated: its bytes would stay in the file, and show what a corrected sheet had said.
    """
    with duckdb.connect(config=OFFLINE | {"temp_directory": str(workspace.scratch)}) as connection:
        connection.execute(f"ATTACH {literal(workspace.store)} AS store (READ_ONLY); ATTACH ':memory:' AS part")
        for name, value in LIMITS.items():
            connection.execute(f"SET VARIABLE {name} = {value}")
        connection.execute(f"CREATE TEMP MACRO quotable(printed, wrong_side) AS {QUOTABLE_SQL}")
        later = _after_the_earlier_iterations(connection)
        if later:
            _cut_store(connection, f"NOT ({later})")
            _start_from_earlier_iterations(connection, workspace, target)
        _cut_store(connection, later or "true")
        with _writing(connection, target):
            if not later:
                connection.execute(_definitions())
            _fill(connection, OF_ITERATION | OF_WORKSPACE)


def _after_the_earlier_iterations(connection: Connection) -> str | None:
    """A condition on rows. The earlier iterations are the finished ones in front, so caching changes no row's place."""
    iterations = connection.execute("SELECT cycle, iteration, key FROM store.iterations ORDER BY ALL").fetchall()
    earlier = list(takewhile(lambda row: row[2] is not None, iterations[:-1]))
    if not earlier:
        return None
    cycle, iteration = literal(earlier[-1][0]), earlier[-1][1]
    return f"cycle >= {cycle} AND (cycle > {cycle} OR iteration > {iteration})"


def _cut_store(connection: Connection, condition: str) -> None:
    connection.execute(
        "".join(
            f"CREATE OR REPLACE VIEW part.{name} AS FROM store.{name} WHERE {condition};"
            for name in map(identifier, store.OF_ITERATION | store.OF_CANDIDATE)
        )
        + _script("_provisional")
    )


def _start_from_earlier_iterations(connection: Connection, workspace: Workspace, target: Path) -> None:
    revision = workspace.revision.read_bytes() if workspace.revision.exists() else b""
    state = connection.execute(_script("_state")).fetchall()
    scripts = [LIMITS, QUOTABLE_SQL, *map(_script, ["_provisional", *OF_ITERATION])]
    key = digest(FILE_OPTIONS, _definitions(), scripts, revision, state)[:40]

    def entry(content: bytes) -> Path:
        return workspace.cache / f"warehouse-{key}-{zlib.crc32(content):08x}"

    for cached in workspace.cache.glob("warehouse-*"):
        with suppress(FileNotFoundError):  # The cache may be pruned at any time.
            if key in cached.name and cached == entry(content := cached.read_bytes()):
                target.write_bytes(content)
                return
            cached.unlink()
    with _writing(connection, target):
        connection.execute(_definitions())
        _fill(connection, OF_ITERATION)
    content = target.read_bytes()
    workspace.write(entry(content), content)


@contextmanager
def _writing(connection: Connection, target: Path) -> Iterator[None]:
    connection.execute(f"ATTACH {literal(target)} AS warehouse ({FILE_OPTIONS}); USE warehouse; BEGIN")
    yield
    connection.execute("COMMIT; CHECKPOINT warehouse; USE memory; DETACH warehouse")


def _fill(connection: Connection, tables: Mapping[str, type[Table]]) -> None:
    """Rows are stored in the order of what they show, so that their order tells nothing more."""
    for name, model in tables.items():
        about = describe(model)
        order = ", ".join(map(identifier, about.key or [column.name for column in about.columns]))
        connection.execute(f"INSERT INTO {identifier(name)} BY NAME FROM ({_script(name)}) ORDER BY {order}").fetchall()


@cache
def _definitions() -> str:
    """The empty tables and the views, with their comments."""
    statements = []
    for name, model in (TABLES | VIEWS).items():
        about, relation = describe(model), identifier(name)
        if name in VIEWS:
            statements.append(f"CREATE VIEW {relation} AS {_script(name)}")
        else:
            columns = (f"{identifier(c.name)} {c.type}{'' if c.nullable else ' NOT NULL'}" for c in about.columns)
            statements.append(f"CREATE TABLE {relation} ({', '.join(columns)})")
        statements.append(f"COMMENT ON {'VIEW' if name in VIEWS else 'TABLE'} {relation} IS {literal(about.comment)}")
        statements += (
            f"COMMENT ON COLUMN {relation}.{identifier(c.name)} IS {literal(c.description)}" for c in about.columns
        )
    return ";\n".join(statements)


@cache
def _script(name: str) -> str:
    return (FOLDER / "warehouse" / f"{name}.sql").read_text(encoding="utf-8")
