"""One table of a grid: a header and the rows under it. Each kind of table is read from this."""

import difflib
import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from ....schemas import problems
from ....schemas.errors import InputError
from ....schemas.settings import Settings
from ....schemas.table import Tables
from ..formats.grid import Grid, plain_value
from .column_words import IGNORE, TRANSCRIPT_HEADERS, header_key
from .headers import Column, HeaderReader

_MOST_LISTED = 8


@dataclass(frozen=True)
class Kind:
    """A kind of table. `lacks` gives the columns that a header still needs, or None if it is nothing like one."""

    name: str
    lacks: Callable[[list[Column]], list[str] | None]
    read: Callable[["Block", Settings], Tables]
    of_transcripts: bool = False
    # Works out, once the rows are there, the columns that their headers leave open.
    study: Callable[["Block"], None] | None = None

    def sees(self, columns: list[Column]) -> list[Column]:
        """In a roster or sheets, a header such as "Score" or "Team" is one that is not understood."""
        return [
            c if self.of_transcripts or c.name not in TRANSCRIPT_HEADERS else replace(c, name=None) for c in columns
        ]


@dataclass
class Block:
    grid: Grid
    kind: Kind
    header_row: int
    columns: list[Column]
    reader: HeaderReader
    width: int
    rows: list[list[str]] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    # For each row, the iteration that the nearest title above it names.
    titled: list[int | None] = field(default_factory=list)
    # Positions in `rows` of those that cannot be trusted. Each has a problem.
    faulty: set[int] = field(default_factory=set)
    problems: list[dict[str, Any]] = field(default_factory=list)
    time_zone: str | None = None

    @property
    def names(self) -> set[str]:
        return plain_names(self.columns)

    def update(self, column: Column) -> None:
        """Puts it in the place of the column with its index."""
        self.columns[bisect_left(self.columns, column.index, key=lambda other: other.index)] = column

    def cells(self, name: str, about: str | None = None) -> list[str]:
        """The cells of a column, all blank if there is none. Twin columns are one, as long as they never disagree."""
        twins = [column for column in self.columns if column.name == name and column.about == about]
        cells = self.cells_of(twins[0]) if twins else [""] * len(self.rows)
        for twin in twins[1:]:
            pairs = list(zip(cells, self.cells_of(twin), strict=True))
            if any(one and other and one != other for one, other in pairs):
                raise self.error(
                    f"{twins[0]} and {twin} both mean {name}, and they differ. Rename or delete one, or say what "
                    f"it means in the settings: {mapping_hint(twin, 'ignore')}"
                )
            cells = [one or other for one, other in pairs]
        return cells

    def cells_of(self, column: Column) -> list[str]:
        return [row[column.index] for row in self.rows]

    def values(self, name: str, about: str | None = None) -> list[str]:
        """The cells of a column of ids, numbers or single words."""
        cells = self.cells(name, about)
        plain = {cell: plain_value(cell) for cell in set(cells)}
        return [plain[cell] for cell in cells]

    def first_filled(self, names: Iterable[str]) -> list[str]:
        """Each row's value from the first of these columns that has one."""
        return first_filled([self.values(name) for name in names if name in self.names], len(self.rows))

    def unknown_columns(self) -> list[Column]:
        """The filled columns whose header is not understood, or blank."""
        headed = {column.index for column in self.columns}
        headless = [Column(index, "", None) for index in range(self.width) if index not in headed]
        return [c for c in self.columns + headless if c.name is None and any(row[c.index] for row in self.rows)]

    def error(self, message: str) -> InputError:
        return InputError(f"{self.grid.place(self.header_row)}: {message}")

    def missing_error(self, names: list[str]) -> InputError:
        unknown = [column for column in self.columns if column.name is None]
        plain = [column for column in unknown if not column.about]
        suspect = likeliest(names[0], plain, 0.4) or next(iter(plain), None)
        repeated = [c for c in self.columns if sum(c.header == other.header for other in self.columns) > 1]
        return self.error(
            f"this looks like {self.kind.name}, but no column was found for {', '.join(names)}. "
            + (f"Not understood: {listed(unknown)}. " if unknown else "")
            + taken_for(self.columns)
            + (f"There twice: {listed(repeated)}. " if repeated else "")
            + f"Add or rename the column, or map its header in the settings: {mapping_hint(suspect, names[0])}"
        )

    def refuse_misspelt(self, optional: Collection[str]) -> None:
        """An optional column under a header that is a slip away from its name must not pass for absent."""
        for name in sorted(set(optional) - {column.name for column in self.columns}):
            if column := likeliest(name, self.unknown_columns(), 0.8):
                raise self.lookalike_error(column, name)

    def lookalike_error(self, column: Column, name: str) -> InputError:
        return self.error(
            f"{column} is not understood, but it looks like {name}. Give it that header, or map it in the "
            f'settings: {mapping_hint(column, name)} (or to "ignore").'
        )

    def set_aside(self, position: int, code: str, cause: str, remedy: str, **more: str | None) -> None:
        if position not in self.faulty:
            self.faulty.add(position)
            cause = f"{cause} The row was set aside."
            self.problems.append(self.grid.problem("set_aside", code, self.numbers[position], cause, remedy, **more))

    def notice(self, row: int | None, code: str, cause: str, remedy: str, **more: str | None) -> None:
        self.problems.append(self.grid.problem("notice", code, row, cause, remedy, **more))


def plain_names(columns: list[Column]) -> set[str]:
    """The clean names of the columns that are in no grid."""
    return {column.name for column in columns if column.name and not column.about}


def first_filled(choices: list[list[str]], length: int) -> list[str]:
    if len(choices) == 1:
        return choices[0]
    return [next(filter(None, cells), "") for cells in zip(*choices, [""] * length, strict=True)]


def likeliest(name: str, columns: list[Column], cutoff: float) -> Column | None:
    by_key = {header_key(column.header): column for column in columns}
    close = difflib.get_close_matches(header_key(name), by_key, 1, cutoff)
    return by_key[close[0]] if close else None


def listed(columns: list[Column]) -> str:
    return problems.listed(columns, _MOST_LISTED)


def taken_for(columns: list[Column]) -> str:
    """A sentence on the first column of each meaning."""
    firsts = {column.name: column for column in reversed(columns) if column.name and column.name != IGNORE}
    meanings = [f"{column} as {column.name}" for column in sorted(firsts.values(), key=lambda column: column.index)]
    return f"Taken: {', '.join(meanings[:_MOST_LISTED])}. " if meanings else ""


def mapping_hint(column: Column | None, name: str) -> str:
    header = re.sub(r'["\\\s]+', " ", column.question).strip() if column and column.header else "Your header"
    return f'in peerbrief.toml, under [input], headers = {{ "{header}" = "{name}" }}'
