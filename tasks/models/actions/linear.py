"""Logistic regression as plain arrays: scikit-learn fits it, and NumPy alone applies it."""

import numpy as np


def fit_dense(inputs: np.ndarray, truth: np.ndarray, strength: float) -> np.ndarray:
    """A weight for each column, and then the intercept."""
    from sklearn.linear_model import LogisticRegression

    mean, scale = inputs.mean(axis=0), inputs.std(axis=0) + 0.05
    model = LogisticRegression(C=strength, solver="newton-cholesky").fit((inputs - mean) / scale, truth)
    weights = model.coef_[0] / scale
    return np.append(weights, model.intercept_ - mean @ weights)


def apply_dense(weights: np.ndarray, inputs: np.ndarray) -> np.ndarray:
    return inputs @ weights[:-1] + weights[-1]


def best_threshold(scores: np.ndarray, truth: np.ndarray) -> float:
    """The middle of the thresholds whose F1 is nearly the best: the very best is mostly luck."""
    order = np.argsort(-scores, kind="stable")
    ranked = scores[order]
    f1 = 2 * np.cumsum(truth[order]) / (np.arange(1, len(order) + 1) + truth.sum())
    ends = np.append(ranked[1:] < ranked[:-1], True)
    return float(np.median(ranked[ends][f1[ends] >= 0.98 * f1[ends].max()]))
