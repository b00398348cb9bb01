"""Log-odds into chances."""

import numpy as np


def sigmoid(log_odds: np.ndarray) -> np.ndarray:
    # Not scipy.special.expit: quotes and action items need no SciPy, and would take 1.5 times as long to import.
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def softmax(scores: np.ndarray) -> np.ndarray:
    """Along the last axis."""
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)
