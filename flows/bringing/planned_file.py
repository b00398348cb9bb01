"""One file of a tray, and what is to become of it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import polars as pl

from ...schemas.errors import InputError
from ...schemas.record import ROW_TABLES, SHEET_TABLES
from ...schemas.school_words import Words
from ...schemas.table import Tables
from ...schemas.wording import counted
from ..inputs.new_files import Incoming
from .readings import Reading, has_rows, has_sheets
from .tray import Brought


@dataclass
class PlannedFile:
    brought: Brought
    incoming: Incoming
    reading: Reading
    # Why it is not to be taken in: it is at fault, or there is no need.
    left_out: Literal["refused", "needless"] | None = None
    asks: set[str] = field(default_factory=set)  # Of cycle, iteration and kind, what the person must still say.
    notes: list[str] = field(default_factory=list)
    is_replaced: bool = False  # By a later file in the tray.
    is_rival: bool = False  # Whether another in the tray has the same sheets for the same iteration.
    has_sample: bool = False  # Whether the page shows its columns.
    placed: Tables | None = None
    assumed_iteration: int | None = None
    stored_kind: str | None = None  # Of a transcript that was taken in before; "unknown" if it was given none.
    target: Path | None = None
    moved_from: Path | None = None  # The inbox's copy of a transcript whose kind is being changed.

    def leave_out(self, why: Literal["refused", "needless"], note: str) -> None:
        self.left_out, self.notes, self.asks = why, [note], set()

    @property
    def is_refused(self) -> bool:
        return self.left_out == "refused"

    @property
    def iteration(self) -> int | None:
        return self.brought.iteration or self.assumed_iteration

    @property
    def has_sheets(self) -> bool:
        return has_sheets(self.reading)

    @property
    def is_transcript(self) -> bool:
        return has_rows(self.reading, "turn_rows")

    def says(self, column: str) -> list[object]:
        """The cycles, iterations or kinds that the file itself names."""
        return _values(self.reading, column)

    def goes_to(self, column: str) -> list[object]:
        return _values(self.placed or self.reading, column)

    def may_say(self, column: str) -> bool:
        """Whether the person can set it: it applies, and the file is silent, or a folder's word may need undoing."""
        names = {"cycle": (*ROW_TABLES, "turn_rows"), "iteration": ROW_TABLES, "kind": ("turn_rows",)}[column]
        if self.left_out and not (self.is_replaced if column == "iteration" else column == "kind" and self.stored_kind):
            return False
        is_open = not self.says(column) or column in self.asks or getattr(self.brought, column) is not None
        return has_rows(self.reading, *names) and is_open

    @property
    def sheets(self) -> pl.DataFrame:
        """Each sheet's cycle, iteration, rater and ratee."""
        tables = self.placed or self.reading
        assert not isinstance(tables, InputError)
        return pl.concat(tables[name].select("cycle", "iteration", "rater", "ratee") for name in SHEET_TABLES).unique()

    def described(self, words: Words) -> list[str]:
        """What it was taken for."""
        if isinstance(self.reading, InputError):
            return []
        roster, turns, found = self.reading["roster_rows"], self.reading["turn_rows"], []
        if roster.height:
            people = roster["candidate_id"].n_unique()
            found.append(f"A roster of {people:,} {words('candidate' if people == 1 else 'candidates')}")
        if self.has_sheets:
            sheets = self.sheets
            found.append(f"{counted(sheets.height, 'sheet')} by {counted(sheets['rater'].n_unique(), 'rater')}")
        if turns.height:
            talks = turns["transcript_id"].n_unique()
            start = "A transcript" if talks == 1 else counted(talks, "transcript")
            found.append(f"{start} of {counted(turns.height, 'turn')}")
        if scores := self.reading["score_rows"].height:
            found.append(f"Scores of {counted(scores, 'transcript')}")
        return found


def _values(reading: Reading, column: str) -> list[object]:
    if isinstance(reading, InputError):
        return []
    # Of a workbook with both, the sheets tell the iteration.
    names = SHEET_TABLES if column == "iteration" and has_sheets(reading) else (*ROW_TABLES, "turn_rows")
    tables = [reading[name] for name in names if reading[name].height and column in reading[name].columns]
    return sorted({value for table in tables for value in set(table[column].to_list()) if value})
