"""An iteration's contribution factors and scores, a row for each candidate, to paste or import into a gradebook."""

from ...reports.own_files import csv_content
from ...schemas.drafts import Row
from ...schemas.rubric import MIN_RATERS, Rubric
from ...schemas.sheets import SQUAD_KEY


def gradebook(people: list[Row], rubric: Rubric) -> bytes:
    levels = [level for level in SQUAD_KEY if any(person[level] for person in people)]
    columns = [
        "ID",
        "Last name",
        "First name",
        *(getattr(rubric, level) for level in levels),
        "Raters",
        "Contribution factor",
    ]
    columns += [*(question.name for question in rubric.scales.values()), "Note"]

    def cells(person: Row) -> list[str]:
        figures = [person["factor"], *map((person["means"] or {}).get, rubric.scales)]
        names = [person[name] for name in ("candidate_id", "last_name", "first_name", *levels)]
        return [
            *names,
            str(person["raters"] or ""),
            *("" if value is None else f"{value:.2f}" for value in figures),
            _note(person, rubric),
        ]

    return csv_content(columns, map(cells, people))


def _note(person: Row, rubric: Rubric) -> str:
    if person["factor"] is not None:
        notes = ["Possible free rider."] * person["free_rider"]
        return " ".join(notes + [f"Self-rating far {person['self_view']} the peers'."] * bool(person["self_view"]))
    if person["squad_size"] <= MIN_RATERS:
        return rubric.words("No factor: in a squad of three or fewer it would show who gave what.")
    if person["provisional"]:
        return rubric.words("No factor yet: sheets are missing. To go on without them, close the squad.")
    return "No factor: fewer than three peers gave scores that count."
