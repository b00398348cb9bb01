"""What the utterances after a task add to it: its owner, its timeframe, agreement, or the same task said again."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Self

import numpy as np

from ..sigmoid import sigmoid
from .cues import CUES, FIRST_PERSON, SECOND_PERSON
from .detector import AGREEMENT, DESCRIPTION, OWNER, REFUSAL, TASK, TIMEFRAME, Reading
from .labelled import LabelledTalk
from .linear import apply_dense, fit_dense
from .talks import Conversation
from .words import content_words

REACH = 10
_ROLES = ("owner", "timeframe", "agreement")
_TIME = [CUES["deadline"], CUES["future"]]


def passage_ends(starts: Sequence[int], count: int) -> list[int]:
    """A task is discussed until the next one comes up, or for `REACH` utterances. Tasks set in a row share replies."""
    ends: list[int] = []
    for start, following in reversed(list(zip(starts, [*starts[1:], count], strict=False))):
        ends.append(min(start + REACH + 1, ends[-1] if ends and following == start + 1 else following))
    return ends[::-1]


class ActionLinker:
    def __init__(self, weights: dict[str, np.ndarray] | None = None) -> None:
        self.weights = weights or {}

    def fit(self, talks: Sequence[LabelledTalk], readings: Sequence[Reading]) -> Self:
        inputs, truth = defaultdict(list), defaultdict(list)
        for labelled, reading in zip(talks, readings, strict=True):
            talk, items = labelled.talk, labelled.items_by_place()
            starts, count = list(items), len(talk.utterances)
            has = {role: labelled.has(role) for role in _ROLES}
            for (start, item), end in zip(items.items(), passage_ends(starts, count), strict=True):
                belongs = np.array([each.turn in item.turns for each in talk.utterances])
                pairs = _pairs(talk, reading, start, end, item.owner)
                for role in _ROLES:
                    inputs[role].append(pairs)
                    truth[role].append((belongs & has[role])[start + 1 : end])
                later = np.arange(start + 1, min(start + REACH + 1, count))
                new = np.isin(later, [at for at in starts if at > start][:1])
                tempting = new | (belongs[later] & (reading.roles[later, TASK] > 0.03))
                inputs["same_task"].append(_pairs(talk, reading, start, start + 1 + len(later), None)[tempting])
                truth["same_task"].append(~new[tempting])
        for name in inputs:
            self.weights[name] = fit_dense(np.vstack(inputs[name]), np.concatenate(truth[name]), 0.05)
        return self

    def is_same_task(self, talk: Conversation, reading: Reading, start: int, at: int) -> bool:
        """Whether what sounds like a task only goes on with the one at `start`, as "I need it by Friday" does."""
        if at - start > REACH:
            return False
        return bool(apply_dense(self.weights["same_task"], _pairs(talk, reading, start, at + 1, None)[-1]) > 0)

    def predict(
        self, talk: Conversation, reading: Reading, start: int, end: int, owner: str | None
    ) -> dict[str, np.ndarray]:
        """For each role, the chance that each utterance after `start` and before `end` plays it for this task."""
        pairs = _pairs(talk, reading, start, end, owner)
        return {role: sigmoid(apply_dense(self.weights[role], pairs)) for role in _ROLES}


def _pairs(talk: Conversation, reading: Reading, start: int, end: int, owner: str | None) -> np.ndarray:
    """A row for each utterance after `start` and before `end`."""
    task, later = talk.utterances[start], talk.utterances[start + 1 : end]
    cues, roles = reading.cues[start:end], reading.roles[start:end]
    about, named = content_words(task.words), {name for _, name in task.named}
    rows, heard = [], {task.speaker}
    for each in later:
        content, names = content_words(each.words), {name for _, name in each.named}
        by_owner = owner is not None and each.speaker == owner
        people = [each.speaker == task.speaker, each.speaker in named, each.speaker not in heard, bool(names - named)]
        owning = [by_owner, by_owner and each.speaker != task.speaker, by_owner and each.speaker not in heard]
        sizes = [np.log1p(len(content - about)), min(len(content & about), 2), np.log1p(len(each.words))]
        rows.append([*people, *owning, owner in names, *sizes])
        heard.add(each.speaker)
    # The strongest sign of each kind from the task up to the utterance before.
    signs = np.column_stack([roles[:, [AGREEMENT, REFUSAL, TIMEFRAME, OWNER]], cues[:, _TIME].max(axis=1)])
    so_far = np.maximum.accumulate(signs)[:-1]
    moved_on = np.maximum.accumulate(np.append(0, roles[1:, TASK]))[:-1]
    distance = np.arange(1, len(later) + 1)
    first, second = cues[:, FIRST_PERSON].max(axis=1), cues[:, SECOND_PERSON].max(axis=1)
    unowned = max(cues[0, CUES["somebody"]], 1 - roles[0, OWNER])
    opening = np.tile([first[0], second[0], unowned, roles[0, DESCRIPTION]], (len(later), 1))
    columns = [np.reshape(rows, (-1, 11)), reading.logits[start + 1 : end], cues[1:], so_far, moved_on, opening]
    columns += [
        np.log(distance),
        distance == 1,
        cues[:-1, [CUES["asks_when"], CUES["question"]]],
        roles[:-1, TIMEFRAME],
    ]
    columns += [
        first[1:] * unowned,
        first[1:] * so_far[:, 1],
        signs[1:, -1] * (1 - so_far[:, -1]),
        first[0] * (distance == 1),
    ]
    return np.column_stack(columns)
