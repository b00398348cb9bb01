"""Reads a talk, and gives a thread for each task or point in it: its mentions, and what each of them does."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import numpy as np

from ..actions.labelled import ALL
from ..encoder.graph import Graph
from ..sigmoid import sigmoid, softmax
from .mentions import (
    REPLIES,
    REPLY,
    TASK,
    WORDINGS,
    Mention,
    asked_by_name,
    earlier_mentions,
    people_nearby,
    words_nearby,
)
from .network import Mentions, Network, Talk
from .script import NOBODY, Script
from .spans import find_mentions

FOLDER = Path(__file__).parent
ENCODER_FILE, LAYERS_FILE = "weights.onnx", "weights.npz"
_LONGEST_REFERENT, _PER_PASSAGE_BACK, _LIKELY_REFERENT = 8, 1.5, 0.6
_FAR_BACK = 8  # Passages.
# Odds for a thread that shares a word with the mention; that shares none and is far back; that shares none but is near.
_FOR_WORDING, _FOR_REMARK = (20, 0.001, 0.3), (7, 0.001, 1)
_SAID_AGAIN = 2000  # For a thread that has all the words of a task.


@dataclass(frozen=True)
class Referent:
    """The words that a wording's "it" or "them" stands for."""

    first: int
    stop: int
    chance: float


@dataclass(frozen=True)
class Step:
    """A mention in its thread. `owners` has the chance that it puts the task on each; `does` is by kind of reply."""

    mention: Mention
    belongs: float
    clarity: float
    owners: dict[str, float]
    does: np.ndarray
    referent: Referent | None


@dataclass
class Thread:
    """`topic` has the stems of its wordings."""

    kind: int | None = None
    steps: list[Step] = field(default_factory=list)
    topic: set[str] = field(default_factory=set)


class DebriefReader:
    def __init__(self, folder: Path = FOLDER) -> None:
        self._encoder = Graph(folder / ENCODER_FILE)
        with np.load(folder / LAYERS_FILE) as layers:
            self._network = Network({name: array.astype(np.float32) for name, array in layers.items()})

    def read(self, script: Script) -> list[Thread]:
        if not script.passages:
            return []
        talk = self._network.read_talk(script, self._word_states(script))
        said = find_mentions(script, talk)
        return self._follow(script, talk, said) if said else []

    def _word_states(self, script: Script) -> np.ndarray:
        ids, firsts = zip(*map(script.tokens, script.passages), strict=True)
        return np.concatenate([states[places] for states, places in zip(self._encoder.run(ids), firsts, strict=True)])

    def _follow(self, script: Script, talk: Talk, said: list[Mention]) -> list[Thread]:
        mentions = self._network.read_mentions(talk, said)
        threads: list[Thread] = []
        thread_of: list[int] = []
        for at, (mention, earlier) in enumerate(zip(said, earlier_mentions(script, said), strict=True)):
            chances = softmax(self._network.antecedent(mentions, at, earlier)).tolist()
            joins: dict[int, float] = defaultdict(float, {len(threads): chances[-1]})
            for other, chance in zip(earlier.places.tolist(), chances, strict=False):
                if mention.kind not in WORDINGS or threads[thread_of[other]].kind in (None, mention.kind):
                    joins[thread_of[other]] += chance
            step = self._step(script, talk, mentions, at, mention)
            topic = _topic(script, step)
            for number in joins.keys() - {len(threads)}:
                joins[number] *= _fit(threads[number], mention, topic)
            thread_of.append(chosen := max(joins, key=joins.__getitem__))
            if chosen == len(threads):
                threads.append(Thread())
            threads[chosen].steps.append(replace(step, belongs=joins[chosen] / sum(joins.values())))
            if mention.kind in WORDINGS:
                threads[chosen].kind = mention.kind
                threads[chosen].topic |= topic
        return [thread for thread in threads if thread.kind is not None]

    def _step(self, script: Script, talk: Talk, mentions: Mentions, at: int, mention: Mention) -> Step:
        vector, owners = mentions.vectors[at], defaultdict(float)
        if mention.kind == TASK and (asked := asked_by_name(script, mention)) != NOBODY:
            owners[script.speakers[asked]] = 1
        elif mention.kind in (TASK, REPLY):
            people = people_nearby(script, mention)
            options = [*(script.speakers[person] for person in script.people[people.places]), ALL]
            for owner, chance in zip(
                options, softmax(self._network.owner(talk, vector, people)).tolist(), strict=False
            ):
                owners[owner] += chance
        does = sigmoid(talk.replies[mention.passage, :REPLIES]) * (mention.kind == REPLY)
        referent = self._referent(script, talk, vector, mention) if mention.kind in WORDINGS else None
        return Step(mention, 1, float(mentions.clarity[at]), dict(owners), does, referent)

    def _referent(self, script: Script, talk: Talk, vector: np.ndarray, mention: Mention) -> Referent | None:
        words = words_nearby(script, mention)
        # What comes after a wording is seldom what it means.
        allowed = np.append(words.places < mention.first, True)
        places = words.places[allowed[:-1]]
        if not len(places):
            return None
        scores = self._network.referent(talk, vector, words)[allowed]
        scores[:-1] -= _PER_PASSAGE_BACK * (mention.passage - script.passage_of[places])[:, None]
        firsts, lasts = softmax(scores.T)[:, :-1]
        # Which of two phrases is meant matters more than where each begins, so the last word leads.
        last = places[lasts.argmax()]
        within = (script.passage_of[places] == script.passage_of[last]) & (places <= last)
        within &= places > last - _LONGEST_REFERENT
        return Referent(int(places[(firsts * within).argmax()]), int(last) + 1, float(lasts[within].sum()))


def _topic(script: Script, step: Step) -> set[str]:
    mention, meant = step.mention, step.referent
    if mention.kind not in WORDINGS:
        passage = script.passages[mention.passage]
        return script.subjects(passage.first, passage.stop)
    referred = script.subjects(meant.first, meant.stop) if meant and meant.chance > _LIKELY_REFERENT else set()
    return script.subjects(mention.first, mention.stop) | referred


def _fit(thread: Thread, mention: Mention, topic: set[str]) -> float:
    """The layers too readily go on with the last thread. Going back to one takes a word that names it."""
    named, far_back, other_topic = _FOR_WORDING if mention.kind in WORDINGS else _FOR_REMARK
    if mention.kind == TASK and topic and topic <= thread.topic:
        return _SAID_AGAIN
    if topic & thread.topic:
        return named
    if mention.passage - thread.steps[-1].mention.passage > _FAR_BACK:
        return far_back
    return other_topic if topic and thread.topic else 1


@cache
def shipped_reader() -> DebriefReader:
    return DebriefReader()
