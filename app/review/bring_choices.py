"""The wording of what staff choose between when they bring files."""

from ...schemas.rubric import SIDES, Rubric
from ...tasks.ingest.fitting.account import describe_question
from ...tasks.ingest.tables.column_words import IGNORE, SCALE, TEXT

_MOST_SLOTS = 9


def column_meanings(rubric: Rubric | None) -> dict[str, dict[str, str]]:
    """In groups, each clean name with its label. With no rubric, all that any rubric allows."""
    own = rubric or Rubric(traits_per_side=_MOST_SLOTS)
    slots = {
        f"{side}_{part}_{number}": f"{side.capitalize()} {part} {number}"
        for side in SIDES
        for number in range(1, own.traits_per_side + 1)
        for part in ("trait", "remark")
    }
    return {
        "Any file": {IGNORE: "Leave it out", "cycle": "Cycle", "iteration": "Iteration"},
        "Sheets": {"rater_id": "Who wrote it", "ratee_id": "Whom it is about", "rank": "Rank"}
        | {"assessment": "Assessment", "submitted_at": "Time submitted"}
        | slots,
        "A roster": {"candidate_id": "Id", "name": "Whole name", "last_name": "Last name", "first_name": "First name"}
        | {"email": "E-mail address", "company": own.company, "platoon": own.platoon, "squad": own.squad}
        | {"status": "Status"},
        "A transcript": {"speaker": "Speaker", "text": "What was said"},
    }


def question_lines(rubric: Rubric) -> list[tuple[str, str]]:
    """Each question's name, and what kind it is."""
    fixed = {
        "ranking": ("Ranking", f"1 is {'worst' if rubric.best_rank == 'high' else 'best'}"),
        "mark": ("Assessment", f"best first: {', '.join(rubric.marks)}"),
        "traits": ("Traits and remarks", ", ".join(rubric.traits)),
    }
    return [fixed.get(question.kind) or (question.name, describe_question(question)) for question in rubric.questions]


def meaning_label(name: str | None, meanings: dict[str, dict[str, str]]) -> str:
    """For what a column was taken for, which may be a near kin of a meaning that can be chosen."""
    if name is None:
        return "Not understood"
    labels = {clean: label for group in meanings.values() for clean, label in group.items()}
    kin = {"rater": "rater_id", "ratee": "ratee_id", "id": "candidate_id", "candidate": "name"}
    plain = {SCALE: "A scale", TEXT: "Free text"}.get(f"{name.partition(':')[0]}:")
    return labels.get(name) or plain or labels.get(kin.get(name.partition("_")[0], "")) or "Understood"
