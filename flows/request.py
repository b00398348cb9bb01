"""What a run is asked to do. Standard library only."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Protocol

from ..schemas.units import is_within

STAGES = ("ingest", "validate", "preprocess", "train", "extract", "assemble", "render")
KINDS = ("debrief", "exercise", "counseling")  # Of transcripts.


class Say(Protocol):
    """Tells the caller how a run is going. With a `total`, the text names what is being counted."""

    def __call__(self, text: str, /, done: int = 0, total: int = 0) -> None: ...


def in_lines(write: Callable[[str], None]) -> Say:
    """For a log: a count is told once, when it is full."""

    def say(text: str, done: int = 0, total: int = 0) -> None:
        if done == total:
            write(f"{text}: {total:,}" if total else text)

    return say


@dataclass(frozen=True)
class Request:
    """With files, `cycle` and `iteration` say where they belong; without, they narrow the run and place the inbox's."""

    files: tuple[str, ...] = ()
    cycle: str | None = None
    iteration: int | None = None
    kind: str | None = None
    unit: str | None = None
    stage: str = "render"
    force: bool = False
    take_in: bool = True
    scheduled: bool = False

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Request":
        return replace(cls(**fields), files=tuple(fields.get("files", ())))

    def reaches(self, stage: str) -> bool:
        return STAGES.index(stage) <= STAGES.index(self.stage)

    def covers_iteration(self, cycle: str, iteration: int) -> bool:
        same_cycle = self.cycle is None or self.cycle.casefold() == cycle.casefold()
        return bool(self.files) or (same_cycle and (self.iteration is None or iteration in (0, self.iteration)))

    def covers_transcripts(self) -> bool:
        """They belong to no iteration or squad, so a run that is narrowed to one leaves them."""
        return self.unit is None and (bool(self.files) or self.iteration is None)

    def covers_unit(self, unit: tuple[str, ...]) -> bool:
        return self.unit is None or is_within(unit, self.unit)
