"""The default detector: a confidence for each role, then learnt weights over the neighbours' confidences.

A debrief has whole turns and plain orders. A meeting transcribed act by act is ten times as long, and full of
suggestions that bind nobody. Each style has its own head, and the talk's own shape says how to blend the two.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..sigmoid import sigmoid
from .cues import CUES, find_cues
from .features import buckets_in_use, role_features, weight_row
from .labelled import LabelledTalk
from .linear import apply_dense, best_threshold, fit_dense
from .style import fit_style, meeting_share
from .talks import Conversation, Utterance

# What each row of role weights detects. `task` includes tasks that are then refused, and `new task` tells a
# description from the rest of its item.
DESCRIPTION, OWNER, TIMEFRAME, AGREEMENT, REFUSAL, TASK, NEW_TASK, MEETING_ACTION, MEETING_DESCRIPTION = range(9)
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
    """What the detector makes of a talk: a row for each utterance. `confidence` is 0.5 at the threshold."""

    cues: np.ndarray
    logits: np.ndarray
    roles: np.ndarray
    confidence: np.ndarray
    act_by_act: bool


class ActionDetector:
    def __init__(self, weights: dict[str, np.ndarray] | None = None, use_position: bool = True) -> None:
        self.weights = weights or {}
        self.use_position = use_position

    def fit(self, talks: Sequence[LabelledTalk]) -> Self:
        self.fit_read(talks)
        return self

    def fit_read(self, talks: Sequence[LabelledTalk]) -> list[Reading]:
        """Fit, and return a reading of each talk made with role weights that never saw its team."""
        utterances = [each for labelled in talks for each in labelled.talk.utterances]
        sizes = [len(labelled.talk.utterances) for labelled in talks]
        cues = find_cues(utterances)
        matrix = role_features(utterances, cues).matrix()
        is_meeting = np.array([labelled.actions is not None for labelled in talks])
        in_meeting = np.repeat(is_meeting, sizes)
        teams = np.repeat(np.unique([labelled.team for labelled in talks], return_inverse=True)[1], sizes)
        targets = np.concatenate([labelled.targets() for labelled in talks])
        labels = [np.concatenate([labelled.has(*roles) for labelled in talks]) for roles in _DEBRIEF_ROLES]
        # Nearly all of a meeting is talk of other things, and a third of that teaches as much as the whole.
        sampled = ~in_meeting | targets | labels[DESCRIPTION] | (np.arange(len(targets)) % 3 == 0)
        problems = [(label, ~in_meeting) for label in labels]
        problems.append((labels[TASK], ~in_meeting & (labels[TASK] | labels[OWNER] | labels[TIMEFRAME])))
        problems += [(targets, sampled & in_meeting), (labels[DESCRIPTION], sampled)]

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
        for head, context, wanted in (("debrief", _debrief_context, False), ("meeting", self._meeting_context, True)):
            inputs = np.vstack(
                [context(*part) for part, meeting in zip(parts, is_meeting, strict=True) if meeting == wanted]
            )
            truth = targets[in_meeting == wanted]
            self.weights[head] = fit_dense(inputs, truth, 0.1 if wanted else 0.02)
            self.weights[head][-1] -= best_threshold(apply_dense(self.weights[head], inputs), truth)
        return [self._combine(*part) for part in parts]

    def read(self, talks: Sequence[Conversation]) -> list[Reading]:
        utterances = [each for talk in talks for each in talk.utterances]
        cues = find_cues(utterances)
        logits = role_features(utterances, cues).times(self.weights["roles"])
        cuts = np.cumsum([len(talk.utterances) for talk in talks])[:-1]
        return [self._combine(*part) for part in zip(talks, np.split(cues, cuts), np.split(logits, cuts), strict=True)]

    def task_scores(self, utterances: Sequence[Utterance]) -> np.ndarray:
        """How much each utterance, taken alone, sounds like a task."""
        return (
            role_features(utterances, find_cues(utterances)).times(self.weights["roles"][[TASK, NEW_TASK]]).sum(axis=1)
        )

    def _combine(self, talk: Conversation, cues: np.ndarray, logits: np.ndarray) -> Reading:
        meeting = meeting_share(self.weights["style"], talk)
        blended = np.zeros(len(logits))
        if meeting < 1:
            blended += (1 - meeting) * apply_dense(self.weights["debrief"], _debrief_context(talk, cues, logits))
        if meeting > 0:
            blended += meeting * apply_dense(self.weights["meeting"], self._meeting_context(talk, cues, logits))
        return Reading(cues, logits, sigmoid(logits), sigmoid(blended), meeting > 0.5)

    def _meeting_context(self, talk: Conversation, cues: np.ndarray, logits: np.ndarray) -> np.ndarray:
        own = logits[:, [MEETING_ACTION, MEETING_DESCRIPTION]]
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


def _debrief_context(talk: Conversation, cues: np.ndarray, logits: np.ndarray) -> np.ndarray:
    roles = sigmoid(logits[:, : TASK + 1])
    speakers = _speaker_codes(talk)
    ahead = [_shift(roles, by) for by in range(1, 6)]
    behind = [_shift(roles, -by) for by in range(1, 4)]
    answers = np.max([ahead[by - 1] * (_shift(speakers, by) != speakers)[:, None] for by in (1, 2)], axis=0)
    taken_up = np.max([each[:, OWNER] * (1 - each[:, TASK]) for each in ahead[:4]], axis=0)
    refused = np.maximum(ahead[0][:, REFUSAL], 0.7 * ahead[1][:, REFUSAL])
    lengths = np.log1p([len(each.words) for each in talk.utterances])
    columns = [logits[:, : NEW_TASK + 1], logits[:, MEETING_DESCRIPTION], cues, lengths, np.minimum(lengths, 2.2)]
    columns += [ahead[0], answers, np.max(ahead[1:], axis=0), behind[0], np.max(behind[1:], axis=0)]
    columns += [
        taken_up,
        refused,
        refused * taken_up,
        _shift(logits[:, REFUSAL] + 5, 1),
        _shift(logits[:, AGREEMENT] + 5, 1),
    ]
    columns += [_shift(cues[:, [CUES[name] for name in ("asks_when", "claim", "finished", "assent")]], 1)]
    columns += [np.max(behind, axis=0)[:, TASK] * np.maximum(cues[:, CUES["refers_back"]], cues[:, CUES["claim"]])]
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
