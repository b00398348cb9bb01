"""The thesis's two models of n-gram counts (IV.C), as estimators that keep a sparse matrix sparse."""

from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.stats import rankdata
from sklearn.base import BaseEstimator


class NgramCorrelation(BaseEstimator):
    """Keeps the n-grams whose Pearson r stands out and whose Spearman rho agrees; predicts from their weighted sum."""

    def __init__(self, deviations: float = 1.5, min_spearman: float = 0.2) -> None:
        self.deviations = deviations
        self.min_spearman = min_spearman

    def fit(self, counts: Any, target: np.ndarray) -> Self:
        counts = sparse.csc_array(counts, dtype=np.float64)
        self.pearson_ = _pearson(counts, target)
        seen = self.pearson_[np.diff(counts.indptr) > 0]
        stands_out = np.flatnonzero(np.abs(self.pearson_ - seen.mean()) > self.deviations * seen.std())
        self.spearman_ = np.zeros_like(self.pearson_)
        self.spearman_[stands_out] = _pearson(_column_ranks(counts[:, stands_out]), rankdata(target))
        self.coef_ = np.where(self.spearman_ * np.sign(self.pearson_) >= self.min_spearman, self.pearson_, 0.0)
        # A straight line puts the weighted sum on the target's scale.
        sums = counts @ self.coef_
        self.slope_ = np.cov(sums, target, bias=True)[0, 1] / sums.var() if sums.var() else 0.0
        self.intercept_ = target.mean() - self.slope_ * sums.mean()
        return self

    def predict(self, counts: Any) -> np.ndarray:
        return self.slope_ * (counts @ self.coef_) + self.intercept_


class NgramRegression(BaseEstimator):
    """Least squares with a ridge penalty, since n-grams outnumber candidates. Takes a column for each target.

    Conjugate gradients on all targets at once. scikit-learn's sparse Ridge solves one at a time, which takes 25 times
    as long for the 28 trait-side pairs of 20,000 remarks.
    """

    def __init__(self, alpha: float = 1.0, steps: int = 10) -> None:
        self.alpha = alpha
        self.steps = steps

    def fit(self, counts: Any, targets: np.ndarray) -> Self:
        counts = sparse.csr_array(counts, dtype=np.float32)
        rows, mean, target_mean = counts.shape[0], _column_means(counts), targets.mean(axis=0, dtype=np.float32)
        diagonal = (rows * (_column_means(counts.power(2)) - mean**2) + self.alpha)[:, None]
        residual = counts.T @ (targets.astype(np.float32) - target_mean)
        weights, direction = np.zeros_like(residual), residual / diagonal
        size = _column_dots(residual, direction)
        for _ in range(self.steps):
            # The counts are centred implicitly, to stay sparse.
            image = counts.T @ (counts @ direction) - np.outer(rows * mean, mean @ direction) + self.alpha * direction
            step = _ratio(size, _column_dots(direction, image))
            weights += step * direction
            residual -= step * image
            scaled = residual / diagonal
            size, previous = _column_dots(residual, scaled), size
            direction = scaled + _ratio(size, previous) * direction
        self.coef_ = weights.T
        self.intercept_ = target_mean - mean @ weights
        return self

    def predict(self, counts: Any) -> np.ndarray:
        return counts @ self.coef_.T + self.intercept_


def _pearson(counts: Any, target: np.ndarray) -> np.ndarray:
    variance = np.maximum(_column_means(counts.power(2)) - _column_means(counts) ** 2, 0)
    covariance = counts.T @ (target - target.mean()) / len(target)
    return _ratio(covariance, np.sqrt(variance) * target.std(), smallest=1e-7)


def _column_ranks(counts: Any) -> Any:
    """Each column's average ranks less the rank of its zeros, so that zeros stay zeros."""
    stored = np.diff(counts.indptr)
    columns = np.repeat(np.arange(len(stored)), stored)
    among_stored = rankdata(columns * (counts.data.max(initial=0) + 1) + counts.data) - counts.indptr[columns]
    zeros = (counts.shape[0] - stored)[columns]
    return sparse.csc_array((among_stored + (zeros - 1) / 2, counts.indices, counts.indptr), shape=counts.shape)


def _column_means(counts: Any) -> np.ndarray:
    return counts.T @ np.ones(counts.shape[0], counts.dtype) / counts.shape[0]


def _column_dots(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->j", left, right)


def _ratio(top: np.ndarray, bottom: np.ndarray, smallest: float = 1e-20) -> np.ndarray:
    return np.divide(top, bottom, out=np.zeros_like(top), where=bottom > smallest)
