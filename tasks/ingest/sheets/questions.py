"""Which question of the rubric a column answers."""

import re
from dataclasses import replace

from ....schemas.questions import Question
from ..tables.block import Block
from ..tables.column_words import IGNORE, SLOT, answer_name, header_key, is_answer
from ..tables.headers import QUESTION_NUMBER, Column
from .contents import by_question, could_be_ranks, holds, most, sample
from .direction import merit_named, read_direction
from .rankings import SPEAKS_OF_RANKS
from .scores import read_score
from .values import UNKNOWN, RubricTerms

_SPEAKS_OF_SCORES = re.compile(r"\b(rat(e|ing)|scor\w+|points?|grade|marks?|scale|stars?|out of|percent\w*)\b")
_FILLERS = {"please", "the", "a", "this", "their", "his", "her", "of", "for", "on", "s"}


def name_questions(block: Block, has_ratee: bool) -> None:
    """By the rubric's wording, then by the values. A column answers nothing unless it is about someone."""

    def groups(named: bool) -> list[list[Column]]:
        return by_question(
            column
            for column in block.columns
            if (column.about or has_ratee or column.name == "rank") and not column.from_settings
            if column.name is None or (named and (is_answer(column.name) or column.name == IGNORE))
        )

    questions = [
        question for rubric in block.reader.rubrics for question in rubric.questions if question.kind != "traits"
    ]
    by_wording = {_words(q.header or q.name): q for q in reversed(questions) if q.header or q.name}
    for columns in groups(named=True) if by_wording else ():
        if question := by_wording.get(_words(columns[0].question)):
            _answers(block, columns, question)
    _release_unasked(block)
    for question in questions:
        taken = answer_name(question) in {column.name for column in block.columns}
        if question.name and not taken and len(near := _near(block, question, groups(named=False), questions)) == 1:
            _answers(block, near[0], question)
    _name_grids(block, [columns for columns in groups(named=False) if columns[0].about])


def _words(wording: str) -> tuple[str, ...]:
    return tuple(word for word in header_key(QUESTION_NUMBER.sub("", wording)).split() if word not in _FILLERS)


def _answers(block: Block, columns: list[Column], question: Question) -> None:
    said = read_direction(columns[0].question)
    confirmed = header_key(question.header) == header_key(columns[0].question)
    if (
        question.kind == "scale"
        and not question.labels
        and said.by_number
        and said.best != question.best
        and not confirmed
    ):
        raise block.error(
            f'{columns[0]} says that a {said.best} number is best, but the rubric\'s "{question.name}" has it the '
            f'other way. In peerbrief.toml, give that question best = "{said.best}".'
        )
    for column in columns:
        block.update(replace(column, name=answer_name(question)))


def _near(
    block: Block, question: Question, groups: list[list[Column]], questions: list[Question]
) -> list[list[Column]]:
    """The columns with fitting values whose header has the question's wording in it, or is only a name."""

    def has(columns: list[Column], wording: str) -> bool:
        return (
            bool(_words(wording)) and f" {' '.join(_words(wording))} " in f" {' '.join(_words(columns[0].question))} "
        )

    def is_meant(columns: list[Column]) -> bool:
        if not _words(columns[0].question):
            return len({other.key for other in questions if other.name and _fits(block, columns, other)}) == 1
        rivals = [
            q for q in questions if q.kind == question.kind and q.key not in question.key and has(columns, q.name)
        ]
        return not rivals and (has(columns, question.header) or has(columns, question.name))

    return [columns for columns in groups if is_meant(columns) and _fits(block, columns, question)]


def _fits(block: Block, columns: list[Column], question: Question) -> bool:
    kind = holds(block, columns)
    if question.kind == "text":
        return kind in ("text", "nothing")
    is_ranking = kind == "places" or (kind == "numbers" and _is_ranking(block, columns) and _words(columns[0].question))
    return not is_ranking and most(sample(block, columns), lambda cell: read_score(cell, question) != UNKNOWN)


def _release_unasked(block: Block) -> None:
    """Without traits, "Positive comments" is free text. Without a mark, "Overall rating" is some other question."""
    rubrics = block.reader.rubrics
    has_traits = any((slot := SLOT.fullmatch(c.name or "")) and slot[2] == "trait" for c in block.columns)
    asks_mark = any(rubric.asks("mark") for rubric in rubrics) or not any(rubric.scales for rubric in rubrics)
    remarks = [] if has_traits else [column for column in block.columns if SLOT.fullmatch(column.name or "")]
    if remarks and any(holds_terms(block, [c], RubricTerms.of_traits(rubrics[0])) for c in block.unknown_columns()):
        remarks = []
    for column in remarks + [column for column in block.columns if column.name == "assessment" and not asks_mark]:
        if not column.from_settings:
            block.update(replace(column, name=None))


def holds_terms(block: Block, columns: list[Column], terms: RubricTerms) -> bool:
    return most(sample(block, columns), lambda cell: terms.read(cell) != UNKNOWN)


def _name_grids(block: Block, grids: list[list[Column]]) -> None:
    """The one grid of ranks, and the one of marks."""
    present = {column.name for column in block.columns}
    marks = [RubricTerms.of_marks(rubric) for rubric in block.reader.rubrics if rubric.asks("mark")]
    ranked = [] if "rank" in present else [columns for columns in grids if _is_ranking(block, columns)]
    marked = [
        columns for columns in grids if columns not in ranked and any(holds_terms(block, columns, m) for m in marks)
    ]
    for name, found in (("rank", ranked), ("assessment", marked)):
        for column in found[0] if len(found) == 1 and name not in present else ():
            block.update(replace(column, name=name))


def _is_ranking(block: Block, columns: list[Column]) -> bool:
    """Numbers are ranks only if the question sounds like a ranking, or is not given, and the raters used them so."""
    kind, wording = holds(block, columns), header_key(columns[0].question)
    if kind != "numbers" or not columns[0].about:
        return kind == "places"
    asks_who = wording.startswith(("who ", "which ")) and merit_named(wording)
    sounds_so = SPEAKS_OF_RANKS.search(wording) or not wording or (asks_who and not _SPEAKS_OF_SCORES.search(wording))
    return bool(sounds_so) and could_be_ranks(block, columns)
