"""The shapes that sheets come in: one a row, a grid with a column for each squadmate or place, or an ordered cell."""

import re
from dataclasses import dataclass, field
from itertools import islice

from ..formats.grid import plain_value
from ..tables.block import Block
from ..tables.column_words import ORDINALS, is_answer, is_prose
from ..tables.headers import Column
from .contents import SELF

RANK_LIKE = re.compile(rf"#?\d{{1,2}}(\.0+|\.|st|nd|rd|th)?( place)?|{'|'.join(ORDINALS)}", re.IGNORECASE)
_NUMBERED_NAME = re.compile(r"(\d{1,2})[.):] +(.+)")


@dataclass
class Entries:
    """Sheets in one shape, as columns. `positions` are their rows' places in the block."""

    positions: list[int] = field(default_factory=list)
    ratees: list[str] = field(default_factory=list)
    answers: dict[str, list[str]] = field(default_factory=dict)
    # Whether a row is its rater's whole ranking.
    whole: bool = True

    def add(self, position: int, ratee: str, answers: dict[str, str]) -> None:
        self.positions.append(position)
        self.ratees.append(ratee)
        for name, answer in answers.items():
            self.answers.setdefault(name, []).append(answer)


def one_a_row(block: Block, ratees: list[str], skipped: set[int]) -> Entries:
    """A row with nothing filled in but the people is no sheet."""
    answers = {name: _answers(block, name) for name in sorted(block.names) if is_answer(name)}
    kept = [at for at, cells in enumerate(zip(*answers.values(), strict=True)) if any(cells) and at not in skipped]
    answers = {name: [cells[at] for at in kept] for name, cells in answers.items()}
    return Entries(kept, [ratees[at] for at in kept], answers, whole=False)


def from_grid(block: Block, raters: list[str], skipped: set[int]) -> list[Entries]:
    """The columns that are places, and those that are each about one person or one block's."""
    columns = [column for column in block.columns if column.about and is_answer(column.name)]
    ranks, others = [c for c in columns if c.name == "rank"], [c for c in columns if c.name != "rank"]
    heads = {column.about for column in block.columns if column.about and column.name == "ratee"}
    places = Entries()
    if not (heads or {c.about for c in ranks} & {c.about for c in others}) and _gives_places(block, ranks):
        columns = others
        for about in dict.fromkeys(column.about or "" for column in ranks):
            for position, ratee in enumerate(block.values("rank", about)):
                if ratee and position not in skipped:
                    places.add(position, ratee, {"rank": about})
    names = sorted({column.name or "" for column in columns})
    # A survey may have fewer blocks than a rater has teammates, and be filled in twice.
    entries = Entries(whole=not heads)
    for about in dict.fromkeys(column.about or "" for column in columns):
        if about in heads:
            ratees = block.values("ratee", about)
        else:
            ratees = raters if SELF.fullmatch(about) else [plain_value(about)] * len(raters)
        for position, cells in enumerate(zip(*(_answers(block, name, about) for name in names), strict=True)):
            if position not in skipped and any(cells):
                ratee = raters[position] if SELF.fullmatch(ratees[position]) else ratees[position]
                entries.add(position, ratee, dict(zip(names, cells, strict=True)))
    return [places, entries]


def from_ordered_cell(block: Block, skipped: set[int]) -> Entries:
    cells = block.cells("rank")
    # A comma comes last, as it may stand within "Last, First".
    separator = next((mark for mark in ";\n>|," if any(mark in cell for cell in cells)), None)
    if separator is None and any(cells):
        raise block.missing_error(["ratee_id"])
    entries = Entries()
    for position, cell in enumerate(cells):
        people = [] if position in skipped else filter(None, map(str.strip, cell.split(separator)))
        for place, person in enumerate(people, 1):
            numbered = _NUMBERED_NAME.fullmatch(person)
            rank, ratee = numbered.groups() if numbered else (str(place), person)
            entries.add(position, plain_value(ratee), {"rank": rank})
    return entries


def mostly(cells: list[str], pattern: re.Pattern[str]) -> bool:
    filled = list(islice(filter(None, cells), 200))
    return sum(bool(pattern.fullmatch(cell)) for cell in filled) > 0.6 * len(filled)


def _gives_places(block: Block, columns: list[Column]) -> bool:
    """Whether the columns are places with people in them, not people with places in them."""
    if not all(RANK_LIKE.fullmatch(column.about or "") for column in columns):
        return False
    numbered = all((column.about or "").isdecimal() and column.header.endswith("]") for column in columns)
    if numbered and mostly([cell for column in columns for cell in block.cells_of(column)], RANK_LIKE):
        raise block.error(
            "the grid has numbers both in its headers and in its cells, so it is not clear which are the people and "
            "which the places. Put the candidates' names in the headers."
        )
    return True


def _answers(block: Block, name: str, about: str | None = None) -> list[str]:
    return block.cells(name, about) if is_prose(name) else block.values(name, about)
