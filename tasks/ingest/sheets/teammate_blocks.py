"""A row that has a block of columns for each teammate: one that says who, and the same questions again."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import replace

from ..tables.block import Block
from ..tables.column_words import IGNORE, ORDINALS, header_key
from ..tables.headers import SOMEONE, Column
from .contents import SELF, holds_people
from .subjects import fit_frame, set_subjects

_MEMBER = r"(?:(?:team|group|squad)[ _]?)?(?:member|mate|peer|student|partner|person|candidate|ratee|colleague)"
_NUMBERED = re.compile(
    rf"\b{_MEMBER}[ _]?#?(\d{{1,2}})(?!\d)|\b(?:(\d)(?:st|nd|rd|th)|({'|'.join(ORDINALS)})) {_MEMBER}\b", re.IGNORECASE
)
_COUNTING = {*ORDINALS, "st", "nd", "rd", "th"}
_SAYS_WHO = re.compile(r"(who is |select |choose )?(the |your )?((full )?name( of( the| your)?)?)?")


def find_teammate_blocks(block: Block) -> None:
    """Each block's columns become about "#1", "#2" and so on, and one of them the ratee."""
    alike = defaultdict(list)
    for column in block.columns:
        if column.name != IGNORE and not (column.name or "").startswith("rater"):
            alike[shape_of(column.header)].append(column)
    repeated = [columns for columns in alike.values() if len(columns) > 1]
    heads = next((columns for columns in repeated if _says_who(block, columns[0])), None)
    if heads is None:
        return
    asked = [columns for columns in repeated if columns is not heads and not _says_who(block, columns[0])]
    numbers = {number: at for at, head in enumerate(heads) if (number := _number(head.header))}
    starts = [head.index for head in heads]
    # A block may end with the name, too.
    ends_with_name = all(len(columns) == len(heads) and columns[-1].index < starts[-1] for columns in asked)
    subjects: dict[Column, tuple[str, str]] = {}
    for columns in asked:
        places = [numbers.get(_number(c.header), bisect_left(starts, c.index) - (not ends_with_name)) for c in columns]
        if len(set(places)) > 1:
            subjects |= _asked_again(columns, places)
    if len({about for about, _ in subjects.values()}) < len(heads):
        return
    frames = [
        (before, after)
        for _, question in subjects.values()
        for before, mark, after in [question.partition(SOMEONE)]
        if mark
    ]
    for column in block.columns:
        if column not in subjects and (own := fit_frame(column.header, frames)) and SELF.fullmatch(own[0]):
            subjects[column] = ("self", own[1])
    set_subjects(block, subjects)
    for at, head in enumerate(heads, 1):
        block.update(replace(head, name="ratee", about=f"#{at}", stem=head.header))
    for columns in repeated:
        for column in columns if columns is not heads and columns not in asked else ():
            block.update(replace(column, name=IGNORE, about=None))


def _asked_again(columns: list[Column], places: list[int]) -> dict[Column, tuple[str, str]]:
    """The first block's headers are the questions, as a survey adds digits to the later ones."""
    questions: dict[int, str] = {}
    seen: Counter[int] = Counter()
    subjects = {}
    for column, place in zip(columns, places, strict=True):
        if place >= 0:
            seen[place] += 1
            question = questions.setdefault(seen[place], _NUMBERED.sub(SOMEONE, column.header))
            subjects[column] = (f"#{place + 1}", question)
    return subjects


def shape_of(header: str) -> str:
    """What is the same in every block."""
    return " ".join(word for word in header_key(header).split() if not (word.isdecimal() or word in _COUNTING))


def _number(header: str) -> int:
    found = _NUMBERED.search(header)
    return 0 if not found else ORDINALS.index(found[3].lower()) + 1 if found[3] else int(found[1] or found[2])


def _says_who(block: Block, column: Column) -> bool:
    if column.name and not column.about:
        return column.name.startswith(("ratee", "candidate"))
    if (
        _NUMBERED.search(column.header)
        and (rest := shape_of(_NUMBERED.sub(" ", column.header)))
        and _SAYS_WHO.fullmatch(rest)
    ):
        return True
    return column.name is None and holds_people(block, column)
