"""The sentences of a unit's own bank that suit a candidate, for the default paragraph."""

import re
import zlib
from collections.abc import Iterator

import polars as pl

from ....reports.bank import ANY_CANDIDATE, OPENING, BankSentence
from ....schemas.settings import Settings
from ....schemas.sheets import QUOTABLE
from ..recall import freshest
from .facts import Facts, NamedTrait
from .rating import Rating, SentenceRater
from .sources import Line, Sources

ADVISES = re.compile(r"(?:To [^,]+, )?\{subject\} (should|must|needs to|is (advised|encouraged) to) ")
MIN_SUPPORT = 0.5  # Of its words, for a sentence that describes the candidate.


class OwnSentences:
    def __init__(
        self, sources: Sources, remarks: pl.DataFrame, settings: Settings, models: pl.DataFrame | None
    ) -> None:
        self._sources, self._remarks, self._settings, self._models = sources, remarks, settings, models

    def openings(self, facts: Facts) -> Iterator[Line]:
        """One that states no result, and one that states them all."""
        yield from _one_of(self._sources.preambles(), facts, OPENING)
        if not facts.overridden:
            yield from _one_of(self._sources.openings(facts), facts, "opening with results")

    def closing(self, facts: Facts) -> Iterator[Line]:
        return _one_of(self._sources.closings(facts), facts, "closing")

    def on_traits(self, facts: Facts, traits: list[NamedTrait]) -> Iterator[Line]:
        """For each trait that has remarks to print, the sentence that fits them best, if any does."""
        own = {named: [each for each in self._sources.of_trait(named) if each.own] for named in traits}
        if not any(own.values()):
            return
        remarks = self._remarks.filter(QUOTABLE, candidate_id=facts.candidate_id)
        written = set(remarks.select("side", "trait").rows())
        rater = SentenceRater(remarks, (each for named in traits for each in own[named]), self._settings, self._models)
        for named in (named for named in traits if (named.side, named.trait) in written):
            ratings = filter(_suits, rater.rate(own[named], facts.candidate_id, named.bin, facts.did_well))
            by_text = {
                facts.fill(each.sentence.text, {}): each for each in sorted(ratings, key=lambda each: -each.value)
            }
            if text := freshest(list(by_text), facts.told_before):
                reason = f"The unit's own sentence fits the remarks (rating {by_text[text].value:.2f})."
                yield Line(named.bin, text, reason, by_text[text].remark_ids)


def _suits(rating: Rating) -> bool:
    sentence = rating.sentence
    if sentence.cues:
        return rating.cued or sentence.cues == ANY_CANDIDATE
    # Even advice hints at a fault, so it too needs some word of the remarks behind it.
    return rating.support > 0 if ADVISES.match(sentence.text) else rating.support >= MIN_SUPPORT


def _one_of(sentences: list[BankSentence], facts: Facts, what: str) -> Iterator[Line]:
    """The candidate's name draws the lot, so that squadmates get different ones."""
    if own := [sentence for sentence in sentences if sentence.own]:
        chosen = own[(zlib.crc32(facts.name.encode()) + len(facts.told_before)) % len(own)]
        yield Line(chosen.bin, facts.fill(chosen.text, {}), f"The unit's own {what}.")
