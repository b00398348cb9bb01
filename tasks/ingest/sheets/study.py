"""Works out the columns of a table of sheets that their headers leave open, from the names and values in them."""

import re
from dataclasses import replace

from ..tables.block import Block
from ..tables.column_words import IGNORE, header_key
from ..tables.headers import Column
from ..tables.times import TIME_COLUMNS
from .columns import people, people_columns
from .contents import could_be_ranks, holds_people, most, sample
from .questions import name_questions
from .rankings import find_place_columns
from .shapes import RANK_LIKE
from .subjects import find_subjects, set_subjects
from .teammate_blocks import find_teammate_blocks, shape_of

_UNIT = r"(project |lab )?(team|group|section|squad|class)s?( (name|number|no|id|sis id))?"
_BOOKKEEPING = re.compile(
    rf"((select|choose|enter|what is|which is) )?(your )?{_UNIT}|(which|what) {_UNIT} (are|were|do) you.*"
)
_DAY_AND_TIME = re.compile(r"\d+[-/.]\d+[-/.]\d+[ T,]+\d+:\d\d")
_CANVAS_QUIZ = re.compile(r"\d+ \d+|\d+|n (in)?correct|score|attempt|sis id")
_OF_RATER = re.compile(
    r"\b((your|my) (own |full |first and last )?(name|id|e ?mail)|yourself|i am|filling|completing|giver)\b"
)
_OF_RATEE = re.compile(
    r"\b(rating|evaluating|reviewing|assessing|rated?|evaluated?|about|team ?mate|member|recipient)\b"
)


def study(block: Block) -> None:
    _pass_over_bookkeeping(block)
    find_teammate_blocks(block)
    find_subjects(block, _has_ratee(block))
    _find_rater(block)
    if not _has_ratee(block):
        find_place_columns(block)
    _find_ratee(block)
    _find_bare_ranks(block)
    name_questions(block, _has_ratee(block))


def _has_ratee(block: Block) -> bool:
    return bool(people_columns(block.names)[1])


def _pass_over_bookkeeping(block: Block) -> None:
    """The rater's team, and the points that Canvas puts after each question of a quiz."""
    is_quiz = any(header_key(column.header) == "n correct" for column in block.columns)
    for column in block.columns:
        key = header_key(column.header)
        if column.name is None and (_BOOKKEEPING.fullmatch(key) or (is_quiz and _CANVAS_QUIZ.fullmatch(key))):
            block.update(replace(column, name=IGNORE))


def _open_people(block: Block) -> list[Column]:
    return [c for c in block.columns if c.name is None and not c.about and holds_people(block, c)]


def _find_rater(block: Block) -> None:
    """Never by its place alone: with rater and ratee swapped, every number would be wrong."""
    raters, ratees = people_columns(block.names)
    in_grid = any(column.about for column in block.columns)
    timed = block.names.intersection(TIME_COLUMNS)
    if in_grid and timed and ratees and not any(name.startswith("ratee") for name in ratees):
        # A survey's "Student" beside a grid is whoever answered.
        for column in block.columns:
            if column.name in ratees:
                block.update(replace(column, name=IGNORE if raters else column.name.replace("candidate", "rater")))
        return
    found = _open_people(block) if not raters or not ratees else []
    named = [column for column in found if _OF_RATER.search(header_key(column.header))]
    if not raters and not named:
        rest = [column for column in found if not _OF_RATEE.search(header_key(column.header))]
        others = ratees or len(rest) < len(found) or (in_grid and (timed or _has_times(block)))
        named = [column for column in rest if others and not _repeats(block, column, ratees)]
    if len(named) == 1 and "rater" not in block.names:
        block.update(replace(named[0], name="rater"))


def _has_times(block: Block) -> bool:
    """Only a survey has them, and its row is a rater's."""
    return any(most(sample(block, [c]), _DAY_AND_TIME.match) for c in block.columns if not (c.name or c.about))


def _find_ratee(block: Block) -> None:
    raters, ratees = people_columns(block.names)
    if raters and not ratees and not any(column.about for column in block.columns):
        found = [column for column in _open_people(block) if not _repeats(block, column, raters)]
        # One of several like it is one block's ratee at most.
        if len(found) == 1 and sum(shape_of(c.header) == shape_of(found[0].header) for c in block.columns) == 1:
            block.update(replace(found[0], name="ratee"))


def _repeats(block: Block, column: Column, names: list[str]) -> bool:
    """Whether the column mostly names the same people as those do."""
    whom = block.reader.known.whom
    pairs = [pair for pair in zip(block.cells_of(column), people(block, names), strict=True) if all(pair)][:40]
    return 2 * sum(bool(whom(one) & whom(other)) for one, other in pairs) > len(pairs)


def _find_bare_ranks(block: Block) -> None:
    """A grid of ranks under names that are on no roster yet."""
    if _has_ratee(block) or any(column.about or column.name == "rank" for column in block.columns):
        return
    columns = [
        c
        for c in block.unknown_columns()
        if 0 < len(c.header.split()) < 6 and most(sample(block, [c]), RANK_LIKE.fullmatch)
    ]
    if len(columns) > 2 and could_be_ranks(block, columns):
        set_subjects(block, {column: (column.header, "Rank") for column in columns})
