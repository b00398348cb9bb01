"""A candidate's results, and how a paragraph words them."""

import re
from dataclasses import dataclass
from typing import Any

from ....reports.bank import PLACEHOLDER
from ....schemas.rubric import BANDS, Rubric

UNITS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


@dataclass(frozen=True, order=True)
class NamedTrait:
    trait: str
    side: str
    raters: int

    @property
    def bin(self) -> str:
        return f"{self.trait}-{self.side}"

    @property
    def worded(self) -> str:
        """A name that is no noun, such as "leads by example", goes in quotes."""
        return f"“{self.trait}”" if re.match(r"\w*[^\Ws]s (?!and )", self.trait) else self.trait


class Facts:
    """All that one candidate's paragraph may claim: a row of the standings, and the top traits in order."""

    def __init__(self, standing: dict[str, Any], traits: list[NamedTrait], rubric: Rubric) -> None:
        self.candidate_id: str = standing["candidate_id"]
        self.rank: int | None = standing["rank"]
        self.squad_size: int = standing["squad_size"]
        self.raters: int = standing["raters"]
        self.marks: dict[str, int] = {band: standing[band] for band in BANDS}
        self.band = rubric.band(standing["assessment"]) if standing["assessment"] else None
        self.strengths = [named for named in traits if named.side == "positive"]
        self.weaknesses = [named for named in traits if named.side == "negative"]
        # These seed the wording and order a squad's turns at it. Neither holds an id, and ranks and marks only tell
        # namesakes apart, so that correcting one does not reword the whole squad.
        self.seed = (standing["last_name"], standing["first_name"], tuple(named.bin for named in traits))
        self.key = (self.seed, self.rank or 0, *self.marks.values(), tuple(traits))
        self.words = {"subject": rubric.subject, "squad": rubric.squad.lower()}
        if self.rank:
            self.words["rank"] = f"{self.rank} of {self.squad_size}" + (" (tied)" if standing["tied"] else "")
        if self.band:
            label = rubric.mark_label(standing["assessment"])
            # Another school's mark may be any part of speech, such as "needs work".
            self.words["assessment"] = label if standing["assessment"] in BANDS else f"“{label}”"
            self.words["marks"] = _marks(self.marks, "within" if "within" in rubric.marks else "meeting")

    @property
    def place(self) -> float | None:
        """0 for the first of the squad, and 1 for the last."""
        return (self.rank - 1) / max(self.squad_size - 1, 1) if self.rank else None

    @property
    def did_well(self) -> bool:
        """The thesis's test: at or above the standard, or in the top two thirds."""
        return self.band in ("above", "within") or (self.rank is not None and 3 * self.rank <= 2 * self.squad_size)

    @property
    def divided(self) -> bool:
        if self.band is None:
            return False
        total, each_side = sum(self.marks.values()), min(self.marks["above"], self.marks["below"])
        return 2 * self.marks[self.band] <= total or (each_side > 1 and 4 * each_side >= total)

    @property
    def rank_belies_assessment(self) -> bool:
        if self.place is None or self.band is None:
            return False
        return {"above": self.place > 0.6, "within": self.place > 0.8, "below": self.place < 0.4}[self.band]

    def is_minor(self, named: NamedTrait) -> bool:
        return 4 * named.raters <= self.raters

    def trait_words(self, named: NamedTrait) -> dict[str, str]:
        count, tally = spell(named.raters), f"{spell(named.raters)} of {spell(self.raters)}"
        if named.raters == self.raters:
            everyone = f"all {count} raters"
            return {"trait": named.worded, "count": everyone, "share": everyone, "tally": tally}
        return {"trait": named.worded, "count": f"{count} raters", "share": f"{tally} raters", "tally": tally}

    def substitute(self, template: str, words: dict[str, str]) -> str:
        return PLACEHOLDER.sub(lambda found: words.get(found[1]) or self.words[found[1]], template)

    def fill(self, template: str, words: dict[str, str]) -> str:
        """The template as a sentence."""
        text = self.substitute(template, words)
        return text[0].upper() + text[1:]


def spell(number: int) -> str:
    if number < 20:
        return UNITS[number]
    tens, units = divmod(number, 10)
    return str(number) if tens > 9 else TENS[tens - 2] + (f"-{UNITS[units]}" if units else "")


def series(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def first_word(text: str) -> str:
    return re.split(r"[\s,']", text, maxsplit=1)[0].lower()


def _marks(counts: dict[str, int], at_standard: str) -> str:
    (count, band), *rest = [(n, at_standard if band == "within" else band) for band, n in counts.items() if n]
    if not rest:
        return f"all {count} marks {band} the standard"
    first = f"{count} mark{'s' if count > 1 else ''} {band} the standard"
    return series([first, *(f"{n} {other}" + " it" * (other == "meeting") for n, other in rest)])
