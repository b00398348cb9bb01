"""TEAMMATES' results, which have a summary and a table for each question, as one table with a sheet a row."""

import re

from .column_words import header_key

_QUESTION = re.compile(r"Question \d+")
_UNANSWERED = ("no response", "not submitted")


def join_question_tables(rows: list[list[str]]) -> list[list[str]]:
    """Each sheet stands in the row of its first answer. Any other file is left as it is."""
    if not any(len(row) > 1 and _QUESTION.fullmatch(row[0]) for row in rows[:20]):
        return rows
    question, header_at = "", None
    places: dict[str, int] = {}
    sheets: dict[tuple[str, str, int], tuple[int, dict[str, str]]] = {}
    for index, row in enumerate(rows):
        if len(row) > 1 and _QUESTION.fullmatch(row[0]):
            question, places = row[1] or row[0], {}
        elif any(cell.startswith("Giver") for cell in row[:3]):
            places = {header_key(cell): at for at, cell in enumerate(row) if cell}
            header_at = index if header_at is None else header_at
        elif places and any(row):
            cells = {key: row[at] for key, at in places.items() if at < len(row)}
            asked = f"{question} [{cells['sub question']}]" if "sub question" in cells else question
            answer = cells.get("feedback") or cells.get("choice value") or ""
            if answer and answer.lower() not in _UNANSWERED:
                pair, version = (_person(cells, "giver"), _person(cells, "recipient")), 0
                # A second answer to one question must not hide the first.
                if asked in sheets.get((*pair, 0), (0, {}))[1]:
                    version = index
                sheets.setdefault((*pair, version), (index, {}))[1][asked] = answer
    if header_at is None:
        return rows
    questions = list(dict.fromkeys(asked for _, answers in sheets.values() for asked in answers))
    joined: list[list[str]] = [[] for _ in rows]
    joined[header_at] = ["Rater", "Ratee", *questions]
    for (rater, ratee, _), (index, answers) in sheets.items():
        joined[index] = [rater, ratee, *(answers.get(asked, "") for asked in questions)]
    return joined


def _person(cells: dict[str, str], role: str) -> str:
    """The address if there is one, as it tells namesakes apart."""
    name, email = cells.get(f"{role} full name") or cells.get(f"{role} name", ""), cells.get(f"{role} email", "")
    return email if "@" in email else name
