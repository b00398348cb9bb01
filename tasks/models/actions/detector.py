"""The linear detector: a confidence for each role, then learnt weights over the neighbours' confidences.

It finds the actions, decisions and problems of a meeting transcribed act by act. Its roles serve the other methods too.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np

from ..sigmoid import sigmoid
from .cues import find_cues
from .features import buckets_in_use, role_features, weight_row
from .labelled import LabelledTalk
from .linear import apply_dense, best_threshold, fit_dense
from .style import fit_style
from .talks import Conversation, Utterance

# What each row of role weights detects. `task` includes tasks that are then refused, and `new task` tells a
# description from the rest of its item.
DESCRIPTION, OWNER, TIMEFRAME, AGREEMENT, REFUSAL, TASK, NEW_TASK, MEETING_DESCRIPTION = range(8)
MEETING_ROWS = {"action": 8, "decision": 9, "problem": 10}
_DEBRIEF_ROLES = [
    ("description",),
    ("owner",),
    ("timeframe",),
    ("agreement",),
    ("refusal",),
    ("description", "proposal"),
]
_FOLDS = 4


@dataclass(frozen=True)
class Reading:
    """What the detector makes of a talk: a row for each utterance. The last three are 0.5 at the threshold."""

    cues: np.ndarray
    logits: np.ndarray
    roles: np.ndarray
    action: np.ndarray
    decision: np.ndarray
    problem: np.ndarray


class ActionDetector:
    def __init__(self, weights: dict[str, np.ndarray] | None = None, use_position: bool = True) -> None:
        self.weights = weights or {}
        self.use_position = use_position

    def fit_read(self, talks: Sequence[LabelledTalk]) -> list[Reading]:
        """Fit, and return a reading of each talk made with role weights that never saw its team."""
        utterances = [each for labelled in talks for each in labelled.talk.utterances]
        sizes = [len(labelled.talk.utterances) for labelled in talks]
        cues = find_cues(utterances)
        matrix = role_features(utterances, cues).matrix()
        is_meeting = np.array([labelled.acts is not None for labelled in talks])
        in_meeting = np.repeat(is_meeting, sizes)
        teams = np.repeat(np.unique([labelled.team for labelled in talks], return_inverse=True)[1], sizes)
        targets = {kind: np.concatenate([labelled.is_act(kind) for labelled in talks]) for kind in MEETING_ROWS}
        labels = [np.concatenate([labelled.has(*roles) for labelled in talks]) for roles in _DEBRIEF_ROLES]
        # Nearly all of a meeting is talk of other things, and a third of that teaches as much as the whole.
        sampled = ~in_meeting | targets["action"] | labels[DESCRIPTION] | (np.arange(len(utterances)) % 3 == 0)
        problems = [(label, ~in_meeting) for label in labels]
        problems.append((labels[TASK], ~in_meeting & (labels[TASK] | labels[OWNER] | labels[TIMEFRAME])))
        problems.append((labels[DESCRIPTION], sampled))
        problems += [(truth, (sampled | truth) & in_meeting) for truth in targets.values()]

        def fit_roles(rows: np.ndarray) -> np.ndarray:
            return np.stack([_fit_role(matrix[rows & used], label[rows & used]) for label, used in problems])

        logits = np.zeros((len(utterances), len(problems)))
        for fold in range(_FOLDS):
            held = teams % _FOLDS == fold
            weights = fit_roles(~held)
            logits[held] = matrix[held] @ weights[:, :-1].T + weights[:, -1]
        self.weights["roles"] = fit_roles(np.ones(len(utterances), bool))

        cuts = np.cumsum(sizes)[:-1]
        parts = list(zip([each.talk for each in talks], np.split(cues, cuts), np.split(logits, cuts), strict=True))
        self.weights["style"] = fit_style(talks)
        for kind, truth in targets.items():
            inputs = np.vstack([self._context(kind, talk, logits) for talk, _, logits in compress(parts, is_meeting)])
            self.weights[kind] = fit_dense(inputs, truth[in_meeting], 0.1)
            self.weights[kind][-1] -= best_threshold(apply_dense(self.weights[kind], inputs), truth[in_meeting])
        return [self._combine(*part) for part in parts]

    def read(self, talk: Conversation) -> Reading:
        cues = find_cues(talk.utterances)
        return self._combine(talk, cues, role_features(talk.utterances, cues).times(self.weights["roles"]))

    def task_scores(self, utterances: Sequence[Utterance]) -> np.ndarray:
        """How much each utterance, taken alone, sounds like a task."""
        return (
            role_features(utterances, find_cues(utterances)).times(self.weights["roles"][[TASK, NEW_TASK]]).sum(axis=1)
        )

    def _combine(self, talk: Conversation, cues: np.ndarray, logits: np.ndarray) -> Reading:
        scores = [apply_dense(self.weights[kind], self._context(kind, talk, logits)) for kind in MEETING_ROWS]
        return Reading(cues, logits, sigmoid(logits), *map(sigmoid, scores))

    def _context(self, kind: str, talk: Conversation, logits: np.ndarray) -> np.ndarray:
        own = logits[:, [MEETING_ROWS[kind], MEETING_DESCRIPTION]]
        signs = np.column_stack([np.logaddexp(0, own + 3), sigmoid(logits[:, TIMEFRAME])])
        speakers = _speaker_codes(talk)
        lengths = np.log1p([len(each.words) for each in talk.utterances])
        columns = [own, logits[:, [DESCRIPTION, OWNER, TIMEFRAME]], lengths, np.minimum(lengths, 1.8)]
        columns.append(np.bincount(speakers)[speakers] / len(speakers))
        for first, last in ((-1, -1), (1, 1), (-4, -1), (1, 4), (-15, -1), (1, 15)):
            columns.append(np.mean([_shift(signs, by) for by in range(first, last + 1)], axis=0))
        same = [_shift(signs[:, 0], by) * (_shift(speakers, by) == speakers) for by in range(-8, 9) if by]
        columns += [np.max(same[:8], axis=0), np.max(same[8:], axis=0), own[:, 0] - own[:, 0].max()]
        if self.use_position:
            left = np.arange(len(own))[::-1]
            columns += [left / len(own), np.exp(-left / 60), np.exp(-left / 8), left > 0.85 * len(own)]
        return np.column_stack(columns)


def _speaker_codes(talk: Conversation) -> np.ndarray:
    codes = {speaker: code for code, speaker in enumerate([None, *talk.speakers], 1)}
    return np.array([codes[each.speaker or None] for each in talk.utterances])


def _shift(values: np.ndarray, by: int) -> np.ndarray:
    """Each row's neighbour `by` rows on; zeros beyond the ends."""
    shifted = np.zeros_like(values)
    if by > 0:
        shifted[:-by] = values[by:]
    else:
        shifted[-by:] = values[:by]
    return shifted


def _fit_role(matrix: Any, truth: np.ndarray) -> np.ndarray:
    from sklearn.linear_model import LogisticRegression

    buckets = buckets_in_use(matrix, 3)
    model = LogisticRegression(C=0.15, solver="liblinear", dual=True, intercept_scaling=5, tol=0.01, random_state=0)
    return weight_row(model.fit(matrix[:, buckets], truth), buckets)
