"""Erases rows for good. DuckDB leaves deleted values in its file, so the store is written anew."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

import duckdb

from ..schemas.workspace import Workspace
from .store import OFFLINE, Store, connect, identifier, literal, matching, store_lock


class Eraser(Store):
    """A copy of the store in memory, which counts what is erased from it."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, workspace: Workspace) -> None:
        super().__init__(connection, workspace)
        self.erased: Counter[str] = Counter()

    def erase(self, spare: Collection[str] = (), **where: Any) -> None:
        """Deletes the matching rows of every table that has all these columns."""
        for table in self.rows("tables_with", columns=list(where)):
            if table["name"] not in spare:
                self.erased[table["name"]] += self.delete(table["name"], **where)

    def reword(self, table: str, column: str, new: str | None, /, **where: Any) -> None:
        self._dicts(
            f"UPDATE {identifier(table)} SET {identifier(column)} = $new {matching(where)}", where | {"new": new}
        )

    def distinct(self, table: str, column: str, cycle: str) -> list[str]:
        query = f"SELECT DISTINCT {identifier(column)} FROM {identifier(table)} WHERE cycle = ?"
        return [value for (value,) in self.connection.execute(query, [cycle]).fetchall() if value]


@contextmanager
def erasing(workspace: Workspace, *, for_good: bool) -> Iterator[Eraser]:
    """If `for_good`, the copy replaces the store when the block ends well."""
    with (
        store_lock(workspace),
        duckdb.connect(config=OFFLINE | {"temp_directory": str(workspace.scratch)}) as connection,
    ):
        with connect(workspace):  # Migrates it, and folds in its log.
            pass
        connection.execute(f"ATTACH {literal(workspace.store)} AS old (READ_ONLY)")
        connection.execute("COPY FROM DATABASE old TO memory; DETACH old")
        yield Eraser(connection, workspace)
        if for_good:
            with workspace.replacing(workspace.store) as draft:
                connection.execute(f"ATTACH {literal(draft)} AS new")
                connection.execute("COPY FROM DATABASE memory TO new; CHECKPOINT new; DETACH new")
            with connect(workspace):  # Erases the files that go with it.
                pass
