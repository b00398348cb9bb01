"""Makes sure that no answer is lost without a word."""

import re

from ....schemas.rubric import SIDES
from ..tables.block import Block, listed, mapping_hint
from ..tables.column_words import is_answer
from ..tables.headers import Column
from .columns import people, people_columns
from .contents import by_question, could_be_ranks, holds
from .shapes import RANK_LIKE, mostly

_HOLDS = {"places": "ranks", "numbers": "scores", "choices": "worded scores", "text": "free text"}
_SET_UP = (
    "To have them read, give `peerbrief init --from ROSTER SURVEY` your files, or add the questions under [rubric] in "
    "peerbrief.toml. Then run this file again."
)


def open_questions(block: Block) -> list[list[Column]]:
    """The columns of each question about a person that the rubric lacks."""
    has_ratee = bool(people_columns(block.names)[1])
    columns = [c for c in block.columns if c.name is None and (c.about or has_ratee)]
    return [group for group in by_question(columns) if holds(block, group) in _HOLDS]


def check_unknown_columns(block: Block) -> None:
    """Refuses a table with no answer that is understood, or with ranks, marks or traits under an unknown header."""
    unknown = block.unknown_columns()
    answered = any(is_answer(column.name) for column in block.columns)
    if answered and not unknown:
        return
    block.refuse_misspelt(("cycle", "iteration", "rank", "assessment"))
    questions = open_questions(block)
    if answered or len(questions) == 1:
        _refuse_lookalikes(block, [column for column in unknown if not column.about], questions)
    lacking = f"questions that the rubric lacks: {'; '.join(_described(block, group) for group in questions[:12])}"
    lacking += f"; and {len(questions) - 12} more." if len(questions) > 12 else "."
    if not answered and questions:
        raise block.error(f"these are sheets, but they have only {lacking} {_SET_UP}")
    if not answered:
        has_people = people_columns(block.names)[1] or any(column.about for column in block.columns)
        raise block.missing_error(["rank" if has_people else "ratee_id"])
    if questions:
        remedy = f"{_SET_UP} To leave one out: {mapping_hint(questions[0][0], 'ignore')}"
        block.notice(block.header_row, "unread_column", f"These were not read, as they are {lacking}", remedy)
    asked = {column for group in questions for column in group}
    if others := [column for column in unknown if column not in asked]:
        cause = f"These columns are not understood, and were not read: {listed(others)}."
        remedy = f"Map any that matters, or hide this notice: {mapping_hint(others[0], 'ignore')}"
        block.notice(block.header_row, "unread_column", cause, remedy)


def _described(block: Block, columns: list[Column]) -> str:
    more = f", with {len(columns) - 1} more like it," if len(columns) > 1 else ""
    return f"{columns[0]}{more} holds {_HOLDS[holds(block, columns)]}"


def _refuse_lookalikes(block: Block, unknown: list[Column], questions: list[list[Column]]) -> None:
    rubric, present = block.reader.rubric, {column.name for column in block.columns}
    looks = {"assessment": _any_of(rubric.marks)} if rubric.asks("mark") else {}
    for side in SIDES if rubric.asks("traits") else ():
        looks |= {f"{side}_trait_{n}": _any_of(rubric.traits) for n in range(1, rubric.traits_per_side + 1)}
    if rubric.asks("ranking") and "rank" not in present:
        raters = people(block, people_columns(block.names)[0])
        for group in questions + [[column] for column in unknown if not column.header]:
            cells = block.cells_of(group[0])
            if any(cells) and mostly(cells, RANK_LIKE) and could_be_ranks(block, group, raters):
                raise block.error(
                    f"{group[0]} is not understood, but it looks like rank. If it is, map it in the settings: "
                    f"{mapping_hint(group[0], 'rank')}. If it holds scores, the rubric lacks its question. {_SET_UP}"
                )
    for name, pattern in looks.items():
        for column in () if name in present else unknown:
            if mostly(block.cells_of(column), pattern):
                raise block.lookalike_error(column, name)


def _any_of(words: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"({'|'.join(map(re.escape, words))})( \w+)?\.?", re.IGNORECASE)
