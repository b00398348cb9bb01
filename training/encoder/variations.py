"""Varies the lessons from one pass to the next."""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from ...tasks.models.encoder.heads import QUESTIONS
from .lessons import UNKNOWN, Lesson

# A harmless sentence with no label for behaviours teaches little, so a pass has only some of them.
PLAIN_SHARE, TWO_POINTS_SHARE = 0.45, 0.06
_UNSAFE, _CONCERN = QUESTIONS.index("unsafe"), QUESTIONS.index("concern")
_JOINS = ("", "", "and", "but", ",", "also", ", but")
_HE = ("he", "he", "snc", "the candidate", "this guy", "")
_NEGATIONS = ("not", "never", "no")


def varied(lessons: Sequence[Lesson], rng: random.Random) -> Iterator[tuple[Lesson, int | None]]:
    """One pass, each with the index of the lesson that it means the same as.

    Some sentences are run into another, so that no other words learn to hide what is unsafe, or a second behaviour.
    """
    short = [lesson for lesson in lessons if 1 < lesson.text.count(" ") < 16]
    harmless = [lesson for lesson in short if lesson.answers[_UNSAFE] == 0]
    labelled = [lesson for lesson in harmless if lesson.behaviours is not None]
    lesser = [lesson for lesson in short if lesson.answers[_UNSAFE] == 1 and lesson.answers[_CONCERN] == 0]
    for index, lesson in enumerate(lessons):
        unsafe, concern = lesson.answers[_UNSAFE] == 1, lesson.answers[_CONCERN] == 1
        if not unsafe and lesson.behaviours is None and rng.random() > PLAIN_SHARE:
            continue
        yield lesson._replace(text=_reworded(lesson.text, rng)), index
        if rng.random() < (0.25 if unsafe else TWO_POINTS_SHARE):
            yield _joined(lesson, rng.choice(harmless if lesson.behaviours is None else labelled), rng), None
        if rng.random() < (0.4 if concern else 0.08 if unsafe else 0):
            yield _joined(lesson, rng.choice(lesser), rng), None


def _reworded(text: str, rng: random.Random) -> str:
    words = text.split()
    if words[0] == "he" and len(words) > 2:
        words[0] = rng.choice(_HE)
    if rng.random() < 0.2:
        words = [word for word in words if word != ","]
    if len(words) > 8 and rng.random() < 0.3 and words[at := rng.randrange(len(words))] not in _NEGATIONS:
        del words[at]
    return " ".join(filter(None, words))


def _joined(lesson: Lesson, other: Lesson, rng: random.Random) -> Lesson:
    first, second = rng.sample([lesson.text, other.text], 2)
    both = np.stack([lesson.answers, other.answers])
    answers = np.where(both.max(axis=0) == 1, 1, both.min(axis=0)).astype(np.float32)
    answers[[QUESTIONS.index(question) for question in ("praise", "dependent", "empty")]] = UNKNOWN
    answers[QUESTIONS.index("victim")] = lesson.answers[QUESTIONS.index("victim")]
    behaviours = None if lesson.behaviours is None or other.behaviours is None else lesson.behaviours | other.behaviours
    return Lesson(" ".join(f"{first} {rng.choice(_JOINS)} {second}".split()), answers, lesson.topic, behaviours)
