"""Sorts counseling sentences into the bank's bins."""

import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from scipy.special import softmax
from sklearn.base import BaseEstimator
from sklearn.svm import LinearSVC

from ..word_vectors import load_word_vectors
from .examples import Example
from .features import SentenceFeatures

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
STANCE_WEIGHT = 0.5
# Turns margins into probabilities; fitted on one writer's sentences with a model that had not seen them.
SHARPNESS = 3.5
# The margin of "none of the bins", which keeps a sentence about something else from looking certain.
NO_BIN_MARGIN = -0.5
# A text's features take some 30 kB while they are gathered.
_TEXTS_A_BATCH = 1000


class SentenceClassifier(BaseEstimator):
    """The sum of three linear SVMs: for the bin, for its topic (tact) and for its stance (negative).

    Both sides of a trait share what is learnt of the topic, and all traits share what is learnt of the stance.
    """

    def __init__(self, C: float = 0.15) -> None:
        self.C = C

    def fit(self, examples: Sequence[Example]) -> Self:
        texts, labels, weights, are_remarks = zip(*sorted(examples), strict=True)
        self.features_ = SentenceFeatures().fit(texts)
        matrix = self.features_.transform(texts, are_remarks)
        self.classes_, bins = np.unique(labels, return_inverse=True)
        topics = [name.rpartition("-")[0] or name for name in self.classes_]
        stances = [name.rpartition("-")[2] for name in self.classes_]
        self.coef_, self.intercept_ = np.zeros((len(topics), matrix.shape[1])), np.zeros(len(topics))
        for parts, share in ((self.classes_, 1.0), (topics, 1.0), (stances, STANCE_WEIGHT)):
            part_of_bin = np.unique(parts, return_inverse=True)[1]
            machine = LinearSVC(C=self.C, random_state=0).fit(matrix, part_of_bin[bins], np.array(weights))
            self.coef_ += share * machine.coef_[part_of_bin]
            self.intercept_ += share * np.asarray(machine.intercept_)[part_of_bin]
        return self

    def predict_proba(self, texts: Sequence[str]) -> np.ndarray:
        """A column for each bin. What a row lacks of 1 is the chance that no bin fits."""
        batches = (texts[at : at + _TEXTS_A_BATCH] for at in range(0, len(texts), _TEXTS_A_BATCH))
        margins = np.vstack([self.features_.transform(batch) @ self.coef_.T for batch in batches]) + self.intercept_
        return softmax(SHARPNESS * np.column_stack([margins, np.full(len(texts), NO_BIN_MARGIN)]), axis=1)[:, :-1]

    def predict(self, texts: Sequence[str]) -> np.ndarray:
        return self.classes_[self.predict_proba(texts).argmax(axis=1)]

    def save(self, path: Path) -> None:
        scales = np.maximum(np.abs(self.coef_).max(axis=0), 1e-4).astype(np.float16) / np.float32(126)
        arrays = self.features_.to_arrays() | {
            "classes": self.classes_,
            "coef": np.round(self.coef_ / scales).astype(np.int8),
            "scales": scales,
            "intercept": self.intercept_,
            "word_vectors": np.array(word_vectors_checksum()),
        }
        np.savez_compressed(path, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        model = cls()
        with np.load(path) as arrays:
            model.features_ = SentenceFeatures.from_arrays(arrays)
            model.classes_, model.intercept_ = arrays["classes"], arrays["intercept"]
            model.coef_ = arrays["coef"] * arrays["scales"]
        return model


@cache
def shipped_classifier() -> SentenceClassifier:
    return SentenceClassifier.load(WEIGHTS_FILE)


def word_vectors_checksum() -> int:
    """The weights hold only for the word vectors that they were trained with."""
    return zlib.crc32(load_word_vectors().table.tobytes())
