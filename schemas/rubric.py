"""What a school asks its raters, and the words it uses. The defaults are the Marine Corps'."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

SIDES = ("positive", "negative")
BANDS = ("above", "within", "below")
MIN_RATERS = 3

# In the order that breaks ties.
MARINE_TRAITS = (
    "justice", "judgment", "decisiveness", "initiative", "dependability", "tact", "integrity",
    "endurance", "bearing", "unselfishness", "courage", "knowledge", "loyalty", "enthusiasm",
)  # fmt: skip

Name = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, min_length=1)]
Word = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Rubric(Section):
    traits: tuple[Name, ...] = Field(
        default=MARINE_TRAITS, min_length=1, description="The traits, in the order that breaks ties."
    )
    marks: tuple[Name, ...] = Field(default=BANDS, min_length=2, description="The marks of an assessment, best first.")
    standard: Name | None = Field(
        default=None, description="The mark that just meets the standard; the middle one if unset.", examples=["within"]
    )
    traits_per_side: int = Field(
        default=3, ge=1, le=9, description="How many traits a sheet and a form have on each side."
    )
    spellings: dict[Name, Name] = Field(
        default={},
        description="Other words that raters use for a trait or a mark.",
        examples=[{"stamina": "endurance"}],
    )
    subject: Word = Field(default="SNC", description="What a form calls the candidate.")
    company: Word = Field(default="Company", description="The school's word for the largest unit.")
    platoon: Word = Field(default="Platoon", description="The school's word for the middle unit.")
    squad: Word = Field(default="Squad", description="The school's word for the unit whose members rate each other.")

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        for setting, names in (("traits", self.traits), ("marks", self.marks)):
            if len(set(names)) < len(names):
                raise ValueError(f"{setting} names one entry twice")
        if self.standard is not None and self.standard not in self.marks:
            raise ValueError("standard must be one of marks")
        if unknown := set(self.spellings.values()) - {*self.traits, *self.marks}:
            raise ValueError(f"spellings points to {min(unknown)!r}, which is neither a trait nor a mark")
        return self

    @property
    def standard_mark(self) -> str:
        return self.standard or self.marks[(len(self.marks) - 1) // 2]

    def band(self, mark: str) -> Literal["above", "within", "below"]:
        """Where a mark stands against the standard."""
        steps = self.marks.index(mark) - self.marks.index(self.standard_mark)
        return "above" if steps < 0 else "below" if steps > 0 else "within"

    def mark_label(self, mark: str) -> str:
        """The mark as a form words it."""
        return f"{mark} standards" if mark in BANDS else mark

    def printed_mark(self, mark: str | None) -> str | None:
        return mark and self.mark_label(mark).capitalize()
