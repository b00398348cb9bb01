"""Inverse document frequency."""

import numpy as np
from numpy.typing import ArrayLike


def idf(texts: int, used_by: ArrayLike, *, unseen_texts: int = 0, floor: float = 0) -> np.ndarray:
    """For each term, floor + ln((texts + unseen_texts) / the texts that use it).

    A term that every text uses weighs nothing, unless `unseen_texts` or `floor` is above 0.
    """
    return floor + np.log((texts + unseen_texts) / np.asarray(used_by))
