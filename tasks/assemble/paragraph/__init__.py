"""The counseling paragraphs of one squad."""

from collections import defaultdict
from functools import partial

import polars as pl

from ....reports.bank import Bank, BankSentence
from ....schemas.results import Sentences
from ....schemas.settings import Settings
from .composer import Composer
from .facts import Facts, NamedTrait
from .rating import SentenceRater
from .sources import Line, Sources


def write_paragraphs(
    standings: pl.DataFrame,
    top_traits: pl.DataFrame,
    prepared: pl.DataFrame,
    bank: Bank,
    settings: Settings,
    predictive_ngrams: pl.DataFrame | None = None,
) -> pl.DataFrame:
    """The `Sentences` of every candidate in one squad's `Standings`."""
    traits: dict[str, list[NamedTrait]] = defaultdict(list)
    for row in top_traits.sort("side", "position").iter_rows(named=True):
        traits[row["candidate_id"]].append(NamedTrait(row["trait"], row["side"], row["raters"]))
    squad = [Facts(row, traits[row["candidate_id"]], settings.rubric) for row in standings.iter_rows(named=True)]

    sources = Sources(bank, settings)
    rater = SentenceRater(prepared, sources.sentences, settings, predictive_ngrams)
    composed = settings.paragraph.method == "composed"
    write = Composer(sources, rater).write if composed else partial(_join_best_rated, sources, rater)
    rows = [
        vars(line) | {"candidate_id": facts.candidate_id, "position": position, "remark_ids": list(line.remark_ids)}
        for facts in sorted(squad, key=lambda facts: (facts.key, rater.fingerprint(facts.candidate_id)))
        for position, line in enumerate(write(facts), 1)
    ]
    return Sentences.check(Sentences.of(rows).sort("candidate_id", "position"))


def _join_best_rated(sources: Sources, rater: SentenceRater, facts: Facts) -> list[Line]:
    """The thesis's paragraph (IV.F and IV.G): the best-rated sentence of each bin, with nothing between them."""

    def best(sentences: list[BankSentence], words: dict[str, str]) -> Line:
        ratings = rater.rate(sentences, facts.candidate_id, sentences[0].bin, facts.did_well)
        top = max(ratings, key=lambda rating: rating.value)
        reason = f"The best rated of the {len(ratings)} sentences in its bin (rating {top.value:.2f})."
        return Line(top.sentence.bin, facts.fill(top.sentence.text, words), reason, top.remark_ids)

    traits = [*facts.strengths[:1], *facts.weaknesses, *facts.strengths[1:]]
    body = [best(sources.of_trait(named), {"trait": named.worded}) for named in traits]
    return [best(sources.openings(facts), {}), *body, best(sources.closings(facts), {})]
