"""A turns frame as talks, each read by a model only when it is first asked about."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from ....schemas.errors import InputError
from ...models.actions.detector import Reading
from ...models.actions.model_set import ActionModels, load_action_models
from ...models.actions.style import is_act_by_act
from ...models.actions.talks import Conversation, read_talks
from ...models.debriefs.reader import DebriefReader, Thread, shipped_reader
from ...models.debriefs.script import Script, make_script

_NEEDED = ("transcript_id", "turn", "speaker", "text")


@dataclass
class ReadTalk:
    """The reader takes whole turns. A meeting transcribed act by act goes to the linear models."""

    talk: Conversation
    models: ActionModels
    reader: DebriefReader | None

    @cached_property
    def is_act_by_act(self) -> bool:
        return is_act_by_act(self.models.detector.weights["style"], self.talk)

    @cached_property
    def reading(self) -> Reading:
        return self.models.detector.read(self.talk)

    @cached_property
    def script(self) -> Script:
        return make_script(self.talk)

    @cached_property
    def threads(self) -> list[Thread]:
        return (self.reader or shipped_reader()).read(self.script)


def talks_in(
    turns: pl.DataFrame, models: ActionModels | None = None, reader: DebriefReader | None = None
) -> Iterator[ReadTalk]:
    """`models` and `reader` stand in for the shipped ones."""
    _check(turns)
    return (ReadTalk(talk, models or load_action_models(), reader) for talk in read_talks(turns))


def key_types(turns: pl.DataFrame) -> tuple[pl.DataType, pl.DataType]:
    """The types of a result's `transcript_id` and lists of turns, which follow those given."""
    transcript_id = pl.String() if turns.schema["transcript_id"] == pl.Null else turns.schema["transcript_id"]
    return transcript_id, pl.List(pl.Int64 if turns.is_empty() else turns.schema["turn"])


def _check(turns: pl.DataFrame) -> None:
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
