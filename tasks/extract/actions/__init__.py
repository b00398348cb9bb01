"""Action items: who agreed to do what, and by when."""

import datetime as dt
from collections.abc import Iterable

import polars as pl

from ....schemas.errors import InputError
from ..debriefs.talks import ReadTalk, key_types, talks_in
from .due_dates import due_date
from .methods import METHODS


def find_action_items(turns: pl.DataFrame, method: str = "default", date: dt.date | str | None = None) -> pl.DataFrame:
    """A row for each item, by transcript and then in the order spoken.

    `method` is "default", "paper" or "flat". `due` needs the day of the talk: a `date` column, or else `date`.
    """
    return items_in(talks_in(turns), turns, method, date)


def items_in(
    talks: Iterable[ReadTalk], turns: pl.DataFrame, method: str = "default", date: dt.date | str | None = None
) -> pl.DataFrame:
    if method not in METHODS:
        raise InputError(f"There is no action-item method {method!r}. Use one of: {', '.join(METHODS)}.")
    days, fallback = _days(turns), _day(date, "The date argument")
    rows = []
    for read in talks:
        day = days.get(read.talk.transcript_id) or fallback
        for item in METHODS[method](read):
            due = due_date(item.timeframe, day) if item.timeframe and day else None
            rows.append((read.talk.transcript_id, *item._replace(confidence=round(item.confidence, 3)), due))
    transcript_id, turn_list = key_types(turns)
    schema = {
        "transcript_id": transcript_id,
        "turns": turn_list,
        "description_turns": turn_list,
        "description": pl.String,
        "owner": pl.String,
        "timeframe": pl.String,
        "agreed": pl.Boolean,
        "confidence": pl.Float64,
        "due": pl.Date,
    }
    return pl.DataFrame(rows, schema, orient="row")


def _days(turns: pl.DataFrame) -> dict[object, dt.date | None]:
    """Each transcript's first day."""
    if "date" not in turns.columns:
        return {}
    days: dict[object, dt.date | None] = {}
    for transcript_id, value in turns.select("transcript_id", "date").unique().iter_rows():
        if day := _day(value, f"The date of transcript {transcript_id}"):
            days[transcript_id] = min(day, days.get(transcript_id) or day)
    return days


def _day(value: object, place: str) -> dt.date | None:
    if value is None or value == "":
        return None
    try:
        return dt.datetime.fromisoformat(str(value).strip()).date()
    except ValueError:
        raise InputError(f"{place} is not a date. Write it as year-month-day, such as 2026-03-09.") from None
