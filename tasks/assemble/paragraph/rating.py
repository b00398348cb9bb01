"""Rates the bank's sentences against what a candidate's raters wrote (thesis IV.F, in our reconstruction)."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import polars as pl

from ....reports.bank import PLACEHOLDER, BankSentence
from ....schemas.rubric import SIDES
from ....schemas.settings import Settings
from ....schemas.sheets import QUOTABLE
from ...text.idf import idf
from ...text.ngrams import WordForms, ngrams

# A cue was chosen to signal what its sentence answers; the sentence's other words match by chance more often.
CUE_WEIGHT = 5
# Advice that answers one remark of ten would make too much of it.
MIN_CUED_SHARE = 1 / 6
EMPTY_WORDS = "peers squad candidate must needs improve work show strength weakness advised encouraged"

# The rows of the remarks that use each n-gram. Not their ids, which remarks of the same words share.
Uses = dict[str, list[int]]


@dataclass(frozen=True)
class Rating:
    sentence: BankSentence
    value: float
    remark_ids: list[str]
    cued: bool  # Enough of the remarks use one of the sentence's cues.
    support: float  # The share of the sentence's words that the remarks use.


@lru_cache(maxsize=8192)
def terms(text: str, word_forms: WordForms) -> tuple[str, ...]:
    return tuple(sorted(set(ngrams(PLACEHOLDER.sub(".", text), word_forms))))


class SentenceRater:
    """TF-IDF over the publishable remarks given, plus the weights of whichever models the settings ask for."""

    def __init__(
        self,
        prepared: pl.DataFrame,
        sentences: Iterable[BankSentence],
        settings: Settings,
        predictive_ngrams: pl.DataFrame | None = None,
    ) -> None:
        self._word_forms: WordForms = settings.text.word_forms
        self._cue_weight = CUE_WEIGHT if settings.paragraph.method == "composed" else 0
        self._model_weights = _model_weights(predictive_ngrams, settings.paragraph.rating)
        remarks = prepared.filter(QUOTABLE).select(
            "candidate_id", "remark_id", "ngrams", bin=pl.format("{}-{}", "trait", "side")
        )
        self._remarks = {
            (candidate, name): count for candidate, name, count in remarks.group_by("candidate_id", "bin").len().rows()
        }
        known = {term for sentence in sentences for part in self._terms(sentence) for term in part}
        used = (
            remarks.with_row_index()
            .with_columns(pl.col("ngrams").str.split("|"))
            .explode("ngrams")
            .filter(pl.col("ngrams").is_in(list(known)))
            .unique(["index", "ngrams"])
        )
        grams, used_by = used.group_by("ngrams").len()
        self._idf: dict[str, float] = dict(zip(grams, idf(remarks.height, used_by, floor=1).tolist(), strict=True))
        by_bin = used.group_by("candidate_id", "bin").agg("ngrams", "index")
        self._used = by_bin.select("ngrams", "index")
        self._remark_ids: list[str] = remarks["remark_id"].to_list()
        self._rows: dict[str, dict[str, int]] = defaultdict(dict)
        for row, (candidate, name) in enumerate(by_bin.select("candidate_id", "bin").rows()):
            self._rows[candidate][name] = row

    def rate(self, sentences: Iterable[BankSentence], candidate_id: str, bin_name: str, well: bool) -> list[Rating]:
        """Rate a trait's sentences on the remarks under it, and openings and closings on all the candidate's remarks.

        `well` says that the candidate did well, so that n-grams which go with doing worse count against a sentence.
        """
        of_trait = bin_name.rpartition("-")[2] in SIDES
        rows = {name: row for name, row in self._rows[candidate_id].items() if name == bin_name or not of_trait}
        remarks = sum(self._remarks[candidate_id, name] for name in rows)
        uses: Uses = {}
        for row in rows.values():
            for term, remark in zip(*self._used.row(row), strict=True):
                uses.setdefault(term, []).append(remark)
        tfidf = {term: len(users) / remarks * self._idf[term] for term, users in uses.items()}
        ratings = []
        for sentence in sentences:
            worded, cues = self._terms(sentence)
            shared = [term for term in worded if term in uses]
            # A remark counts once, by its rarest cue, so that the fault most raters describe wins.
            cued = {
                remark: rarity
                for rarity, term in sorted((self._idf[term], term) for term in cues if term in uses)
                for remark in uses[term]
            }
            value = sum(tfidf[term] for term in shared) + self._cue_weight * math.fsum(cued.values()) / max(remarks, 1)
            if self._model_weights:
                value += self._modelled(worded, bin_name if of_trait else None, well)
            support = self._support(worded, bin_name, uses) if sentence.own else 0.0
            matched = cued or {remark for term in shared for remark in uses[term]}
            remark_ids = sorted({self._remark_ids[remark] for remark in matched})
            ratings.append(Rating(sentence, value, remark_ids, len(cued) / max(remarks, 1) >= MIN_CUED_SHARE, support))
        return ratings

    def _terms(self, sentence: BankSentence) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return terms(sentence.text, self._word_forms), _cues(sentence.cues, self._word_forms)

    def _support(self, worded: Iterable[str], bin_name: str, uses: Uses) -> float:
        # The count already supports naming the trait, and these other words claim nothing.
        given = terms(f"{bin_name} {EMPTY_WORDS}", self._word_forms)
        claimed = [term for term in worded if " " not in term and term not in given]
        return sum(term in uses for term in claimed) / len(claimed) if claimed else 1.0

    def _modelled(self, worded: Iterable[str], pair: str | None, well: bool) -> float:
        sign = -0.5 if well else 0.5  # Half each for rank and assessment.
        factors = {("correlation", "rank"): sign, ("correlation", "assessment"): sign}
        factors |= (
            {("regression", pair): 1.0} if pair else {("regression", "rank"): sign, ("regression", "assessment"): sign}
        )
        return sum(
            factor * self._model_weights.get((*model, term), 0.0)
            for model, factor in factors.items()
            for term in worded
        )


@lru_cache(maxsize=8192)
def _cues(cues: str, word_forms: WordForms) -> tuple[str, ...]:
    """Each comma-separated cue as its longest n-gram."""
    found = (max(terms(cue, word_forms), key=len, default="") for cue in cues.split(","))
    return tuple(sorted(set(found) - {""}))


def _model_weights(predictive_ngrams: pl.DataFrame | None, rating: str) -> dict[tuple[str, ...], float]:
    if predictive_ngrams is None or rating == "tfidf":
        return {}
    chosen = predictive_ngrams if rating == "both" else predictive_ngrams.filter(pl.col("model") == rating)
    return {row[:3]: row[3] for row in chosen.select("model", "target", "ngram", "weight").rows()}
