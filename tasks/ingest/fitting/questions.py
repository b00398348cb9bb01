"""The questions that a school's sheets ask."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from ....schemas.questions import Question
from ....schemas.rubric import Rubric
from ..sheets.columns import people, people_columns
from ..sheets.contents import Holds, by_question, could_be_ranks, holds, most
from ..sheets.direction import read_direction
from ..sheets.rankings import ranking_direction
from ..sheets.scores import number_in
from ..sheets.unread import open_questions
from ..sheets.values import UNKNOWN, RubricTerms, says_nothing
from ..tables.block import Block
from ..tables.column_words import SLOT, header_key
from ..tables.headers import Column
from .doubts import Doubt, Doubts
from .scales import numeric_scale, worded_scale
from .wording import is_private, short_name, side_of

_DEFAULT = Rubric()


@dataclass
class Asked:
    """One question, over all the tables that have it."""

    kind: str
    wording: str
    holds: Holds
    by_header: bool  # Whether it is read as this kind without its wording in the settings.
    cells: list[str] = field(default_factory=list)


def fit_questions(blocks: list[Block], doubts: Doubts) -> dict[str, Any]:
    """The rubric's settings for these tables of sheets."""
    settings: dict[str, Any] = {}
    found: dict[str, Asked] = {}
    slots, traits = [], []
    for block in blocks:
        in_slots = [column for column in block.columns if SLOT.fullmatch(column.name or "")]
        named = _cells(block, [column for column in in_slots if "_trait_" in (column.name or "")])
        # "Strength 1" may ask for a trait, or for a sentence.
        is_prose = most(named, lambda cell: len(cell.split()) > 3 or cell.endswith("."))
        if in_slots and not is_prose:
            slots += [int((column.name or "")[-1]) for column in in_slots]
            traits += named
        known = [c for c in block.columns if c.name in ("rank", "assessment") or (is_prose and c in in_slots)]
        for columns in sorted(by_question(known) + open_questions(block), key=lambda columns: columns[0].index):
            if columns[0].name is None and _is_for_no_form(block, columns):
                continue
            asked = _asked(block, columns, doubts)
            found.setdefault(f"{asked.kind} {header_key(asked.wording)}", asked).cells += _cells(block, columns)
        if any(column.name == "rank" for column in block.columns) and ranking_direction(block).unclear:
            settings |= _best_rank(doubts)
    every = [asked for asked in found.values() if asked.cells or asked.by_header]
    if any(a.kind == "ranking" and not a.by_header and not read_direction(a.wording).best for a in every):
        settings |= _best_rank(doubts)
    questions = [_fixed_question(kind, every) for kind in ("ranking", "mark") if any(a.kind == kind for a in every)]
    settings |= _marks([cell for asked in every if asked.kind == "mark" for cell in asked.cells], doubts)
    if slots:
        questions.append(Question(kind="traits"))
        settings |= _traits(traits) | {"traits_per_side": max(slots)}
    taken: set[str] = set(settings.get("traits", _DEFAULT.traits) if slots else ())
    questions += [_own_question(asked, every, taken, doubts) for asked in every if asked.kind in ("scale", "text")]
    return settings | {"questions": questions}


def _cells(block: Block, columns: list[Column]) -> list[str]:
    cells = Counter(cell for column in columns for cell in block.cells_of(column))
    return [cell for cell, times in cells.items() if not says_nothing(cell) for _ in range(times)]


def _is_for_no_form(block: Block, columns: list[Column]) -> bool:
    """A survey's "Rate another teammate?", and scores that were given in confidence."""
    yes_or_no = {cell.lower() for cell in _cells(block, columns)} <= {"yes", "no"}
    return yes_or_no or (is_private(columns[0].question) and holds(block, columns) != "text")


def _asked(block: Block, columns: list[Column], doubts: Doubts) -> Asked:
    name, wording, contents = columns[0].name, columns[0].question, holds(block, columns)
    raters = None if columns[0].about else people(block, people_columns(block.names)[0])
    cells = _cells(block, columns)
    if name == "assessment" and contents != "numbers" and (contents != "text" or _are_marks(cells)):
        return Asked("mark", wording, contents, True)
    # A whole ranking in one cell, or places, have no numbers to judge by.
    if name == "rank" and (contents != "numbers" or could_be_ranks(block, columns, raters)):
        return Asked("ranking", wording, contents, True)
    kind = {"places": "ranking", "numbers": "scale", "choices": "scale"}.get(contents, "text")
    has_ranks = any(column.name == "rank" for column in block.columns if column not in columns)
    if has_ranks and kind == "ranking":
        kind = "scale"
    elif contents == "numbers" and not has_ranks and (name == "rank" or could_be_ranks(block, columns, raters)):
        question = f'Does "{short_name(wording) or wording}" hold ranks or scores?'
        kind = "ranking" if doubts.settle(Doubt(question, ("scores", "ranks"), "kind")) == ("ranks",) else "scale"
    return Asked(kind, wording, contents, kind == "ranking" and name == "rank")


def _best_rank(doubts: Doubts) -> dict[str, str]:
    [first] = doubts.settle(
        Doubt("In the ranking, is 1, or the first named, best or worst?", ("best", "worst"), "best_rank")
    )
    return {"best_rank": "low" if first == "best" else "high"}


def _fixed_question(kind: Any, every: list[Asked]) -> Question:
    return Question(kind=kind, header=next((a.wording for a in every if a.kind == kind and not a.by_header), ""))


def _are_marks(cells: list[str]) -> bool:
    terms = RubricTerms.of_marks(_DEFAULT)
    return sum(terms.read(cell) != UNKNOWN for cell in cells) >= 0.9 * len(cells)


def _marks(cells: list[str], doubts: Doubts) -> dict[str, Any]:
    return {} if _are_marks(cells) else {"marks": worded_scale("the mark", cells, [], doubts)[::-1]}


def _traits(cells: list[str]) -> dict[str, Any]:
    """The school's own, if many are not the usual ones. One that is named once and is near a usual one is a slip."""
    terms, counts = RubricTerms.of_traits(_DEFAULT), Counter(" ".join(cell.lower().split()) for cell in cells)
    strangers = [trait for trait, times in counts.items() if times > 1 and not terms.suggest(trait)]
    if 10 * sum(counts[trait] for trait in strangers) <= len(cells):
        return {}
    return {"traits": sorted(trait for trait, times in counts.items() if times > 1 or not terms.suggest(trait))}


def _own_question(asked: Asked, every: list[Asked], taken: set[str], doubts: Doubts) -> Question:
    short = short_name(asked.wording) or ("Score" if asked.kind == "scale" else "Comments")
    names = (f"{short} {number}" if number > 1 else short for number in range(1, len(taken) + 2))
    name = next(name for name in names if name.lower() not in taken)
    taken.add(name.lower())
    header = "" if header_key(asked.wording) == header_key(name) else " ".join(asked.wording.split())
    if asked.kind == "text" and is_private(asked.wording):
        return Question(kind="text", name=name, header=header, private=True)
    if asked.kind == "text":
        return Question(kind="text", name=name, header=header, side=side_of(asked.wording))
    alike = [other.cells for other in every if other.kind == "scale" and other.holds == asked.holds]
    if asked.holds == "choices" or all(number_in(cell) is None for cell in asked.cells):
        return Question(kind="scale", name=name, header=header, labels=worded_scale(name, asked.cells, alike, doubts))
    return Question(
        kind="scale", name=name, header=header, **numeric_scale(name, asked.wording, asked.cells, alike, doubts)
    )
