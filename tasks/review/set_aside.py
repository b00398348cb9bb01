"""Gathers the problems into matters, each of which one fix can settle."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from ...schemas.context import Place
from ...schemas.problems import FaultySheet, Problem, faulty_sheets
from ...schemas.workspace import digest

Kind = Literal["late", "rater", "ratee", "other"]
_DOUBTS = ("unknown_person", "ambiguous_person")


@dataclass
class Matter:
    """A closed squad's late sheets, a rater's or ratee's name in doubt, or one fault of a file in one squad."""

    kind: Kind
    place: Place  # Its unit is empty if the squad is not known.
    problems: dict[str, Problem] = field(default_factory=dict)
    sheets: list[FaultySheet] = field(default_factory=list)

    @cached_property
    def key(self) -> str:
        """Changes with its sheets, so that nobody settles more than they saw."""
        return digest(self.kind, self.place, sorted(self.problems), self.sheets, self.first["acknowledged"])[:16]

    @property
    def first(self) -> Problem:
        return next(iter(self.problems.values()))

    @property
    def is_doubt(self) -> bool:
        return self.kind in ("rater", "ratee")

    @property
    def typed(self) -> str:
        return self.sheets[0].rater if self.kind == "rater" else self.sheets[0].ratee

    @property
    def suggested(self) -> str | None:
        near = {sheet.suggested for sheet in self.sheets} - {None}
        return near.pop() if len(near) == 1 else None

    @property
    def rows(self) -> list[int]:
        return sorted({sheet.row for sheet in self.sheets} or {row["row"] for row in self.problems.values()} - {None})

    @property
    def files(self) -> list[str]:
        return sorted({row["file"] for row in self.problems.values()} - {None})

    @property
    def is_repeated(self) -> bool:
        """Two sheets with the same two names may be about two people, and one fix would give both to one."""
        return max(Counter((sheet.rater, sheet.ratee) for sheet in self.sheets).values(), default=0) > 1

    @property
    def other_sheets(self) -> list[FaultySheet]:
        """Those that share a problem with these, and so would be acknowledged with them."""
        own = set(self.sheets)
        return [sheet for row in self.problems.values() for sheet in row["sheets"] if sheet not in own]


def gather_matters(problems: Iterable[Problem]) -> list[Matter]:
    problems = [row | {"sheets": faulty_sheets(row)} for row in problems]
    squads_of = defaultdict(set)
    for row in problems:
        for sheet in row["sheets"]:
            squads_of[sheet.file_id, row["iteration"], sheet.rater] |= {sheet.unit} - {()}
    matters: dict[tuple[object, ...], Matter] = {}
    for row in problems:
        for sheet in row["sheets"] or [None]:
            unit = sheet.unit if sheet else ()
            # A sheet with both names wrong goes with its rater's other sheets.
            if sheet and not unit and len(known := squads_of[sheet.file_id, row["iteration"], sheet.rater]) == 1:
                [unit] = known
            kind, alike = _likeness(row, sheet)
            key = (kind, row["cycle"], row["iteration"], unit, row["severity"], bool(row["acknowledged"]), *alike)
            if key not in matters:
                matters[key] = Matter(kind, Place(row["cycle"], row["iteration"], unit))
            matters[key].problems[row["problem_id"]] = row
            matters[key].sheets += [sheet] if sheet else []
    return list(matters.values())


def _likeness(problem: Problem, sheet: FaultySheet | None) -> tuple[Kind, tuple[object, ...]]:
    if sheet and problem["code"] == "squad_closed":
        return "late", ()
    if sheet and problem["code"] in _DOUBTS and problem["column"] == "rater_id":
        return "rater", (problem["file"], sheet.rater)
    if sheet and problem["code"] in _DOUBTS:
        # Unless a name is near one person's, each rater may have meant another by it.
        return "ratee", (problem["file"], sheet.ratee, sheet.suggested, None if sheet.suggested else sheet.rater)
    return "other", tuple(problem[name] for name in ("file", "tab", "column", "cause", "remedy"))
