"""Who a task falls to: a learnt choice among the speakers, everyone and nobody."""

from collections.abc import Container, Sequence
from typing import Self

import numpy as np

from .cues import CUES, FIRST_PERSON, SECOND_PERSON
from .detector import AGREEMENT, OWNER, REFUSAL, Reading
from .labelled import ALL, LabelledTalk
from .links import passage_ends
from .talks import Conversation, Utterance
from .words import VERBS

_OBJECT_MARKERS = frozenset({"to", "with", "for", "from", "of", "about", "than", "help", "let", "by"}) | VERBS
_WORDING = [
    CUES[name]
    for name in (
        "promise",
        "offer",
        "imperative",
        "everyone",
        "all_must",
        "somebody",
        "third_party",
        "need",
        "you",
        "i",
    )
]
_ACCEPTING = [CUES["claim"], CUES["assent"]]
_NEARBY = 30


class OwnerResolver:
    """A conditional logit: each choice is scored on its evidence, and the best wins."""

    def __init__(self, weights: dict[str, np.ndarray] | None = None) -> None:
        self.weights = weights or {}

    def fit(self, talks: Sequence[LabelledTalk], readings: Sequence[Reading]) -> Self:
        from scipy.optimize import minimize

        tables, answers = [], []
        for labelled, reading in zip(talks, readings, strict=True):
            talk = labelled.talk
            owners = {start: item.owner for start, item in labelled.items_by_place().items()}
            starts = sorted(owners)
            for start, end in zip(starts, passage_ends(starts, len(talk.utterances)), strict=True):
                choices, table = _evidence(talk, reading, start, end, owners)
                if owners[start] in choices:
                    tables.append(table)
                    answers.append(table[choices.index(owners[start])])
        rows, chosen = np.vstack(tables), np.sum(answers, axis=0)
        item_of_row = np.repeat(np.arange(len(tables)), [len(table) for table in tables])

        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            odds = np.exp(rows @ weights)
            totals = np.bincount(item_of_row, odds)
            value = np.log(totals).sum() - chosen @ weights + 0.5 * weights @ weights
            return value, (odds / totals[item_of_row]) @ rows - chosen + weights

        self.weights["choice"] = minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B").x
        return self

    def predict(
        self, talk: Conversation, reading: Reading, start: int, end: int, tasks: Container[int] = ()
    ) -> str | None:
        """The owner of the task described at `start` and discussed until `end`. Other `tasks` are no replies to it."""
        choices, table = _evidence(talk, reading, start, end, tasks)
        return choices[int(np.argmax(table @ self.weights["choice"]))]


def _addressed(utterance: Utterance) -> set[str]:
    """Those named other than as an object: Kim, but not Lee, in "Kim, give it to Lee"."""
    words = ["", *utterance.words, "", ""]
    return {
        person
        for at, person in utterance.named
        if person != utterance.speaker
        and (words[at] not in _OBJECT_MARKERS or words[at + 2] in ("will", "can", "you") or words[at] == "have")
    }


def _evidence(
    talk: Conversation, reading: Reading, start: int, end: int, tasks: Container[int]
) -> tuple[list[str | None], np.ndarray]:
    """The choices, and a row of evidence for each."""
    around = talk.utterances[max(0, start - _NEARBY) : end + _NEARBY]
    speaking = [each.speaker for each in around if each.speaker]
    people = list(dict.fromkeys(speaking + [name for each in around for _, name in each.named]))
    cue, is_addressed = reading.cues[start], bool(_addressed(talk.utterances[start]))
    first, second = cue[FIRST_PERSON].max(), cue[SECOND_PERSON].max()
    wording = [1, first, second * (1 - first), is_addressed, reading.roles[start, OWNER], len(talk.speakers) == 2]
    # A person's standing counts according to how the task is put: the speaker's, if it is put with "I'll".
    crossed = _standing(talk, start, people)[:, :, None] * np.array([*wording, *cue[_WORDING]], float)
    replies = _replies(talk, reading, start, [at for at in range(start + 1, end) if at not in tasks], people)
    unassigned = (1 - first) * (not is_addressed)
    return [*people, ALL, None], np.hstack([crossed.reshape(len(replies), -1), 2 * replies, 2 * replies * unassigned])


def _standing(talk: Conversation, start: int, people: list[str]) -> np.ndarray:
    """Where each choice stands in the conversation when the task is spoken."""
    task = talk.utterances[start]
    before, after = talk.utterances[max(0, start - 6) : start][::-1], talk.utterances[start : start + 4]
    groups = [
        {task.speaker},
        _addressed(task),
        {name for _, name in task.named},
        [each.speaker for each in before if each.speaker != task.speaker][:1],
        [each.speaker for each in after if each.speaker != task.speaker][:1],
        next((names for each in before if each.speaker == task.speaker and (names := _addressed(each))), set()),
        set(people) - {task.speaker} if len(talk.speakers) == 2 else set(),
    ]
    standing = np.zeros((len(people) + 2, len(groups) + 2))
    for row, person in enumerate(people):
        standing[row, :-2] = [person in group for group in groups]
    standing[-2:, -2:] = np.eye(2)
    return standing


def _replies(talk: Conversation, reading: Reading, start: int, places: list[int], people: list[str]) -> np.ndarray:
    """The strongest sign of each kind that the replies give for or against each choice."""
    task, everyone, refused = talk.utterances[start], len(people), 0.0
    asked = _addressed(task)
    signs = np.zeros((len(people) + 2, 11))

    def note(row: int, column: int, *strengths: float) -> None:
        cells = signs[row, column : column + len(strengths)]
        np.maximum(cells, strengths, out=cells)

    for count, at in enumerate(places):
        reply, cue = talk.utterances[at], reading.cues[at]
        owns, agrees, refuses = reading.roles[at, [OWNER, AGREEMENT, REFUSAL]]
        refuses, answers = max(refuses, cue[CUES["refusal"]]), reply.speaker != task.speaker
        # What follows a refusal settles the matter, however late it comes.
        fade = 0.9 ** (count * (1 - refused))
        if reply.speaker:
            accepts = [agrees * answers, owns * cue[CUES["i"]], cue[FIRST_PERSON].max(), *cue[_ACCEPTING], refuses]
            note(people.index(reply.speaker), 0, *(fade * np.array(accepts)))
        for person in _addressed(reply):
            note(people.index(person), 6, fade * owns, fade * cue[SECOND_PERSON].max())
        for person in ({reply.speaker} if answers else _addressed(reply)) - asked:
            if person:
                note(people.index(person), 8, max(refused, bool(asked) / 2) * owns)
        note(everyone, 9, fade * cue[CUES["everyone"]])
        if answers and count < 3:
            refused = max(refused, refuses)
    # A second person agreeing suggests that all were asked.
    note(everyone, 10, np.sort(signs[:, 0])[-2])
    return signs
