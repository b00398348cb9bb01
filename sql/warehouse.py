"""Builds the analysts' copy and swaps it in, and answers queries on it."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import duckdb

from ..schemas.errors import InputError, RunError
from ..schemas.units import unit_name
from ..schemas.workspace import Workspace
from .store import OFFLINE, named_query, store_lock

LIST_TABLES = 'To list the tables, use: peerbrief sql "SHOW TABLES"'
# DuckDB raises the same exception for these as for a query that names a missing file.
IN_USE = re.compile(r"set lock|another process|already open|different configuration", re.I)
DAMAGE = re.compile(r"corrupt database|could not read (enough|all) bytes.*warehouse\.duckdb", re.I)


def publish_warehouse(workspace: Workspace) -> None:
    # The models load Polars and pandera, which a query should not wait for.
    from .warehouse_build import build_warehouse

    with store_lock(workspace):
        try:
            with workspace.replacing(workspace.warehouse) as draft:
                try:
                    build_warehouse(workspace, draft)
                finally:
                    _remove_log(draft)
                # Left by a reader that opened the old copy for writing; the new one would not open beside it.
                _remove_log(workspace.warehouse)
        except OSError as error:
            raise _not_written(workspace, error.strerror) from None
        except duckdb.Error as error:
            # DuckDB names the file that it could not write. Any other fault is in reading the store.
            if str(workspace.scratch) not in str(error):
                raise
            raise _not_written(workspace, str(error).splitlines()[0].rpartition(": ")[2]) from None


def _remove_log(database: Path) -> None:
    database.with_suffix(".duckdb.wal").unlink(missing_ok=True)


def _not_written(workspace: Workspace, cause: str | None) -> RunError:
    return RunError(
        f"Cannot write {workspace.warehouse.name}: {cause}. "
        "Free some disk space or close the program that has it open, then run again"
    )


def query_warehouse(workspace: Workspace, query: str) -> tuple[list[str], list[tuple[Any, ...]]]:
    """The column names and rows."""
    if not workspace.warehouse.exists():
        raise InputError(f"There is no {workspace.warehouse} yet. Make it with: peerbrief run")
    with _open_for_query(workspace) as connection:
        try:
            if not connection.extract_statements(query):
                raise InputError(f"The query is empty. {LIST_TABLES}")
            result = connection.execute(query)
            return [column[0] for column in result.description], result.fetchall()
        except duckdb.Error as error:
            if DAMAGE.search(str(error)):
                raise _damaged(workspace) from None
            raise InputError(f"{error}\n{LIST_TABLES}") from None
        except InputError:
            raise
        except (ArithmeticError, ValueError, TypeError, LookupError) as error:  # Python cannot hold a value.
            raise InputError(f"A value cannot be shown ({error}). Ask for it as text: CAST(... AS VARCHAR)") from None


def provisional_squads(workspace: Workspace) -> list[tuple[str, int, list[str]]]:
    """Each cycle and iteration that has any, with their names. A warehouse of an earlier release tells of none."""
    with _open_for_query(workspace) as connection, suppress(duckdb.Error):
        rows = connection.execute(named_query("provisional_squads")).fetchall()
        return [(cycle, iteration, sorted(map(unit_name, units))) for cycle, iteration, units in rows]
    return []


def _open_for_query(workspace: Workspace) -> duckdb.DuckDBPyConnection:
    try:
        connection = duckdb.connect(workspace.warehouse, read_only=True, config=OFFLINE)
        if connection.execute("SHOW TABLES").fetchone():
            return connection
        connection.close()
    except (duckdb.Error, UnicodeDecodeError) as error:
        if IN_USE.search(str(error)):
            raise RunError(
                f"{error}\nIf a program has the warehouse open for writing, close it or open it read-only."
            ) from None
    raise _damaged(workspace)


def _damaged(workspace: Workspace) -> RunError:
    return RunError(
        f"{workspace.warehouse} is damaged, empty or unreadable. It is only a copy. To make it again: peerbrief run"
    )
