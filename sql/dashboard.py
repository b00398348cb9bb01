"""What a dashboard shows, read from the warehouse by the queries in sql/dashboard. It can hold nothing else."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import duckdb

from ..schemas.workspace import Workspace
from .store import FOLDER
from .unit_warehouse import Part, open_warehouse

OF_ITERATION = ("people", "squads", "assessments", "marks", "traits", "themes", "scores", "contributions")
OF_HISTORY = ("history", "earlier_assessments", "changes")
OF_TALK = ("talk", "actions")


class IterationState(NamedTuple):
    cycle: str
    iteration: int
    state: int
    latest: bool


class DashboardData:
    """Each table is its column names and then its rows."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection

    def iterations(self) -> list[IterationState]:
        return [IterationState(*row) for row in self._table("_states")[1:]]

    def results(self, cycle: str, iteration: int) -> dict[str, list[Any]]:
        names = OF_ITERATION + (OF_HISTORY if iteration > 1 else ())
        return {name: self._table(name, cycle=cycle, iteration=iteration) for name in names}

    def gradebook(self, cycle: str, iteration: int) -> list[dict[str, Any]]:
        columns, *rows = self._table("gradebook", cycle=cycle, iteration=iteration)
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def talk(self, cycle: str) -> dict[str, list[Any]]:
        return {name: self._table(name, cycle=cycle) for name in OF_TALK}

    def _table(self, name: str, **parameters: Any) -> list[Any]:
        query = (FOLDER / "dashboard" / f"{name}.sql").read_text(encoding="utf-8")
        result = self.connection.execute(query, parameters or None)
        return [[column[0] for column in result.description or ()], *result.fetchall()]


@contextmanager
def open_dashboard_data(workspace: Workspace, part: Part | None = None) -> Iterator[DashboardData]:
    with open_warehouse(workspace, part) as connection:
        yield DashboardData(connection)
