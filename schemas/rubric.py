"""What a school asks its raters, and the words it uses. The defaults are the Marine Corps'."""

from typing import Literal, Self

from pydantic import Field, model_validator

from .questions import EITHER, Name, Question, Section, Word
from .school_words import Words

SIDES = ("positive", "negative")
REMARK_SIDES = (*SIDES, EITHER)
BANDS = ("above", "within", "below")
MIN_RATERS = 3

# In the order that breaks ties.
MARINE_TRAITS = (
    "justice", "judgment", "decisiveness", "initiative", "dependability", "tact", "integrity",
    "endurance", "bearing", "unselfishness", "courage", "knowledge", "loyalty", "enthusiasm",
)  # fmt: skip

MARINE_QUESTIONS = (Question(kind="ranking"), Question(kind="mark"), Question(kind="traits"))
# A free-text answer is stored as a remark, in the slot of this number plus its question's.
FIRST_TEXT_SLOT = 100


class Rubric(Section):
    questions: tuple[Question, ...] = Field(
        default=MARINE_QUESTIONS,
        min_length=1,
        max_length=60,
        description="What each rater is asked of each candidate: a ranking, a mark, scales, traits or free text.",
    )
    self_ratings: bool = Field(default=False, description="Whether candidates also rate themselves.")
    best_rank: Literal["low", "high"] | None = Field(
        default=None,
        description="Which end of a ranking is best where its header does not say. Setting it confirms ranks that run "
        "against the marks.",
        examples=["low"],
    )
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
    candidate: Word = Field(default="candidate", description="The school's word for a person who is rated.")
    counselor: Word | None = Field(
        default=None, description="Who signs a form; the platoon's commander if unset.", examples=["Instructor"]
    )
    levels: int = Field(default=3, ge=1, le=3, description="How many levels of unit there are, from the squad up.")
    company: Word = Field(default="Company", description="The school's word for the largest unit.")
    platoon: Word = Field(default="Platoon", description="The school's word for the middle unit.")
    squad: Word = Field(default="Squad", description="The school's word for the unit whose members rate each other.")

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        for setting, names in (("traits", self.traits), ("marks", self.marks)):
            if len(set(names)) < len(names):
                raise ValueError(f"{setting} names one entry twice")
        for kind in ("ranking", "mark", "traits"):
            if sum(question.kind == kind for question in self.questions) > 1:
                raise ValueError(f"questions has more than one of the kind {kind}")
        names = [*self.scales, *self.texts, *(self.traits if self.asks("traits") else ())]
        if len(set(names)) < len(names) or len(self.scales) + len(self.texts) < sum(
            bool(q.name) for q in self.questions
        ):
            raise ValueError("questions needs a different name for each, and none that is a trait's")
        if self.standard is not None and self.standard not in self.marks:
            raise ValueError("standard must be one of marks")
        if unknown := set(self.spellings.values()) - {*self.traits, *self.marks}:
            raise ValueError(f"spellings points to {min(unknown)!r}, which is neither a trait nor a mark")
        return self

    def asks(self, kind: str) -> bool:
        return any(question.kind == kind for question in self.questions)

    @property
    def scales(self) -> dict[str, Question]:
        return {question.key: question for question in self.questions if question.kind == "scale"}

    @property
    def texts(self) -> dict[str, Question]:
        return {question.key: question for question in self.questions if question.kind == "text"}

    @property
    def words(self) -> Words:
        return Words.of(self.model_dump())

    @property
    def signer(self) -> str:
        return self.counselor or f"{self.platoon} commander"

    @property
    def standard_mark(self) -> str:
        return self.standard or self.marks[(len(self.marks) - 1) // 2]

    def band(self, mark: str) -> Literal["above", "within", "below"]:
        """Where a mark stands against the standard."""
        steps = self.marks.index(mark) - self.marks.index(self.standard_mark)
        return "above" if steps < 0 else "below" if steps > 0 else "within"

    def mark_label(self, mark: str) -> str:
        """The mark as a form words it."""
        if all(each.isdecimal() for each in self.marks) and int(self.marks[0]) > int(self.marks[-1]):
            return f"{mark} out of {self.marks[0]}"
        return f"{mark} standards" if mark in BANDS else mark

    def printed_mark(self, mark: str | None) -> str | None:
        return mark and self.mark_label(mark).capitalize()
