"""Pick the quotes that are expected to speak for the most remarks. docs/methods/quotes.md has the formulas."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from ...models.sigmoid import sigmoid
from ...models.word_vectors import load_word_vectors, unit_rows
from ...text.idf import idf
from .pool import Pick, TermReader

# The log-odds that one remark makes another's point, and what each kind of likeness adds.
BASE, SAME_TERMS, SAME_MEANING, SAME_NEIGHBOURS, SAYS_MORE = -1.5, 5.0, 3.0, 3.0, 0.4
# How much of the pool's mean meaning is taken out: every remark on tact is about tact.
CENTRING = 0.85
# Neighbours say little in a small pool; in one of this size they count half.
HALF_TRUSTED_POOL = 30
COMMON_POINT = 6.0
LONG_QUOTE_WORDS = 50


class CoveragePicker:
    def __init__(self, pool: Sequence[str], reader: TermReader) -> None:
        # Sorting fixes the order of every sum below, so the order of the remarks cannot move a last digit.
        texts = sorted(set(pool))
        self._reader, self._row = reader, {text: row for row, text in enumerate(texts)}
        uses, vectors = _term_table([reader.terms(text) for text in texts])
        users = uses.sum(axis=0)
        rarity = idf(len(texts), users, unseen_texts=1)
        importance = np.linalg.norm(vectors, axis=1)
        weighted = uses * rarity * np.where(importance > 0, importance, 1)

        terms = _cosines(weighted)
        meaning = _cosines(_centred(uses * np.sqrt(rarity) @ vectors, CENTRING))
        likeness = 0.3 * terms + 0.7 * meaning
        np.fill_diagonal(likeness, 0)
        neighbours = _cosines(_centred(np.sqrt(likeness.clip(0).round(9)), 1))
        neighbours *= len(texts) / (len(texts) + HALF_TRUSTED_POOL)
        content = np.log1p(weighted @ np.where(users > 1, 1, 0.1))

        odds = BASE + SAME_TERMS * terms + SAME_MEANING * meaning + SAME_NEIGHBOURS * neighbours
        self._speaks_for = sigmoid(odds + SAYS_MORE * (content - content.mean())[:, None])
        np.fill_diagonal(self._speaks_for, 1)
        self._brevity = np.minimum(1, LONG_QUOTE_WORDS / np.array([len(text.split()) for text in texts]))
        closeness = np.sort(likeness, axis=1)[:, -max(len(texts) // 8, 1) :].mean(axis=1)
        self._has_point = sigmoid(0.7 + COMMON_POINT * (closeness - closeness.mean()))

    def pick(self, group: Sequence[str], k: int, said: Sequence[str] = ()) -> list[Pick]:
        counts = Counter(group)
        texts = sorted(counts)
        rows = np.array([self._row[text] for text in texts])
        speaks_for = self._speaks_for[rows[:, None], rows]
        weights = self._has_point[rows] * [counts[text] for text in texts]

        def is_new(at: int, beside: list[int]) -> bool:
            return not self._reader.repeats(texts[at], [*said, *(texts[other] for other in beside)])

        chosen = _best_set(1 - speaks_for * self._brevity[rows, None], weights, k, is_new)
        if not chosen:
            return []
        chances = speaks_for[chosen]
        speaker = np.where(chances.max(axis=0) >= 0.5, chances.argmax(axis=0), -1).tolist()
        picks = []
        for place, at in enumerate(chosen):
            covers = [text for text, by in zip(texts, speaker, strict=True) if by == place]
            count = sum(counts[text] for text in covers)
            picks.append((-count, place, Pick(texts[at], _reason(count, len(group)), covers)))
        return [pick for _, _, pick in sorted(picks)]


def _best_set(misses: np.ndarray, weights: np.ndarray, k: int, is_new: Callable[[int, list[int]], bool]) -> list[int]:
    """The rows that leave the least weight missed: add the best k times, then swap one at a time while that helps."""

    def best_beside(kept: list[int]) -> list[int]:
        missed = (misses @ (weights * misses[kept].prod(axis=0))).round(9)
        return next(([at] for at in missed.argsort(kind="stable").tolist() if is_new(at, kept)), [])

    chosen: list[int] = []
    while len(chosen) < k and (best := best_beside(chosen)):
        chosen += best
    settled = 1
    for _ in range(4 * len(chosen)):
        if settled >= len(chosen):
            break
        oldest, *kept = chosen
        chosen = kept + best_beside(kept)
        settled = settled + 1 if chosen[-1] == oldest else 1
    return chosen


def _reason(count: int, total: int) -> str:
    if total == 1:
        return "The only quotable remark here."
    if count == 1:
        return f"Makes a point of its own among the {total} quotable remarks here."
    return f"Closest in meaning to {count} of the {total} quotable remarks here, itself included."


def _term_table(remarks: list[dict[str, str]]) -> tuple[np.ndarray, np.ndarray]:
    """Which remark uses which term, and each term's word vector."""
    word_of: dict[str, str] = {}
    for terms in remarks:
        word_of |= terms
    column = {term: at for at, term in enumerate(word_of)}
    uses = np.zeros((len(remarks), len(column)))
    uses.flat[[row * len(column) + column[term] for row, terms in enumerate(remarks) for term in terms]] = 1
    vectors = np.array([_vector(word) for word in word_of.values()], float)
    return uses, vectors.reshape(len(column), load_word_vectors().dimensions)


@lru_cache(maxsize=1 << 14)
def _vector(word: str) -> np.ndarray:
    """Scaled so that a telling word is about 1 long. Zeros if the table lacks the word."""
    table = load_word_vectors()
    return table.vectors(table.rows(word)).sum(axis=0) / 400


def _centred(vectors: np.ndarray, share: float) -> np.ndarray:
    """Unit rows less a share of their mean. An empty row stays empty, or all such rows would look alike."""
    units = unit_rows(vectors)
    return (units - share * units.mean(axis=0)) * units.any(axis=1, keepdims=True)


def _cosines(vectors: np.ndarray) -> np.ndarray:
    units = unit_rows(vectors)
    return units @ units.T
