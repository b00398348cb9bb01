"""Screening's models: logistic regressions over `features`."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from .features import SLOTS, RemarkFeatures, features
from .text import PAUSE, STOP

WEIGHTS = Path(__file__).parent
HEADS = ("unsafe", "concern", "empty", "reveals_writer", "abusive", "sensitive")

_HIT_SCALE, _VECTOR_SCALE, _RARITY_SCALE = 0.2, 0.55, 0.15
_LEAN = 0.6
_RARE_UP_TO, _MOST_RARE_WORDS = (0, 2), 3
_WINDOW, _SHORTEST_CLAUSE = 24, 4
_CLAUSE_BREAK = re.compile(rf" (?:{PAUSE} )?(?:but|and|although|though|however|except) | {PAUSE} ")


class TextScorer:
    """Linear scores of plain texts, in log-odds: a column for each question that it was fitted on."""

    slots_: np.ndarray
    slot_weights_: np.ndarray
    dense_weights_: np.ndarray
    usual_counts_: np.ndarray

    def __init__(self, strength: float = 10.0) -> None:
        self.strength = strength

    def fit(self, texts: Sequence[str], answers: np.ndarray, usual: Sequence[str] = ()) -> Self:
        """`answers` has a column for each question: 1, 0, or -1 to leave the text out.

        Words that are rare in the `usual` texts are a feature: an unsafe remark tends to leave the usual subjects.
        The texts with no 1 are taken to be made from them.
        """
        from scipy import sparse
        from sklearn.linear_model import LogisticRegression

        found, common = features(texts), features(usual)
        self.slots_ = np.unique(found.hit_slot)
        counts = np.bincount(common.hit_slot, minlength=SLOTS)
        self.usual_counts_ = np.minimum(counts[self.slots_], 255).astype(np.uint8)
        self._index()
        # A usual text must not vouch for its own words, or only new texts would ever have rare ones.
        rarity = self._rarity(found, len(texts), counted=answers.max(axis=1) < 1) * bool(usual)
        hits = sparse.csr_array((np.ones(len(found.hit_text)), (found.hit_text, self._row[found.hit_slot])))
        width, shape = len(self.slots_) + 1, (len(texts), len(found.vectors))
        pooled = [
            sparse.csr_array((found.word_share * chosen, (found.word_text, found.word_kind)), shape) @ found.vectors
            for chosen in (1, found.word_denied)
        ]
        vector_scale = _VECTOR_SCALE / np.linalg.norm(pooled[0], axis=1).mean()
        dense = np.hstack([*pooled, rarity])
        scales = np.repeat([_HIT_SCALE, vector_scale, _RARITY_SCALE], [width, dense.shape[1] - 2, 2])
        inputs = sparse.csr_matrix(sparse.hstack([hits, sparse.csr_array(dense)]) @ sparse.diags_array(scales))
        columns = []
        for answer in answers.T:
            model = LogisticRegression(C=self.strength, solver="liblinear", intercept_scaling=3)
            # A feature that leans one way on its own counts is penalised less (Wang and Manning's NBSVM).
            yes, no = (hits[answer == value].sum(axis=0) + 1 for value in (1, 0))
            lean = np.abs(np.log(yes / yes.sum() * no.sum() / no))
            boost = np.r_[1 - _LEAN + _LEAN * lean, np.ones(dense.shape[1])]
            model.fit(inputs[answer >= 0] @ sparse.diags(boost), answer[answer >= 0])
            columns.append(np.r_[model.coef_[0] * scales * boost, model.intercept_])
        self.slot_weights_, self.dense_weights_ = np.split(np.array(columns, np.float16), [width], axis=1)
        return self

    def decision_function(self, texts: Sequence[str]) -> np.ndarray:
        found, count = features(texts), len(texts)
        rows, rarity = self._row[found.hit_slot], self._rarity(found, count)
        columns = []
        for slot_weights, dense in zip(self.slot_weights_, self.dense_weights_.astype(np.float32), strict=True):
            # einsum and bincount add in a fixed order; BLAS would make a score depend on the size of its batch.
            plain, denied = np.einsum("wd,kd->kw", found.vectors, dense[:-3].reshape(2, -1))[:, found.word_kind]
            score = np.bincount(found.word_text, found.word_share * (plain + denied * found.word_denied), count)
            score = score + np.bincount(found.hit_text, slot_weights[rows], count)
            columns.append(score + (rarity * dense[-3:-1]).sum(axis=1) + dense[-1])
        return np.column_stack(columns)

    def _rarity(self, found: RemarkFeatures, count: int, counted: np.ndarray | None = None) -> np.ndarray:
        uses = np.r_[0, self.usual_counts_][self._row[found.slots]][found.word_kind]
        if counted is not None:
            uses = uses - counted[found.word_text]
        rare = [np.bincount(found.word_text, uses <= most, count) for most in _RARE_UP_TO]
        return np.minimum(np.column_stack(rare), _MOST_RARE_WORDS)

    def _index(self) -> None:
        """Row 0 stands for every feature that training never saw."""
        self._row = np.zeros(SLOTS, np.int32)
        self._row[self.slots_] = np.arange(1, len(self.slots_) + 1)

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **{name: value for name, value in vars(self).items() if name.endswith("_")})

    def load(self, path: Path) -> Self:
        with np.load(path) as arrays:
            vars(self).update(arrays)
        self._index()
        return self


@cache
def shipped(name: str) -> TextScorer:
    """The trained "screen" or "side" model."""
    return TextScorer().load(WEIGHTS / f"{name}.npz")


def sentences(plain: str) -> list[str]:
    return [sentence for piece in plain.split(STOP) if (sentence := piece.strip(f" {PAUSE}"))]


def parts(plain: str) -> list[str]:
    """The sentences, clauses and stretches that are judged on their own, so that harmless words dilute nothing."""
    found = []
    for sentence in sentences(plain):
        if sentence.count(" ") < _WINDOW:
            found.append(sentence)
        else:
            words = sentence.split()
            starts = range(0, len(words) - _WINDOW // 2, _WINDOW // 2)
            found += (" ".join(words[start : start + _WINDOW]) for start in starts)
        clauses = _CLAUSE_BREAK.split(sentence)
        if len(clauses) > 1:
            found += (clause for clause in clauses if _SHORTEST_CLAUSE <= clause.count(" ") + 1 <= _WINDOW)
    return found
