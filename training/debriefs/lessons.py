"""A marked talk as the reader learns from it: a tag for each word, and each mention with its answers."""

import random
from dataclasses import dataclass, field, replace

import numpy as np

from ...tasks.models.actions.labelled import ALL
from ...tasks.models.actions.talks import make_talk
from ...tasks.models.debriefs.mentions import DEADLINE, REPLIES, REPLY, Mention
from ...tasks.models.debriefs.script import Script, make_script
from .corpus import ACCEPTED, ASSIGNED, CANCELLED, DECLINED, REFERENT, WHEN, WORDING, Mark, MarkedTalk

_KINDS = "tdwi"
_REPLY_SIGNS = (ASSIGNED, ACCEPTED, DECLINED, CANCELLED)


@dataclass
class Answer:
    things: set[str] = field(default_factory=set)
    owners: set[str] = field(default_factory=set)
    is_best: bool = False


@dataclass
class Lesson:
    script: Script
    tags: np.ndarray
    deadlines: np.ndarray
    subjects: np.ndarray
    replies: np.ndarray
    answers: dict[Mention, Answer] = field(default_factory=dict)
    referents: dict[str, tuple[int, int]] = field(default_factory=dict)


def varied(talk: MarkedTalk, rng: random.Random) -> MarkedTalk:
    """As recorders vary a talk: only a part of it, or without speakers, or without punctuation."""
    if rng.random() < 0.2 and len(talk.rows) > 10:
        first = rng.randrange(len(talk.rows) * 3 // 4)
        stop = first + rng.choice([2, 5, 10, 20, 100])
        rows = [(turn - first, speaker, text) for turn, speaker, text in talk.rows[first:stop]]
        marks = [mark._replace(turn=mark.turn - first) for mark in talk.marks if first <= mark.turn < stop]
        talk = replace(talk, rows=rows, marks=marks)
    if rng.random() < 0.03:
        marks = [mark if mark.owner == ALL else mark._replace(owner=None) for mark in talk.marks]
        talk = replace(talk, rows=[(turn, None, text) for turn, _, text in talk.rows], marks=marks)
    return talk.as_captions() if rng.random() < 0.15 else talk


def make_lesson(talk: MarkedTalk) -> Lesson:
    script = make_script(make_talk(talk.name, talk.rows))
    words, passages = len(script.words), len(script.passages)
    deadlines, subjects = np.zeros((2, words), "f")
    lesson = Lesson(script, np.zeros(words, int), deadlines, subjects, np.zeros((passages, REPLIES + 1), "f"))
    for mark in talk.marks:
        if mention := _take(lesson, mark):
            answer = lesson.answers.setdefault(mention, Answer())
            answer.things.add(mark.thing)
            answer.owners |= {mark.owner} if mark.owner else set()
            answer.is_best |= mark.is_best
    lesson.answers = dict(sorted(lesson.answers.items()))
    return lesson


def _take(lesson: Lesson, mark: Mark) -> Mention | None:
    script = lesson.script
    parts = [at for at, passage in enumerate(script.passages) if passage.turn == mark.turn]
    if mark.sign in _REPLY_SIGNS:
        if not parts or mark.thing[0] not in "td":
            return None
        # In a long turn, the reply is where the thing is mentioned, or else at the start.
        spoken = [each.passage for each, answer in lesson.answers.items() if mark.thing in answer.things]
        at = next((at for at in reversed(spoken) if at in parts), parts[0])
        lesson.replies[at, [_REPLY_SIGNS.index(mark.sign), REPLIES]] = 1
        return Mention.of(script, REPLY, script.passages[at].first, script.passages[at].stop)
    inside = [
        at
        for part in parts
        for at in range(script.passages[part].first + 1, script.passages[part].stop)
        if mark.start < script.words[at].end <= mark.end
    ]
    if not inside:
        return None
    first, stop = inside[0], min(inside[-1] + 1, script.passages[script.passage_of[inside[0]]].stop)
    if mark.sign == REFERENT:
        lesson.referents[mark.thing], lesson.subjects[first:stop] = (first, stop), 1
    elif mark.sign == WHEN:
        lesson.deadlines[first:stop] = 1
        return Mention.of(script, DEADLINE, first, stop)
    elif mark.sign == WORDING:
        kind = _KINDS.index(mark.thing[0])
        lesson.tags[first], lesson.tags[first + 1 : stop] = 1 + 2 * kind, 2 + 2 * kind
        return Mention.of(script, kind, first, stop)
    return None
