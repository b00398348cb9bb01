"""Says what a table's columns were taken for."""

from collections import defaultdict

from ....schemas.problems import listed
from ....schemas.questions import Question
from ....schemas.rubric import Rubric
from ..roster.rows import ROSTER
from ..sheets.columns import people_columns
from ..sheets.rankings import ranking_direction
from ..sheets.rows import SHEETS
from ..tables.block import Block
from ..tables.column_words import SLOT, answer_name
from ..tables.headers import UNITS
from .wording import is_private

_OF_ROSTER = {"candidate_id": "id", "id": "id", "email": "e-mail address", "preferred_name": "preferred name"}
_OF_ROSTER |= dict.fromkeys(("name", "candidate", "last_name", "first_name"), "name")
_OF_ROSTER |= {name: name for name in ("status", "cycle", "iteration")}


def account_of(block: Block, rubric: Rubric) -> list[str]:
    if block.kind not in (ROSTER, SHEETS):
        return []
    meanings = _of_roster(block) if block.kind is ROSTER else _of_sheets(block, rubric)
    names = {answer_name(question): question.name for question in rubric.questions if question.name}
    headers: dict[str, dict[str, None]] = defaultdict(dict)
    for column in block.columns:
        if meaning := "traits and remarks" if SLOT.fullmatch(column.name or "") else meanings.get(column.name or ""):
            headers[meaning][names.get(column.name or "") or column.question] = None
    for column in block.unknown_columns():
        headers["not read, as it is only for staff" if is_private(column.question) else "not read"][
            column.question or str(column)
        ] = None
    lines = [
        f"  {meaning}: {_some(list(found), 2 if meaning.startswith(('trait', 'who')) else 12)}"
        for meaning, found in headers.items()
    ]
    own = ["  Raters also rate themselves."] * (block.kind is SHEETS and rubric.self_ratings)
    return [f"{block.grid.place()} is {block.kind.name}:", *lines, *own]


def _of_roster(block: Block) -> dict[str, str]:
    meanings = _OF_ROSTER | dict(zip(UNITS, ("largest unit", "larger unit", "who rate each other"), strict=True))
    return meanings if block.names & {"candidate_id", "id"} else meanings | {"email": "e-mail address, as the id"}


def _of_sheets(block: Block, rubric: Rubric) -> dict[str, str]:
    raters, ratees = people_columns(block.names)
    first = "worst" if (ranking_direction(block).best or rubric.best_rank) == "high" else "best"
    return (
        dict.fromkeys(raters, "who wrote it")
        | dict.fromkeys([*ratees, "ratee"], "whom it is about")
        | {"rank": f"ranking, 1 is {first}", "assessment": f"mark ({', '.join(rubric.marks)})"}
        | {answer_name(question): describe_question(question) for question in rubric.questions if question.name}
    )


def describe_question(question: Question) -> str:
    if question.private:
        return "free text in confidence, which is screened for concerns and is on no form"
    if question.kind == "text":
        return "free text" + {"positive": ", on strengths", "negative": ", on what to improve", None: ""}[question.side]
    if question.labels:
        return f"scale ({' < '.join(question.labels)})"
    best = question.high if question.best == "high" else question.low
    return f"scale from {question.low} to {question.high}, {best} is best"


def _some(headers: list[str], most: int) -> str:
    return listed([f'"{" ".join(header.split())[:60]}"' for header in headers], most)
