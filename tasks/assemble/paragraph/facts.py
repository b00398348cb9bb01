"""A candidate's results, and how a paragraph words them."""

import re
from dataclasses import dataclass

from ....reports.bank import PLACEHOLDER
from ....schemas.drafts import Result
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
    """The numbers that one candidate's paragraph may claim."""

    def __init__(self, result: Result, rubric: Rubric) -> None:
        [standing] = result["standings"]
        self.candidate_id: str = standing["candidate_id"]
        self.name = f"{standing['first_name']} {standing['last_name']}"
        self.rank: int | None = standing["rank"]
        self.squad_size: int = standing["squad_size"]
        self.raters: int = standing["raters"]
        self.band = rubric.band(standing["assessment"]) if standing["assessment"] else None
        self.asked_rank, self.asked_mark = rubric.asks("ranking"), rubric.asks("mark")
        self.overridden = "peer_assessment" in result
        self.told_before: list[str] = [earlier["paragraph"] for earlier in result["earlier_results"]]
        traits = [NamedTrait(top["trait"], top["side"], top["raters"]) for top in result["top_traits"]]
        self.strengths = [named for named in traits if named.side == "positive"]
        self.weaknesses = [named for named in traits if named.side == "negative"]
        self.words = {"subject": rubric.subject, "squad": rubric.words("squad")}
        if self.rank:
            self.words["rank"] = f"{self.rank} of {self.squad_size}" + (" (tied)" if standing["tied"] else "")
        if self.band:
            label = rubric.mark_label(standing["assessment"])
            # Another school's mark may be any part of speech, such as "needs work".
            self.words["assessment"] = label if standing["assessment"] in BANDS else f"“{label}”"
        if self.band and not self.overridden:
            marks = {band: standing[band] for band in BANDS}
            self.words["marks"] = _marks(marks, "within" if "within" in rubric.marks else "meeting")

    @property
    def did_well(self) -> bool:
        """The thesis's test: at or above the standard, or in the top two thirds."""
        return self.band in ("above", "within") or (self.rank is not None and 3 * self.rank <= 2 * self.squad_size)

    def share(self, raters: int) -> str:
        return f"all {spell(raters)}" if raters == self.raters else f"{spell(raters)} of {spell(self.raters)}"

    def fill(self, template: str, words: dict[str, str]) -> str:
        """The template as a sentence."""
        text = PLACEHOLDER.sub(lambda found: (self.words | words)[found[1]], template)
        return text[0].upper() + text[1:]


def spell(number: int) -> str:
    if number < 20:
        return UNITS[number]
    tens, units = divmod(number, 10)
    return str(number) if tens > 9 else TENS[tens - 2] + (f"-{UNITS[units]}" if units else "")


def series(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def _marks(counts: dict[str, int], at_standard: str) -> str:
    (count, band), *rest = [(n, at_standard if band == "within" else band) for band, n in counts.items() if n]
    if not rest:
        return f"all {count} marks {band} the standard"
    first = f"{count} mark{'s' if count > 1 else ''} {band} the standard"
    return series([first, *(f"{n} {other}" + " it" * (other == "meeting") for n, other in rest)])
