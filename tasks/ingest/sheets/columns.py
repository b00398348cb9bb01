"""Which columns of a table of sheets name the rater and the ratee, and which it lacks."""

from ..tables.block import Block, first_filled, plain_names
from ..tables.column_words import SLOT, is_answer
from ..tables.headers import Column
from ..tables.times import TIME_COLUMNS

_FORMS = ("_id", "_email", "", "_last_name")
_RATER, _RATEE = ([f"{role}{form}" for form in _FORMS] for role in ("rater", "ratee"))
# What a survey knows of whoever answered. Its "ID" only counts the responses.
_RESPONDENT = ("email", "reference", "name", "last_name")


def people_columns(names: set[str]) -> tuple[list[str], list[str]]:
    """The columns that name the rater, and those that name the ratee, the surest first."""
    rater, ratee = ([name for name in role if name in names] for role in (_RATER, _RATEE))
    from_survey = bool(names.intersection(TIME_COLUMNS) - {"recorded_at"}) or "finished" in names
    if not ratee and (rater or from_survey):
        plain = ("candidate_id", "candidate") if from_survey else ("candidate_id", "candidate", "name", "last_name")
        ratee = [name for name in plain if name in names]
    if not rater and (from_survey or "email" in names):
        rater = [name for name in _RESPONDENT if name in names]
    return rater, ratee


def lacks(columns: list[Column]) -> list[str] | None:
    names = plain_names(columns)
    rater, ratee = people_columns(names)
    answers = {column.name or "" for column in columns if is_answer(column.name)}
    # Cells such as "1st" and "2nd" are more often a row of ranks than a header.
    in_grid = any(column.about and not column.about.isdecimal() for column in columns)
    if not answers:
        # The rest may be questions of the rubric's own.
        asked = any(column.name is None and (ratee or column.about) for column in columns)
        if _may_be_matrix(columns) or (rater and asked):
            return []
        return ["rank, assessment or traits"] if names.intersection(_RATER) and names.intersection(_RATEE) else None
    has_people = names.intersection(_RATER + _RATEE)
    if not (has_people or in_grid or len(answers) > 2 or (rater and "rank" in answers and names & {*TIME_COLUMNS})):
        return None
    needs_ratee = (answers & names) - {"rank"}
    return (
        ["rater_id"] * (not rater)
        + ["ratee_id"] * bool(needs_ratee and not ratee)
        + _unpaired_slots(answers, any(column.name is None for column in columns))
    )


def _may_be_matrix(columns: list[Column]) -> bool:
    """A rater's column, then one headed by each squadmate's bare name."""
    names = plain_names(columns)
    others = sum(column.name is None for column in columns)
    return bool(names.intersection(_RATER)) and not names.intersection(_RATEE) and others >= 3


def _unpaired_slots(answers: set[str], has_unknown: bool) -> list[str]:
    slots = sorted({(slot[1], slot[3]) for name in answers if (slot := SLOT.fullmatch(name))}, reverse=True)
    traits_only = not has_unknown and not any("_remark_" in name for name in answers)
    parts = ("trait",) if traits_only else ("trait", "remark")
    return [name for side, number in slots for part in parts if (name := f"{side}_{part}_{number}") not in answers]


def people(block: Block, names: list[str]) -> list[str]:
    """Each row's person, from the first of the columns that is filled."""
    choices = []
    for name in names:
        values = block.values(name)
        if name.endswith("last_name"):
            firsts = block.values(name.replace("last", "first"))
            values = [", ".join(filter(None, pair)) for pair in zip(values, firsts, strict=True)]
        # A survey's word for a respondent who was not signed in.
        choices.append(["" if v.lower() == "anonymous" else v for v in values] if name in _RESPONDENT else values)
    return first_filled(choices, len(block.rows))
