"""What a unit's words mean, as dense columns: n-grams alone know nothing of words that training never saw."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..hashing import hash_word
from ..word_vectors import load_word_vectors, unit_rows
from .words import HashedTalk

_COMMONEST_WORDS = 12_000
_LEVELS = 7


@dataclass(frozen=True)
class WordMeanings:
    """Words are known only by their hashes. The vectors are a copy, so that saved taggers outlive a new table."""

    words: np.ndarray  # sorted
    word_rows: np.ndarray
    vectors: np.ndarray
    scales: np.ndarray
    openers: np.ndarray
    closers: np.ndarray

    @classmethod
    def learn(cls, talk: HashedTalk) -> "WordMeanings":
        source = load_word_vectors()
        rows = {hash_word(word.replace("'", "")): row for word, row in source.row_of_word.items()}
        used = {rows[word] for word in np.unique(talk.word).tolist() if word in rows}
        kept = sorted(used | set(range(min(_COMMONEST_WORDS, len(source.table)))))
        words = np.array(sorted(word for word, row in rows.items() if row < _COMMONEST_WORDS or row in used), np.uint32)
        vectors = source.vectors(kept)
        scales = abs(vectors).max(axis=1).clip(1e-6) / _LEVELS
        return cls(
            words,
            np.searchsorted(kept, [rows[word] for word in words.tolist()]).astype(np.int32),
            np.rint(vectors / scales[:, None]).astype(np.int8),
            scales,
            _commonest(talk.at(talk.word, 0), 60),
            _commonest(talk.at(talk.word, -1), 30),
        )

    def features(self, talk: HashedTalk) -> np.ndarray:
        """The mean word vector, and which of the commonest words open and close the unit."""
        place = np.searchsorted(self.words, talk.word).clip(max=len(self.words) - 1)
        row = self.word_rows[place]
        weight = self.scales[row] * (self.words[place] == talk.word)
        meaning = sparse.csr_array((weight, (talk.unit, row)), (len(talk), len(self.scales))) @ self.vectors
        first, last = (talk.at(talk.word, position)[:, None] for position in (0, -1))
        return np.hstack([2.5 * unit_rows(meaning), first == self.openers, last == self.closers], dtype=np.float32)


def _commonest(words: np.ndarray, count: int) -> np.ndarray:
    distinct, counts = np.unique(words, return_counts=True)
    return distinct[np.argsort(-counts, kind="stable")[:count]]
