"""Regressions from a transcript's row of numbers to its score."""

from typing import Self

import numpy as np
from scipy import sparse
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.kernel_ridge import KernelRidge
from sklearn.preprocessing import KernelCenterer, StandardScaler

from ...models.lsa import cosine_blocks, nearest
from ...models.word_vectors import unit_rows
from ...text.idf import idf
from .features import PARTICIPATION_COLUMNS

_TERMS = 4000
_TERMS_FOR_TREES = 40
_TREES_SHARE = 0.25
# Kernel ridge takes cubic time, so more transcripts than this are dealt among several models.
_TRANSCRIPTS_A_MODEL = 1500


class TalkRegression:
    """The default. Kernel ridge on TF-IDF and participation, blended with trees on the most telling terms."""

    def fit(self, features: sparse.csr_array, scores: np.ndarray) -> Self:
        parts = -(-len(scores) // _TRANSCRIPTS_A_MODEL)
        self.parts_ = [_Blend().fit(features[part::parts], scores[part::parts]) for part in range(parts)]
        return self

    def predict(self, features: sparse.csr_array) -> np.ndarray:
        return np.mean([part.predict(features) for part in self.parts_], axis=0)


class _Blend:
    def fit(self, features: sparse.csr_array, scores: np.ndarray) -> Self:
        used_by = np.bincount(features.indices, minlength=PARTICIPATION_COLUMNS + 1)
        used_by[:PARTICIPATION_COLUMNS] = 0
        shared = np.flatnonzero(used_by > 1)
        self.terms_ = shared[np.argsort(-used_by[shared], kind="stable")[:_TERMS]]
        self.idf_ = idf(len(scores), used_by[self.terms_], floor=1)
        self.scaler_ = StandardScaler().fit(features[:, :PARTICIPATION_COLUMNS].toarray())
        self.known_ = terms, participation = self._vectors(features)
        kernel = self._kernel(terms, participation)
        self.centerer_, self.mean_ = KernelCenterer().fit(kernel), scores.mean()
        kernel, centred = self.centerer_.transform(kernel), scores - self.mean_
        penalty = _likeliest_penalty(kernel, centred)
        ridge = KernelRidge(penalty, kernel="precomputed")  # pyright: ignore[reportArgumentType]
        self.ridge_ = ridge.fit(kernel, centred)
        telling = abs(terms.T @ centred) / (terms.std(axis=0) + 1e-9) * used_by[self.terms_] ** 0.25
        self.telling_ = np.argsort(-telling, kind="stable")[:_TERMS_FOR_TREES]
        self.trees_ = ExtraTreesRegressor(50, min_samples_leaf=3, max_features=0.3, random_state=0)
        self.trees_.fit(np.hstack([terms[:, self.telling_], participation]), scores)
        self.range_ = scores.min(), scores.max()
        return self

    def predict(self, features: sparse.csr_array) -> np.ndarray:
        terms, participation = self._vectors(features)
        ridge = self.mean_ + self.ridge_.predict(self.centerer_.transform(self._kernel(terms, participation)))
        trees = self.trees_.predict(np.hstack([terms[:, self.telling_], participation]))
        return np.clip(ridge + _TREES_SHARE * (trees - ridge), *self.range_)

    def _vectors(self, features: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
        participation = np.clip(self.scaler_.transform(features[:, :PARTICIPATION_COLUMNS].toarray()), -3, 3)
        return unit_rows(features[:, self.terms_].toarray() * self.idf_), participation

    def _kernel(self, terms: np.ndarray, participation: np.ndarray) -> np.ndarray:
        return np.exp(1.5 * (terms @ self.known_[0].T - 1)) + 0.0013 * participation @ self.known_[1].T


def _likeliest_penalty(kernel: np.ndarray, scores: np.ndarray) -> float:
    """The penalty under which the centred scores are likeliest: steadier on few teams than cross-validation."""
    strengths, axes = np.linalg.eigh(kernel)
    strengths = strengths.clip(0)
    penalties = np.logspace(-1.5, 2, 15) * (strengths.mean() + 1e-6)
    spreads = strengths + penalties[:, None]
    misfit = (len(scores) - 1) * np.log(((axes.T @ scores) ** 2 / spreads).sum(axis=1) + 1e-300)
    # Centring leaves the first axis empty.
    return penalties[(misfit + np.log(spreads[:, 1:]).sum(axis=1)).argmin()]


class NearestTranscripts:
    """The paper's: the mean score of the nearest transcripts of other teams, weighted by cosine."""

    def __init__(self, neighbours: int) -> None:
        self.neighbours = neighbours

    def fit(self, vectors: np.ndarray, scores: np.ndarray, teams: np.ndarray) -> Self:
        self.vectors_, self.scores_, self.teams_ = vectors, scores, teams
        return self

    def predict(self, vectors: np.ndarray, teams: np.ndarray) -> np.ndarray:
        """A transcript that is like no other team's gets the mean score."""
        predicted = np.full(len(vectors), self.scores_.mean())
        done = 0
        for cosines in cosine_blocks(vectors, self.vectors_):
            rows = slice(done, done := done + len(cosines))
            cosines[teams[rows, None] == self.teams_] = 0
            columns, near, _ = nearest(cosines, self.neighbours, np.ones(len(self.scores_), int))
            total = near.sum(axis=1, dtype=float)
            np.divide((near * self.scores_[columns]).sum(axis=1), total, out=predicted[rows], where=total > 1e-6)
        return predicted
