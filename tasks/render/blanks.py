"""Blank sheets for an iteration: a workbook for each rater, or paper with one workbook for the clerk."""

from itertools import count, groupby
from typing import NamedTuple

import polars as pl

from ...reports.templating import fill
from ...schemas.rubric import SIDES, Rubric
from ...schemas.settings import Settings
from ...schemas.sheets import SQUAD_KEY
from ...schemas.units import unit_levels
from ...schemas.workspace import safe_name, unique_name
from ..assemble.forms import unit_label
from .blank_questions import has_own_sheet, instructions, scale_ends
from .blanks_workbook import FIRST_ROW, Person, Sheet, sheets_workbook

UNDRAWN_NOTE = "unprintable-characters.txt"
Unit = tuple[str, str, str]


class Rater(NamedTuple):
    unit: Unit
    person: Person
    sheets: list[Sheet]


def blank_workbooks(members: pl.DataFrame, cycle: str, iteration: int, settings: Settings) -> dict[str, bytes]:
    """A workbook for each active member who has a squadmate, by file name."""
    workbooks = {}
    for unit, person, sheets in _raters(members, settings.rubric):
        titles = (
            f"Peer evaluation by {person.name} ({person.candidate_id})",
            f"{_unit_name(unit, settings.rubric)} · Cycle {cycle} · Iteration {iteration}",
            f"{instructions(sheets[0].last_rank, settings.rubric)} Save this file and hand it in.",
        )
        name = f"{unique_name(person.candidate_id)}_{safe_name(person.last_name)}_{_stamp(cycle, iteration)}.xlsx"
        workbooks[name] = sheets_workbook(titles, sheets, cycle, iteration, settings.rubric)
    return workbooks


def paper_sheets(members: pl.DataFrame, cycle: str, iteration: int, settings: Settings) -> dict[str, bytes]:
    """A PDF for each squad and the clerk's workbook, by file name. Each sheet shows its row in the workbook."""
    from .pdf import html_to_pdf  # Workbooks alone need no Pango.

    raters, rubric = _raters(members, settings.rubric), settings.rubric
    if not raters:
        return {}
    files: dict[str, bytes] = {}
    undrawn: set[str] = set()
    rows = count(FIRST_ROW)
    for unit, squad in groupby(raters, lambda rater: rater.unit):
        bundles = [
            {
                "rater": person,
                "instructions": instructions(sheets[0].last_rank, rubric),
                "sheets": [
                    {"ratee": sheet.ratee, "row": next(rows), "own": sheet.is_own, "last_rank": sheet.last_rank}
                    for sheet in sheets
                ],
            }
            for _, person, sheets in squad
        ]
        place = f"{_unit_name(unit, rubric)} · Cycle {cycle} · Iteration {iteration}"
        html = fill(
            "blank_sheets.html", bundles=bundles, place=place, rubric=rubric, sides=SIDES, scale_ends=scale_ends
        )
        pdf = html_to_pdf(html, "blank_sheets.css", settings.form.paper)
        files[f"{unique_name((' - ' if '-' in ''.join(unit) else '-').join(unit_levels(unit)))}.pdf"] = pdf.content
        undrawn.update(pdf.undrawn)
    titles = (
        "Paper sheets, for the clerk",
        f"Cycle {cycle} · Iteration {iteration}",
        "Type each paper sheet into the row that it names. Leave the row of a missing sheet empty.",
    )
    sheets = [sheet for rater in raters for sheet in rater.sheets]
    files[f"clerk_{_stamp(cycle, iteration)}.xlsx"] = sheets_workbook(titles, sheets, cycle, iteration, rubric)
    if undrawn:
        characters = " ".join(sorted(undrawn))
        files[UNDRAWN_NOTE] = (
            f"No font here has {characters}, so they print as boxes. Install one that does.\n".encode()
        )
    return files


def _raters(members: pl.DataFrame, rubric: Rubric) -> list[Rater]:
    active = members.filter("active").sort(
        *SQUAD_KEY, pl.col("last_name").str.to_lowercase(), "first_name", "candidate_id"
    )
    raters = []
    for unit, squad in active.group_by(SQUAD_KEY, maintain_order=True):
        people = [Person(*row) for row in squad.select(Person._fields).rows()]
        for person in people if len(people) > 1 else ():
            rated = [other for other in people if other != person] + [person] * has_own_sheet(rubric)
            sheets = [Sheet(person, other, len(people) - 1) for other in rated]
            raters.append(Rater(unit, person, sheets))
    return raters


def _unit_name(unit: Unit, rubric: Rubric) -> str:
    return ", ".join(unit_label(("",) * level + (name,), rubric) for level, name in enumerate(unit) if name)


def _stamp(cycle: str, iteration: int) -> str:
    """Part of each workbook's name, so that it does not replace an earlier iteration's in the inbox."""
    return f"{safe_name(cycle)}_iteration-{iteration}"
