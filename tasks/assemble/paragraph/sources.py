"""Which of the bank's sentences a candidate's paragraph may use, and the record of each one that it did."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from ....reports.bank import OPENING, PLACEHOLDER, Bank, BankSentence
from ....schemas.settings import Settings
from .facts import Facts, NamedTrait

RESULTS = {"rank", "assessment", "marks"}
GENDERED = re.compile(r"\b(hers|himself|herself|(he|she)'\w+)\b", re.IGNORECASE)
OTHER_VOICE = re.compile(r"\b(I|[Mm]y|me|[Ww]e|[Oo]ur|[Yy]ou|[Yy]ours?|[Yy]ourself)\b")
RESULT_FIGURE = re.compile(
    r"\d|\b(rank\w*|placed|finished)\b.*\b(first|second|third|\w+th|last|top|bottom|middle)\b"
    r"|\b(top|bottom|middle) (third|half|quarter|of the)\b",
    re.IGNORECASE,
)
THE_CANDIDATE = r"\bSNC\b|\bCandidate [A-Z][\w-]*(?:'[A-Z]\w+)?|\b[Tt]h(?:e|is) candidate\b"
AS_SUBJECT_OR_OBJECT = re.compile(
    r"\b(?:he|she|him)\b(?!')|\bher\b(?=\W*$|[,;.]| (?:an?|the|to|in|on|at|for|as|and|with|when|from|up|out|back)\b)",
    re.IGNORECASE,
)
POSSESSIVE = re.compile(r"\b(?:his|her)\b", re.IGNORECASE)
# Only where "you" can become a name with no verb to change.
YOU_WITH_MODAL = re.compile(r"\b[Yy]ou(?= (?:should|must|can|cannot|could|will|would)\b)")


@dataclass(frozen=True)
class Line:
    bin: str
    text: str
    reason: str
    remark_ids: Sequence[str] = ()


@lru_cache(maxsize=8192)
def in_our_voice(text: str, subject: str) -> str:
    """A unit's sentence with `{subject}` for each way it refers to the candidate, where that is safe to do."""
    text = text.replace("’", "'")
    text = re.sub(rf"{THE_CANDIDATE}|(?<![\w{{]){re.escape(subject)}(?!\w)", "{subject}", text)
    text = POSSESSIVE.sub("{subject}'s", AS_SUBJECT_OR_OBJECT.sub("{subject}", text))
    text = re.sub(r"^You need to\b", "You should", text)
    if text.startswith("Your ") or YOU_WITH_MODAL.match(text):
        text = re.sub(r"\b[Yy]our\b", "{subject}'s", YOU_WITH_MODAL.sub("{subject}", text))
    return text if text.rstrip("\"”')").endswith((".", "!", "?")) else f"{text}."


def why_unused(sentence: BankSentence, settings: Settings) -> str | None:
    """What keeps one of a unit's sentences off every form, if anything."""
    if not sentence.own:
        return None
    text = in_our_voice(sentence.text, settings.rubric.subject)
    if GENDERED.search(text):
        return "it assumes a gender"
    if sentence.bin.startswith((OPENING, "closing-")) and RESULT_FIGURE.search(text):
        return "it states a figure or a place that would be wrong for other candidates"
    if set() < _results_in(text) < RESULTS:
        return "an opening needs all of {rank}, {assessment} and {marks}, or none"
    if settings.paragraph.method == "composed" and OTHER_VOICE.search(text):
        return "it says I or you, and the paragraph is in the third person"
    return None


@lru_cache(maxsize=1024)
def _results_in(text: str) -> frozenset[str]:
    return frozenset(PLACEHOLDER.findall(text)) & RESULTS


class Sources:
    def __init__(self, bank: Bank, settings: Settings) -> None:
        self.phrases = bank.phrases
        self._bins = {
            name: [
                replace(s, text=in_our_voice(s.text, settings.rubric.subject)) if s.own else s
                for s in sentences
                if not why_unused(s, settings)
            ]
            for name, sentences in bank.bins.items()
        }

    @property
    def sentences(self) -> list[BankSentence]:
        """All that may be rated."""
        general = [*self._phrases("", "general_positive"), *self._phrases("", "general_negative")]
        return [*general, *(sentence for sentences in self._bins.values() for sentence in sentences)]

    def openings(self, facts: Facts) -> list[BankSentence]:
        """Sentences that state all the results that the candidate has."""
        if facts.rank and facts.band:
            stating = [s for s in self._bins.get(OPENING, []) if _results_in(s.text)]
            return stating or self._phrases(OPENING, "opening_plain")
        if not (facts.asked_rank and facts.asked_mark):
            stated = "rank" * bool(facts.rank) or "mark" * bool(facts.band) or "none"
            return self._phrases(OPENING, f"opening_only_{stated}")
        missing = "unranked" if facts.band else "unassessed" if facts.rank else "bare"
        return self._phrases(OPENING, f"opening_{missing}")

    def preambles(self) -> list[BankSentence]:
        """A unit's openings that state no result; one goes before the results."""
        return [sentence for sentence in self._bins.get(OPENING, []) if not _results_in(sentence.text)]

    def of_trait(self, named: NamedTrait) -> list[BankSentence]:
        return self._bins.get(named.bin) or self._phrases(named.bin, f"general_{named.side}")

    def under_override(self, facts: Facts) -> Line:
        return Line("staff", facts.fill(self.phrases["overridden"][0], {}), "Follows the assessment that staff set.")

    def closings(self, facts: Facts) -> list[BankSentence]:
        name = f"closing-{facts.band}" if facts.band else "closing"
        return self._bins.get(name) or self._phrases(name, "closing_unassessed")

    def _phrases(self, bin_name: str, name: str) -> list[BankSentence]:
        return [BankSentence(bin_name, text) for text in self.phrases[name]]
