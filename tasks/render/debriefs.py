"""Debrief reports as PDFs, and the calendars beside them."""

import json
from functools import partial

import polars as pl

from ...reports.templating import fill
from ...schemas.context import Setup
from ...schemas.outputs import Documents
from ...schemas.workspace import digest
from .calendar_file import calendar_file
from .documents import draw_document


def render_debriefs(reports: pl.DataFrame, setup: Setup, made: pl.DataFrame) -> pl.DataFrame:
    """`made` holds the Documents that exist already; one that would not change is used again."""
    earlier = made.rows_by_key("digest", named=True, include_key=True, unique=True)
    form = setup.settings.form
    page = partial(fill, "debrief.html", school=form.school, rubric=setup.settings.rubric)
    return Documents.of(
        draw_document(partial(page, **json.loads(content)), "debrief.css", form.paper, earlier) | {"path": path}
        for path, content in reports.iter_rows()
    )


def render_calendars(calendars: pl.DataFrame) -> pl.DataFrame:
    files = {path: calendar_file(json.loads(events)) for path, events in calendars.iter_rows()}
    return Documents.of({"path": path, "digest": digest(file), "content": file} for path, file in files.items())
