"""What kind of values a column holds, and which columns ask one question."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Literal

from ..tables.block import Block
from ..tables.column_words import ORDINALS, header_key
from ..tables.headers import Column
from .ladders import find_ladder
from .scores import number_in
from .values import says_nothing

Holds = Literal["nothing", "places", "numbers", "choices", "text", "other"]

# What a header or a cell says for the rater.
SELF = re.compile(r"(your|my)? ?self|me|you|your own|your|my", re.IGNORECASE)
_SAMPLE = 300
_ORDINAL = re.compile(rf"(\d{{1,2}}(st|nd|rd|th)|{'|'.join(ORDINALS)})( place| choice)?", re.IGNORECASE)
_INVITES_TEXT = re.compile(
    r"\b(comments?|remarks?|why|explain|justif\w+|describe|examples?|what|anything|feedback|improve|could|should)\b"
)


def sample(block: Block, columns: Iterable[Column]) -> list[str]:
    """The first cells that say something."""
    indexes = [column.index for column in columns]
    cells = (row[index] for row in block.rows for index in indexes)
    return list(islice((cell for cell in cells if cell and not says_nothing(cell)), _SAMPLE))


def most(cells: list[str], fits: Callable[[str], object]) -> bool:
    return sum(bool(fits(cell)) for cell in cells) > 0.6 * len(cells)


def holds(block: Block, columns: list[Column]) -> Holds:
    cells = sample(block, columns)
    if not cells:
        return "nothing"
    if most(cells, _ORDINAL.fullmatch):
        return "places"
    if most(cells, lambda cell: (number := number_in(cell)) is not None and abs(number) <= 1000):
        return "numbers"
    if most(
        cells, lambda cell: not re.search(r"[^\W\d_]{2}", cell) and len(cell) > 2 or re.fullmatch(r"\S+[@/]\S+", cell)
    ):
        return "other"
    distinct = {cell.casefold() for cell in cells}
    if find_ladder(distinct) and (len(distinct) > 1 or len(cells) > 2):
        return "choices"
    repeats = 1 < len(distinct) <= min(7, len(cells) / 3)
    return "choices" if repeats and not _INVITES_TEXT.search(header_key(columns[0].question)) else "text"


def holds_people(block: Block, column: Column) -> bool:
    return most(sample(block, [column])[:40], lambda cell: block.reader.known.whom(cell) or SELF.fullmatch(cell))


def by_question(columns: Iterable[Column]) -> list[list[Column]]:
    """The columns of each question: one, or one for each person that it is asked about."""
    groups = defaultdict(list)
    for column in columns:
        groups[header_key(column.question), bool(column.about)].append(column)
    return list(groups.values())


def could_be_ranks(block: Block, columns: list[Column], raters: list[str] | None = None) -> bool:
    """Whether most raters count from 1 and use no number twice. Without `raters`, each row is one."""
    given = defaultdict(list)
    for rater, row in zip(raters or range(len(block.rows)), block.rows, strict=True):
        given[rater] += [number for c in columns if row[c.index] and (number := number_in(row[c.index])) is not None]
    several = [numbers for numbers in given.values() if len(numbers) > 1]
    # A rater's own place, or a leaver's, may be left out.
    ranked = [n for n in several if len(set(n)) == len(n) and min(n) == 1 and max(n) <= max(len(n) + 2, len(columns))]
    return not several or len(ranked) > 0.6 * len(several)
