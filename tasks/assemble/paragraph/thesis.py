"""The thesis's paragraph (IV.F and IV.G): the best-rated sentence of each bin, with nothing between them."""

import polars as pl

from ....reports.bank import BankSentence
from ....schemas.drafts import Result
from ....schemas.settings import Settings
from .facts import Facts
from .rating import SentenceRater
from .sources import Line, Sources


class ThesisWriter:
    def __init__(
        self, sources: Sources, remarks: pl.DataFrame, settings: Settings, models: pl.DataFrame | None
    ) -> None:
        self._sources, self._rubric = sources, settings.rubric
        self._rater = SentenceRater(remarks, sources.sentences, settings, models)

    def write(self, result: Result) -> list[Line]:
        facts, sources = Facts(result, self._rubric), self._sources
        traits = [*facts.strengths[:1], *facts.weaknesses, *facts.strengths[1:]]
        body = [self._best(facts, sources.of_trait(named), {"trait": named.worded}) for named in traits]
        # The bank's openings give the assessment as the peers' own.
        opening = sources.under_override(facts) if facts.overridden else self._best(facts, sources.openings(facts), {})
        return [opening, *body, self._best(facts, sources.closings(facts), {})]

    def _best(self, facts: Facts, sentences: list[BankSentence], words: dict[str, str]) -> Line:
        ratings = self._rater.rate(sentences, facts.candidate_id, sentences[0].bin, facts.did_well)
        top = max(ratings, key=lambda rating: rating.value)
        reason = f"The best rated of the {len(ratings)} sentences in its bin (rating {top.value:.2f})."
        return Line(top.sentence.bin, facts.fill(top.sentence.text, words), reason, top.remark_ids)
