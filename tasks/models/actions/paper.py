"""The detectors of "Shallow Discourse Structure for Action Item Detection" (ACL Anthology W06-3405)."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from .detector import AGREEMENT
from .features import BUCKETS, HashedNgrams, buckets_in_use, ngrams, weight_row
from .labelled import LabelledTalk
from .linear import best_threshold
from .talks import Conversation
from .words import TOKEN

WINDOW = 5
# The paper's weights were set by hand and favoured agreement; it does not print them.
ROLE_WEIGHTS = np.array([1.0, 0.5, 0.5, 1.25])
_ROLES = ("description", "owner", "timeframe", "agreement")
_FEWEST_USES = 4


class SubclassDetector:
    """SVMs on unigrams for description, owner and timeframe; n-gram scores for agreement; a sum over a window."""

    def __init__(self, weights: dict[str, np.ndarray] | None = None) -> None:
        self.weights = weights or {}

    def fit(self, talks: Sequence[LabelledTalk]) -> Self:
        lines = _lines([each.talk for each in talks])
        truth = [np.concatenate([each.has(role) for each in talks]) for role in _ROLES]
        unigrams, phrases = ngrams(lines, [1]).matrix(), ngrams(lines, [1, 2, 3])
        self.weights["svms"] = np.stack([_fit_svm(unigrams, labels) for labels in truth[:AGREEMENT]])
        uses = np.bincount(phrases.buckets, minlength=BUCKETS)
        agreeing = np.bincount(phrases.buckets, truth[AGREEMENT][phrases.rows], BUCKETS)
        self.weights["predictivity"] = np.where(uses >= _FEWEST_USES, agreeing / np.maximum(uses, 1), 0)
        self.weights["agreement_threshold"] = np.array(
            best_threshold(self._best_phrase(phrases), truth[AGREEMENT]) - 1e-3
        )
        sums = [window_sums(margins) for margins in self.margins([each.talk for each in talks])]
        has_item = [_windows(each.has("description")[:, None]).any(axis=(1, 2)) for each in talks]
        self.weights["window_threshold"] = np.array(best_threshold(np.concatenate(sums), np.concatenate(has_item)))
        return self

    def margins(self, talks: Sequence[Conversation]) -> list[np.ndarray]:
        """For each talk, a row for each utterance and a column for each role; above zero means yes."""
        lines = _lines(talks)
        agreement = self._best_phrase(ngrams(lines, [1, 2, 3])) - self.weights["agreement_threshold"]
        return _by_talk(np.column_stack([ngrams(lines, [1]).times(self.weights["svms"]), agreement]), talks)

    def windows(self, margins: np.ndarray) -> list[tuple[range, float]]:
        """The windows that reach the threshold, with their share of the top sum. Of two that overlap, the higher."""
        sums = window_sums(margins)
        taken, found = np.zeros(len(margins), bool), []
        for start in np.argsort(-sums, kind="stable").tolist():
            if sums[start] >= self.weights["window_threshold"] and not taken[start : start + WINDOW].any():
                taken[start : start + WINDOW] = True
                found.append((range(start, min(start + WINDOW, len(margins))), float(sums[start] / ROLE_WEIGHTS.sum())))
        return sorted(found, key=lambda each: each[0].start)

    def _best_phrase(self, phrases: HashedNgrams) -> np.ndarray:
        best = np.zeros(phrases.count)
        np.maximum.at(best, phrases.rows, self.weights["predictivity"][phrases.buckets])
        return best


class FlatDetector:
    """The paper's baseline: one SVM for every utterance of an item, whatever its role."""

    def __init__(self, weights: dict[str, np.ndarray] | None = None) -> None:
        self.weights = weights or {}

    def fit(self, talks: Sequence[LabelledTalk]) -> Self:
        matrix = ngrams(_lines([each.talk for each in talks]), [1]).matrix()
        self.weights["svm"] = _fit_svm(matrix, np.concatenate([each.has(*_ROLES) for each in talks]))[None]
        return self

    def margins(self, talks: Sequence[Conversation]) -> list[np.ndarray]:
        return _by_talk(ngrams(_lines(talks), [1]).times(self.weights["svm"])[:, 0], talks)


def window_sums(margins: np.ndarray) -> np.ndarray:
    """For the window that starts at each utterance, the summed weights of the roles found in it."""
    return _windows(margins > 0).any(axis=2) @ ROLE_WEIGHTS


def _windows(decisions: np.ndarray) -> np.ndarray:
    return np.lib.stride_tricks.sliding_window_view(np.pad(decisions, ((0, WINDOW - 1), (0, 0))), WINDOW, axis=0)


def _lines(talks: Sequence[Conversation]) -> list[list[str]]:
    """The words as spoken: the paper leaves names as they are."""
    return [
        [word for word in TOKEN.findall(each.text.lower()) if word[0].isalnum()]
        for talk in talks
        for each in talk.utterances
    ]


def _by_talk(rows: np.ndarray, talks: Sequence[Conversation]) -> list[np.ndarray]:
    return np.split(rows, np.cumsum([len(talk.utterances) for talk in talks])[:-1])


def _fit_svm(matrix: Any, truth: np.ndarray) -> np.ndarray:
    from sklearn.svm import LinearSVC

    buckets = buckets_in_use(matrix, 2)
    model = LinearSVC(C=0.05, class_weight={False: 1, True: 8}, random_state=0)
    return weight_row(model.fit(matrix[:, buckets], truth), buckets)
