"""Hashed n-grams. Applying a linear model to them needs only NumPy, which keeps loading quick."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..hashing import hash_together, hash_word, mix_by_xor
from .talks import Utterance
from .words import word_class

BUCKETS = 1 << 18
_HASH_BITS = 24
_CUE_VALUE = 1.5


@dataclass(frozen=True)
class HashedNgrams:
    """A sparse matrix with a row for each utterance and a column for each bucket."""

    count: int
    rows: np.ndarray
    buckets: np.ndarray
    values: np.ndarray

    def times(self, weights: np.ndarray) -> np.ndarray:
        """A column of scores for each row of `weights`, whose last entry is the intercept."""
        sums = [np.bincount(self.rows, row[self.buckets] * self.values, self.count) + row[-1] for row in weights]
        return np.column_stack(sums)

    def matrix(self) -> Any:
        from scipy.sparse import csr_matrix

        return csr_matrix((self.values, (self.rows, self.buckets)), shape=(self.count, BUCKETS))


def ngrams(lines: Sequence[Sequence[str]], sizes: Iterable[int]) -> HashedNgrams:
    """Which n-grams each line has."""
    keys = _ngram_keys(lines, sizes)
    return HashedNgrams(len(lines), keys // BUCKETS, keys % BUCKETS, np.ones(len(keys)))


def role_features(utterances: Sequence[Utterance], cues: np.ndarray) -> HashedNgrams:
    """N-grams of words and of word classes, damped in long utterances, and the cues."""
    words = [["^", *each.words, "$"] for each in utterances]
    classes = [["^^", *map(word_class, each.words), "$$"] for each in utterances]
    keys = np.concatenate([_ngram_keys(words, (1, 2, 3)), _ngram_keys(classes, (1, 2, 3, 4))])
    rows = keys // BUCKETS
    values = (np.bincount(rows, minlength=len(words)) / 40)[rows] ** -0.3
    cue_rows, cue_columns = np.nonzero(cues)
    return HashedNgrams(
        len(words),
        np.concatenate([rows, cue_rows]),
        np.concatenate([keys % BUCKETS, cue_columns]),
        np.concatenate([values, np.full(len(cue_rows), _CUE_VALUE)]),
    )


def weight_row(model: Any, buckets: np.ndarray) -> np.ndarray:
    """A fitted scikit-learn linear model over some buckets, as a row for `HashedNgrams.times`."""
    row = np.zeros(BUCKETS + 1, np.float32)
    row[buckets], row[-1] = model.coef_[0], model.intercept_[0]
    return row


def buckets_in_use(matrix: Any, at_least: int) -> np.ndarray:
    return np.flatnonzero(matrix.getnnz(axis=0) >= at_least)


def _ngram_keys(lines: Sequence[Sequence[str]], sizes: Iterable[int]) -> np.ndarray:
    hashes = np.array([hash_word(word) for line in lines for word in line], np.uint64)
    rows = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    keys = []
    for size in sizes:
        count = max(len(hashes) - size + 1, 0)
        parts = [hashes[at : at + count] for at in range(size)]
        buckets = hash_together(parts, _HASH_BITS, mix=mix_by_xor) % BUCKETS
        within = rows[:count] == rows[size - 1 :]
        keys.append((rows[:count] * BUCKETS + buckets)[within])
    ordered = np.sort(np.concatenate(keys))
    return ordered[np.diff(ordered, prepend=-1) > 0]
