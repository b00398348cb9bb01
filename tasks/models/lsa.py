"""Latent semantic analysis, as Martin and Foltz (2004) use it for turns and for whole transcripts."""

from collections.abc import Iterator, Sequence
from typing import Self

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.utils.extmath import randomized_svd

from ...schemas.errors import InputError
from .word_vectors import unit_rows

_COSINES_AT_ONCE = 20_000_000


class LsaSpace:
    """Log-entropy weighted word counts, reduced by SVD. A small corpus gives fewer dimensions than asked for."""

    def __init__(self, dimensions: int = 300) -> None:
        self.dimensions = dimensions

    def fit(self, documents: Sequence[str], background: Sequence[str] = ()) -> Self:
        """`background` is other text of the field, such as manuals, that helps to shape the space."""
        self.counter_ = CountVectorizer(token_pattern=r"\w[\w']*", dtype=np.float32)  # pyright: ignore[reportArgumentType]
        try:
            counts = sparse.csr_array(self.counter_.fit_transform(sorted([*documents, *background])))
        except ValueError:
            raise InputError("The turns hold no words to learn from. Check their text column.") from None
        share = counts.data / counts.sum(axis=0)[counts.indices]
        entropy = -np.bincount(counts.indices, share * np.log(share))
        self.word_weights_ = (1 - entropy / np.log(len(counts.indptr))).astype(np.float32)
        weighted = self._weighted(counts)
        dimensions = min(self.dimensions, len(documents) + len(background), len(self.word_weights_))
        _, strengths, axes = randomized_svd(weighted, dimensions, random_state=0)
        self.axes_ = np.ascontiguousarray(axes[strengths > 1e-4 * strengths[0]].T)
        return self

    def transform(self, documents: Sequence[str]) -> np.ndarray:
        """A unit vector for each document; zeros if none of its words is known."""
        return unit_rows(self._weighted(sparse.csr_array(self.counter_.transform(documents))) @ self.axes_)

    def _weighted(self, counts: sparse.csr_array) -> sparse.csr_array:
        weights = np.log1p(counts.data) * self.word_weights_[counts.indices]
        return sparse.csr_array((weights, counts.indices, counts.indptr), shape=counts.shape)


def cosine_blocks(vectors: np.ndarray, known: np.ndarray) -> Iterator[np.ndarray]:
    """The cosines of `vectors` with `known`, a few rows at a time so that memory stays bounded."""
    rows = max(1, _COSINES_AT_ONCE // len(known))
    for start in range(0, len(vectors), rows):
        yield vectors[start : start + rows] @ known.T


def nearest(cosines: np.ndarray, n: int, copies: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each row: its nearest columns, their cosines, and how many of each column's `copies` are in the top n."""
    columns = np.argpartition(cosines, -min(n, cosines.shape[1]), axis=1)[:, -n:]
    columns = np.take_along_axis(columns, np.argsort(-np.take_along_axis(cosines, columns, 1), axis=1), 1)
    places_left = n - (np.cumsum(copies[columns], axis=1) - copies[columns])
    return columns, np.take_along_axis(cosines, columns, 1).clip(0, 1), places_left.clip(0, copies[columns])
