"""Ranks, marks, traits and statuses as people type them."""

import re
from collections.abc import Callable, Iterable, Mapping

import polars as pl
from rapidfuzz import fuzz, process

from ....schemas.rubric import Rubric
from ...text.folding import fold_text, whole_number

# What a reader gives for a cell that says something it does not know. A cell that says nothing gives None.
UNKNOWN = "\x00unknown"

_NONE = (
    r"n ?a|none|nil|null|nan|nada|no|x+|blank|skip(?:ped)?|ntr|nstr|idk|unknown|tbd|nothing"
    r"|no (?:response|answer)|unanswered|not (?:applicable|observed|rated|ranked|sure|answered)"
    r"|(?:i )?(?:have|got) (?:none|nothing)"
    r"|(?:i )?(?:cant|cannot|can not|couldnt|could not) think of"
    r"|(?:i )?(?:have not|havent) (?:seen|been (?:around|with))(?: \w+){0,3} enough"
)
_PADDING = (
    r"any|anything|one|another|a third|third|other|further|more|else|real|really|significant|bad|here|yet|sorry"
    r"|(?:comment|remark|issue|complaint|negative|positive|weakness|weaknesse|trait)s?|noted|observed|honestly"
    r"|to (?:add|say|report|note|mention|list|tell|judge)|comes? to mind|(?:that )?i can think of|at this time"
    r"|so far|(?:for|on) this|none|nothing"
)
_NOTHING = re.compile(rf"(?:{_NONE})(?: (?:{_PADDING})){{0,6}}")
# Looser: "No third one" says nothing, but "No bearing" does.
MAY_SAY_NOTHING = (
    r"(?i)^\W*(?:i )?(?:no|not|none|nothing|n/?a|only|same|see above|can.?t|cannot|(?:could|do|have|has) ?n.?t)\b"
    r"|\b(?:n/a|think of|come up with|to mind|blank|nothing (?:else|to|more))\b"
    r"|\bno (?:\w+ )?(?:negative|complaint|comment)"
)
_RANK = re.compile(
    r"(?:(?:#|no\.?|number|rank(?:ed)?:?) ?)*(?P<number>[\w.,]+)(?: place| choice)?"
    r"(?: ?(?:/|of|out of) ?\w+)?(?:[ (:=–-]+(?:best|worst|top|bottom|highest|lowest|last)\)?)?"
)
_MARK_FILLER = re.compile(r"\b(?:the|standards?|stds?|average|avg|expectations?)\b")
_USUAL_SPELLINGS = {
    "judgement": "judgment",
    "judgment": "judgement",
    "exceeds": "above",
    "meets": "within",
    "average": "within",
    "at standard": "within",
}
_ACTIVE = re.compile(
    r"|active|enrolled|current|present|training|in training|joined|yet to join|new|returned|reinstated|graduated"
)
_LEFT = re.compile(
    r"(?:(?:med|medical|medically|admin|academic|voluntary) )?"
    r"(?:drop|dropped|dropout|dor|d o r|left|leaver|inactive|not active|withdrawn|withdrew|disenrolled|dismissed"
    r"|removed|separated|discharged|departed|resigned|quit|attrited?|recycled|npq|deceased|transferred out)\b.*"
)


def says_nothing(typed: str) -> bool:
    """True for a blank, a dash, N/A, "nothing to add" and the like."""
    return not typed.strip(" \t\r\n\xa0\u200b-–—._/?*") or _NOTHING.fullmatch(fold_text(typed)) is not None


def read_rank(typed: str) -> str | None:
    """The rank in digits."""
    if says_nothing(typed) or fold_text(typed) in ("self", "me", "myself"):
        return None
    found = _RANK.fullmatch(" ".join(typed.casefold().split()))
    number = whole_number(found["number"]) if found else None
    return str(number) if number else UNKNOWN


def read_status(typed: str) -> bool | None:
    """Whether a roster's status means active; None for a word that is not known."""
    status = fold_text(typed)
    return True if _ACTIVE.fullmatch(status) else False if _LEFT.fullmatch(status) else None


class RubricTerms:
    """The traits or the marks of a rubric, under all their spellings."""

    def __init__(
        self, names: Iterable[str], spellings: Mapping[str, str], filler: re.Pattern[str] | None = None
    ) -> None:
        self.names = tuple(names)
        self._filler = filler
        self._meanings: dict[str, str] = {}
        # Later entries win, so a school's own words beat the usual ones.
        for words in (_USUAL_SPELLINGS, spellings, {name: name for name in self.names}):
            self._meanings |= {_plain(word): name for word, name in words.items() if name in self.names}

    @classmethod
    def of_traits(cls, rubric: Rubric) -> "RubricTerms":
        return cls(rubric.traits, rubric.spellings)

    @classmethod
    def of_marks(cls, rubric: Rubric) -> "RubricTerms":
        return cls(rubric.marks, rubric.spellings, _MARK_FILLER)

    def read(self, typed: str) -> str | None:
        word = _plain(typed)
        if word in self._meanings:
            return self._meanings[word]
        if says_nothing(typed):
            return None
        if self._filler:
            word = " ".join(self._filler.sub("", word).split())
        return self._meanings.get(word, UNKNOWN)

    def suggest(self, typed: str) -> str | None:
        nearest = process.extractOne(_plain(typed), list(self._meanings), scorer=fuzz.ratio, score_cutoff=70)
        return self._meanings[nearest[0]] if nearest else None


def read_column(cells: pl.Series, read: Callable[[str], str | None]) -> pl.Series:
    """Each cell as `read` understands it, at one call for each distinct spelling."""
    spellings = cells.drop_nulls().unique()
    meanings = pl.Series([read(typed) for typed in spellings], dtype=pl.String)
    return cells.replace_strict(spellings, meanings, default=None, return_dtype=pl.String)


def _plain(typed: str) -> str:
    # Signs are kept, as A+ is not A and -1 is not 1.
    text = re.sub(r"^(\d+)\.0$", r"\1", typed.strip()).replace("&", " and ").replace("+", " plus ")
    return fold_text(re.sub(r"^-(?=\d)|(?<=\w)-$", " minus ", text))
