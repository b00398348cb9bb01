"""One question of a rubric."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, StringConstraints, model_validator

Name = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, min_length=1)]
Word = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]

# The side of a remark that answers a free-text question with none.
EITHER = "either"
# What each kind may set besides `kind` and `header`.
_SETTINGS = {
    "ranking": set(),
    "mark": set(),
    "traits": set(),
    "scale": {"name", "low", "high", "labels", "best", "counts"},
    "text": {"name", "side", "private"},
}


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Question(Section):
    """docs/rubric.md says what each setting means."""

    kind: Literal["ranking", "mark", "scale", "traits", "text"]
    name: Annotated[str, StringConstraints(strip_whitespace=True, max_length=120)] = ""
    header: str = ""
    low: int = 1
    high: int = 5
    labels: tuple[Word, ...] = ()  # Worst first.
    best: Literal["high", "low"] = "high"
    counts: bool = True
    side: Literal["positive", "negative"] | None = None
    private: bool = False

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        changed = set(self.model_dump(exclude_defaults=True))
        faults = {
            f"a {self.kind} question has no setting {name}": True
            for name in sorted(changed - _SETTINGS[self.kind] - {"kind", "header"})
        } | {
            f"a {self.kind} question needs a name": "name" in _SETTINGS[self.kind] and not self.name,
            "high must be above low": self.high <= self.low,
            "labels are scored from 1, worst first, so leave out low, high and best": self.labels
            and changed & {"low", "high", "best"},
            "labels needs two or more that differ": self.labels
            and len({label.casefold() for label in self.labels}) < max(len(self.labels), 2),
        }
        if fault := next((fault for fault, holds in faults.items() if holds), None):
            raise ValueError(fault)
        return self

    @property
    def key(self) -> str:
        """Its name in the store and the warehouse."""
        return self.name.lower()

    @property
    def bounds(self) -> tuple[int, int]:
        return (1, len(self.labels)) if self.labels else (self.low, self.high)

    def merit(self, score: Any) -> Any:
        """A score, or a column of them, from 0, the scale's worst, to 1."""
        low, high = self.bounds
        return (score - low if self.best == "high" else high - score) / (high - low)
