"""Regressions from a transcript's row of numbers to its score."""

from typing import Self

import numpy as np
from scipy import sparse
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.preprocessing import StandardScaler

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
        self._fit_ridge(self._kernel(terms, participation), scores)
        telling = abs(terms.T @ (scores - scores.mean())) / (terms.std(axis=0) + 1e-9) * used_by[self.terms_] ** 0.25
        self.telling_ = np.argsort(-telling, kind="stable")[:_TERMS_FOR_TREES]
        self.trees_ = ExtraTreesRegressor(50, min_samples_leaf=3, max_features=0.3, random_state=0)
        self.trees_.fit(np.hstack([terms[:, self.telling_], participation]), scores)
        self.range_ = scores.min(), scores.max()
        return self

    def predict(self, features: sparse.csr_array) -> np.ndarray:
        terms, participation = self._vectors(features)
        ridge = self._kernel(terms, participation) @ self.dual_ + self.intercept_
        trees = self.trees_.predict(np.hstack([terms[:, self.telling_], participation]))
        return np.clip(ridge + _TREES_SHARE * (trees - ridge), *self.range_)

    def _vectors(self, features: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
        participation = np.clip(self.scaler_.transform(features[:, :PARTICIPATION_COLUMNS].toarray()), -3, 3)
        return unit_rows(features[:, self.terms_].toarray() * self.idf_), participation

    def _kernel(self, terms: np.ndarray, participation: np.ndarray) -> np.ndarray:
        return np.exp(1.5 * (terms @ self.known_[0].T - 1)) + 0.0013 * participation @ self.known_[1].T

    def _fit_ridge(self, kernel: np.ndarray, scores: np.ndarray) -> None:
        """The penalty is the one under which the scores are likeliest: steadier on few teams than cross-validation."""
        means = kernel.mean(axis=0)
        strengths, axes = np.linalg.eigh(kernel - means - means[:, None] + means.mean())
        strengths, along = strengths.clip(0), axes.T @ (scores - scores.mean())
        spreads = strengths + np.logspace(-1.5, 2, 15)[:, None] * (strengths.mean() + 1e-6)
        # Centring leaves the first axis empty.
        misfit = (len(scores) - 1) * np.log((along**2 / spreads).sum(axis=1) + 1e-300) + np.log(spreads[:, 1:]).sum(
            axis=1
        )
        self.dual_ = axes @ (along / spreads[misfit.argmin()])
        self.intercept_ = scores.mean() - means @ self.dual_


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
