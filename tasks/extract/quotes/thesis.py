"""The thesis's picks (Nelson 2020, IV.E): the best remark by each of three ratings. The formulas are ours."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean

from ...text.idf import idf
from .pool import Pick, TermReader

WEIGHTINGS = ("none", "per_ngram", "mean_length")


class ThesisPicker:
    def __init__(self, pool: Sequence[str], reader: TermReader, weighting: str) -> None:
        self._reader, self._weighting = reader, weighting
        self._ngrams = {text: reader.ngrams(text) for text in pool}
        self._squad_idf = self._idf(pool)

    def pick(self, group: Sequence[str], k: int, said: Sequence[str] = ()) -> list[Pick]:
        frequency = Counter(gram for text in group for gram in self._ngrams[text])
        ratings = [
            (frequency, "Rated best for wording that is frequent in these remarks."),
            (self._idf(group), "Rated best for wording that is rare in these remarks."),
            (self._squad_idf, "Rated best for wording that is rare in such remarks on everyone."),
        ]
        mean_length = fmean(len(self._ngrams[text]) for text in group)
        left = [text for text in sorted(set(group)) if not self._reader.repeats(text, said)]
        picks: list[Pick] = []
        while left and len(picks) < k:
            values, reason = ratings[len(picks) % len(ratings)]
            best = max((self._rate(text, values, mean_length), text) for text in left)[1]
            picks.append(Pick(best, reason, [text for text in left if self._reader.repeats(text, [best])]))
            left = [text for text in left if text not in picks[-1].covers]
        return picks

    def _rate(self, text: str, values: Mapping[str, float], mean_length: float) -> float:
        grams = self._ngrams[text]
        rating = math.fsum(values[gram] for gram in grams)
        if self._weighting == "per_ngram":
            return rating / max(len(grams), 1)
        if self._weighting == "mean_length":
            return rating / (1 + abs(len(grams) - mean_length))
        return rating

    def _idf(self, texts: Sequence[str]) -> dict[str, float]:
        uses = Counter(gram for text in texts for gram in set(self._ngrams[text]))
        return dict(zip(uses, idf(len(texts), list(uses.values())).tolist(), strict=True))
