"""Action items: who agreed to do what, and by when."""

import datetime as dt
from collections.abc import Iterable, Iterator

import polars as pl

from ....schemas.errors import InputError
from ...models.actions.model_set import ActionModels, load_action_models
from ...models.actions.talks import Conversation, read_talks
from .descriptions import describe
from .due_dates import due_date
from .methods import METHODS

_NEEDED = ("transcript_id", "turn", "speaker", "text")
_BATCH_UTTERANCES = 8000


def find_action_items(
    turns: pl.DataFrame,
    method: str = "default",
    date: dt.date | str | None = None,
    *,
    models: ActionModels | None = None,
) -> pl.DataFrame:
    """A row for each item, by transcript and then in the order spoken.

    `method` is "default", "paper" or "flat". `due` needs the day of the talk: a `date` column, or else `date`.
    `models` stands in for the shipped weights.
    """
    _check(turns, method)
    days, fallback = _days(turns), _day(date, "The date argument")
    models = models or load_action_models()
    rows = []
    for talks in _batches(read_talks(turns)):
        found = [(talk, item) for talk, items in METHODS[method](models, talks) for item in items]
        for (talk, item), description in zip(found, describe(models.detector, found), strict=True):
            day = days.get(talk.transcript_id) or fallback
            rows.append(
                (
                    talk.transcript_id,
                    sorted({talk.utterances[at].turn for at in item.descriptions + item.support}),
                    sorted({talk.utterances[at].turn for at in item.descriptions}),
                    description,
                    item.owner,
                    item.timeframe,
                    item.agreed,
                    round(item.confidence, 3),
                    due_date(item.timeframe, day) if item.timeframe and day else None,
                )
            )
    empty = turns.is_empty()
    turn_list = pl.List(pl.Int64 if empty else turns.schema["turn"])
    schema = {
        "transcript_id": pl.String if turns.schema["transcript_id"] == pl.Null else turns.schema["transcript_id"],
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


def _check(turns: pl.DataFrame, method: str) -> None:
    if method not in METHODS:
        raise InputError(f"There is no action-item method {method!r}. Use one of: {', '.join(METHODS)}.")
    if not isinstance(turns, pl.DataFrame):
        raise InputError("The turns must be a Polars DataFrame. Read a file with read_transcript first.")
    if missing := [name for name in _NEEDED if name not in turns.columns]:
        raise InputError(f"The turns have no column {', '.join(missing)}. They need {', '.join(_NEEDED)}.")
    for name in ("transcript_id", "turn"):
        if blanks := turns[name].null_count():
            raise InputError(f"The turns' column {name} is blank in {blanks} of {turns.height} rows. Fill it in.")
    if turns.height and not turns.schema["turn"].is_numeric():
        raise InputError(
            "The turns' column turn does not hold numbers, so their order is unknown. Cast it to integers."
        )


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


def _batches(talks: Iterable[Conversation]) -> Iterator[list[Conversation]]:
    """Enough talks at once to spread NumPy's overhead, and few enough to keep memory flat."""
    batch, size = [], 0
    for talk in talks:
        batch.append(talk)
        size += len(talk.utterances)
        if size >= _BATCH_UTTERANCES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
