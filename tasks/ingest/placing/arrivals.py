"""What placing works on: a file on its way in, and what the record already holds."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import polars as pl

from ....schemas.problems import Problem, problem
from ....schemas.sheets import Problems
from ....schemas.table import Tables
from ..roster.membership import Roster, read_roster
from ..roster.people import People

UNPLACED = 0
# An iteration later than any: the roster once every change in it holds.
IN_THE_END = 2**31

_FEW_ROWS = 1_000


@dataclass(frozen=True)
class Arrival:
    """A file that was just read, and the place that an option or its inbox folder asks for."""

    path: str
    tables: Tables
    cycle: str | None = None
    iteration: int | None = None
    kind: str | None = None
    sha256: str = ""


def with_problem(tables: Tables, found: Problem) -> Tables:
    return tables | {"problems": pl.concat([tables["problems"], Problems.of([found])], how="diagonal_relaxed")}


class FileToPlace:
    """An arrival's tables while their cycles and iterations are filled in."""

    def __init__(self, arrival: Arrival) -> None:
        self.arrival, self.path = arrival, arrival.path
        self.tables = dict(arrival.tables)
        self._problems: list[Problem] = []

    def stated(self, column: str, names: Iterable[str], where: pl.Expr | None = None) -> list[Any]:
        """The distinct values that a column has in these tables, in order."""
        filled = [self.tables[name] for name in names if self.tables[name].height]
        if where is not None and filled:
            filled = [pl.concat(rows.lazy().filter(where).select(column) for rows in filled).collect()]
        # A query costs more than a small file's whole column does in Python, and files come by the hundred.
        cells = (rows[column] if rows.height < _FEW_ROWS else rows[column].unique() for rows in filled)
        return sorted({value for values in cells for value in values.to_list()} - {None})

    def lacks_cycle(self, names: Iterable[str]) -> bool:
        return any(self.tables[name]["cycle"].has_nulls() for name in names)

    def set(self, column: str, value: object, names: Iterable[str], where: pl.Expr) -> None:
        for name in names:
            if (rows := self.tables[name]).height:
                filled = pl.when(where).then(pl.lit(value, rows.schema[column])).otherwise(column)
                self.tables[name] = rows.with_columns(filled.alias(column))

    def notice(self, code: str, cause: str, remedy: str) -> None:
        self._problems.append(problem(code, cause, remedy, severity="notice", file=self.path))

    def refuse_roster(self, code: str, cause: str, remedy: str) -> None:
        self.tables["roster_rows"] = self.tables["roster_rows"].clear()
        self._problems.append(problem(code, cause, remedy, file=self.path))

    def result(self) -> Tables:
        found = [self.tables.get("problems", Problems.of()), Problems.of(self._problems)]
        return self.tables | {"problems": pl.concat(found, how="diagonal_relaxed")}


class History:
    """The record's files, rosters and places. Withdrawn files count for nothing, but their paths keep their place."""

    def __init__(self, known: Tables) -> None:
        self.known = known
        self.files = known["files"].join(known["withdrawals"], on="file_id", how="anti")
        self.roster_rows = known["roster_rows"].join(self.files, on="file_id", how="semi")
        self._places = known["placements"].filter(pl.col("iteration") != UNPLACED).join(known["files"], on="file_id")
        self._standing = self._places.join(self.files, on="file_id", how="semi")
        self._rosters: dict[tuple[str, int], Roster] = {}
        named = pl.concat(rows.select("cycle", "file_id") for rows in (self.roster_rows, self._standing))
        # Each cycle with its first file, oldest first.
        self.cycles: dict[str, int] = dict(named.group_by("cycle").min().sort("file_id", "cycle").iter_rows())

    def iterations(self, cycle: str, path: str | None = None) -> set[int]:
        """The iterations of a cycle that have sheets, from any file or from one path."""
        places = self._standing.filter(pl.col("cycle") == cycle)
        return set((places if path is None else places.filter(pl.col("path") == path))["iteration"])

    def last_places(self, path: str) -> tuple[int | None, list[tuple[str, int]]]:
        """The last version of a path whose sheets were placed, and their cycles and iterations."""
        places = self._places.filter(pl.col("path") == path).filter(pl.col("file_id") == pl.col("file_id").max())
        return max(places["file_id"], default=None), places.select("cycle", "iteration").sort(pl.all()).rows()

    def rosters_from(self, path: str) -> pl.DataFrame:
        """The rows of the last version of a path that had a roster."""
        rows = self.roster_rows.join(self.files.filter(pl.col("path") == path), on="file_id", how="semi")
        return rows.filter(pl.col("file_id") == pl.col("file_id").max())

    def roster(self, cycle: str, iteration: int = IN_THE_END) -> Roster:
        if (cycle, iteration) not in self._rosters:
            rows = self.roster_rows.filter(pl.col("cycle") == cycle)
            self._rosters[cycle, iteration] = read_roster(rows, self.files, iteration)
        return self._rosters[cycle, iteration]

    def people(self, cycle: str, iteration: int = IN_THE_END) -> People:
        return People(self.roster(cycle, iteration).people.values())
