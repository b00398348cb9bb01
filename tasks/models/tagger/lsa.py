"""The tagger of Martin and Foltz (2004): a turn takes the tags of the turns nearest to it in an LSA space."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from ..lsa import LsaSpace, cosine_blocks, nearest

_CERTAINTY_NEIGHBOURS = 10


@dataclass
class NearestTurns:
    dimensions: int
    neighbours: int
    threshold: float | None
    # What a question mark adds to each tag's probability, in its own turn and in the next. Zeros unless LSA+.
    in_question: np.ndarray
    after_question: np.ndarray

    def fit(self, turns: pl.DataFrame, has_tag: np.ndarray, background: Sequence[str]) -> Self:
        self.space_ = LsaSpace(self.dimensions).fit(turns["text"].to_list(), background)
        tagged = has_tag.any(axis=1)
        # Thousands of turns are just "Yeah". Pooling them lets all vote, where the top ten would be any ten.
        self.vectors_, kind = self._distinct_vectors(turns["text"].gather(np.flatnonzero(tagged)))
        self.copies_ = np.bincount(kind)
        counts = np.column_stack([np.bincount(kind, column) for column in has_tag[tagged].T])
        self.shares_ = counts / self.copies_[:, None]
        self.prior_ = counts.sum(axis=0) / counts.sum()
        return self

    def chances(self, turns: pl.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        """Each tag's probability in each turn, and the turn's certainty."""
        vectors, kind = self._distinct_vectors(turns["text"])
        blocks = [self._votes(cosines) for cosines in cosine_blocks(vectors, self.vectors_)]
        votes, certainty = (np.concatenate(part)[kind] for part in zip(*blocks, strict=True))
        votes[votes.sum(axis=1) == 0] = self.prior_
        asks = pl.col("text").str.contains("?", literal=True)
        question, answer = turns.select(asks, answer=asks.shift(fill_value=False).over("talk")).to_numpy().T
        chances = votes / votes.sum(axis=1, keepdims=True)
        chances += np.outer(question, self.in_question) + np.outer(answer, self.after_question)
        return chances / chances.sum(axis=1, keepdims=True), certainty

    def _votes(self, cosines: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        columns, near, taken = closest = nearest(cosines, _CERTAINTY_NEIGHBOURS, self.copies_)
        certainty = (near * taken).sum(axis=1) / taken.sum(axis=1)
        same = self.neighbours == _CERTAINTY_NEIGHBOURS
        columns, near, taken = closest if same else nearest(cosines, self.neighbours, self.copies_)
        votes = np.einsum("rn,rnt->rt", near * taken, self.shares_[columns])
        if self.threshold is not None:
            counts = (self.shares_ * self.copies_[:, None]).astype(np.float32)
            above = (cosines * (cosines > self.threshold)) @ counts
            votes = np.where(above.any(axis=1, keepdims=True), above, votes)
        return votes, certainty

    def _distinct_vectors(self, texts: pl.Series) -> tuple[np.ndarray, np.ndarray]:
        words = texts.str.to_lowercase().str.extract_all(r"\w[\w']*").list.sort().list.join(" ")
        return self.space_.transform(words.unique().sort().to_list()), words.rank("dense").to_numpy().astype(int) - 1
