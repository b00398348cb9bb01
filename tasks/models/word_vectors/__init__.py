"""Word vectors, distilled from all-MiniLM-L6-v2 by `training/word_vectors.py`. Using them is only a look-up."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

_WORD = re.compile(r"[^\W\d_]+(?:'t\b)?")
_CLITIC = re.compile(r"'(?:s|d|ll|m|re|ve)\b")


@dataclass(frozen=True)
class WordVectors:
    """A vector's length is how much its word counts, so stop words need no removing."""

    row_of_word: dict[str, int]
    table: np.ndarray
    scales: np.ndarray

    @property
    def dimensions(self) -> int:
        return self.table.shape[1]

    def rows(self, text: str) -> list[int]:
        """The row of each word of the text that the table has."""
        words = _WORD.findall(_CLITIC.sub("", text.lower().replace("’", "'")))
        return [row for row in map(self.row_of_word.get, words) if row is not None]

    def vectors(self, rows: Sequence[int] | np.ndarray) -> np.ndarray:
        rows = np.asarray(rows, np.intp)
        return self.table[rows] * self.scales[rows, None]

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """A unit vector for each text, the mean of its words'; zeros if it has none. No text affects another's."""
        pooled = np.zeros((len(texts), self.dimensions), np.float32)
        for at, text in enumerate(texts):
            self.vectors(self.rows(text)).sum(axis=0, out=pooled[at])
        return unit_rows(pooled)


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Each row scaled to length 1; a row of zeros stays."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


@cache
def load_word_vectors() -> WordVectors:
    with np.load(WEIGHTS_FILE) as arrays:
        row_of_word = dict(zip(arrays["words"].tobytes().decode().split(), arrays["rows"].tolist(), strict=True))
        return WordVectors(row_of_word, arrays["table"], arrays["scales"].astype(np.float32))
