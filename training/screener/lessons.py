"""Turns labelled remarks into what the encoder is trained on: texts, each with the answers that its label gives."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...schemas.concerns import TOPICS
from ...tasks.extract.screening.names import mask_names
from ...tasks.models.screener.heads import KINDS, QUESTIONS
from ...tasks.models.screener.plain import encoder_text, plain_text
from .corpus import Remark, Sentence

UNKNOWN = -1
UNLABELLED_REVIEWS = 2500
_UNSAFE, _CONCERN = QUESTIONS.index("unsafe"), QUESTIONS.index("concern")
_JOINS = ("", "", "and", "but", ",", "also", ", but")
_HE = ("he", "he", "snc", "the candidate", "this guy")


class Lesson(NamedTuple):
    text: str
    answers: np.ndarray  # For each of QUESTIONS: 1, 0 or UNKNOWN.
    topic: int


def lessons_of(remarks: Sequence[Remark]) -> list[Lesson]:
    """A remark's side is taken for each of its sentences only if it is short, since long ones often mix both."""
    sentences = [
        sentence._replace(side=remark.side if len(remark.sentences) <= 3 else None)
        for remark in remarks
        for sentence in remark.sentences
    ]
    return _lessons([sentence for sentence in sentences if sentence.kind != "unclear"])


def review_lessons(reviews: Sequence[Remark]) -> list[Lesson]:
    """Every labelled sentence, and some whole reviews of the best and worst rating for their side."""
    labelled = [
        sentence._replace(side=review.side)
        for review in reviews
        for sentence in review.sentences
        if sentence.kind not in ("no_concern", "unclear")
    ]
    rng, sided = random.Random(0), []
    for side in ("positive", "negative"):
        chosen = rng.sample([review for review in reviews if review.side == side], UNLABELLED_REVIEWS // 2)
        sided += [sentence._replace(side=side) for review in chosen for sentence in review.sentences[:2]]
    return _lessons(labelled + [sentence for sentence in sided if sentence.kind == "no_concern"])


def varied(lessons: Sequence[Lesson], rng: random.Random) -> Iterator[Lesson]:
    """One pass's text. Some sentences are run into another, so that no other words learn to hide what is unsafe."""
    short = [lesson for lesson in lessons if 1 < lesson.text.count(" ") < 16]
    harmless = [lesson for lesson in short if lesson.answers[_UNSAFE] == 0]
    lesser = [lesson for lesson in short if lesson.answers[_UNSAFE] == 1 and lesson.answers[_CONCERN] == 0]
    for lesson in lessons:
        yield lesson._replace(text=_reworded(lesson.text, rng))
        if rng.random() < {1: 0.25, 0: 0.05}.get(int(lesson.answers[_UNSAFE]), 0):
            yield _joined(lesson, rng.choice(harmless), rng)
        if rng.random() < (0.4 if lesson.answers[_CONCERN] == 1 else 0.08 if lesson.answers[_UNSAFE] == 1 else 0):
            yield _joined(lesson, rng.choice(lesser), rng)


def _reworded(text: str, rng: random.Random) -> str:
    words = text.split()
    if words[:1] == ["he"]:
        words[0] = rng.choice(_HE)
    if rng.random() < 0.2:
        words = [word for word in words if word != ","]
    if len(words) > 8 and rng.random() < 0.3:
        del words[rng.randrange(len(words))]
    return " ".join(words)


def _joined(lesson: Lesson, other: Lesson, rng: random.Random) -> Lesson:
    first, second = rng.sample([lesson.text, other.text], 2)
    both = np.stack([lesson.answers, other.answers])
    answers = np.where(both.max(axis=0) == 1, 1, both.min(axis=0)).astype(np.float32)
    answers[[QUESTIONS.index(question) for question in ("praise", "dependent", "empty")]] = UNKNOWN
    answers[QUESTIONS.index("victim")] = lesson.answers[QUESTIONS.index("victim")]
    return Lesson(" ".join(f"{first} {rng.choice(_JOINS)} {second}".split()), answers, lesson.topic)


def _lessons(sentences: Sequence[Sentence]) -> list[Lesson]:
    masked = mask_names([sentence.text for sentence in sentences], [()] * len(sentences), ())
    lessons = {
        text: Lesson(text, _answers(sentence), list(TOPICS).index(sentence.topic) if sentence.topic else UNKNOWN)
        for sentence, (written, _) in zip(sentences, masked, strict=True)
        if (text := encoder_text(plain_text(written)))
    }
    return list(lessons.values())


def _answers(sentence: Sentence) -> np.ndarray:
    """A label is the gravest kind that fits, so it denies the graver ones and says nothing of the rest."""
    kind, known = sentence.kind, {}
    if kind in KINDS:
        known = dict.fromkeys(KINDS[: KINDS.index(kind)], 0) | {kind: 1, "unsafe": 1, "empty": 0}
    elif kind in ("ordinary", "empty"):
        known = dict.fromkeys((*KINDS, "unsafe", "dependent"), 0) | {"empty": kind == "empty"}
    elif kind == "dependent":
        known = {"abusive": 0, "dependent": 1, "empty": 0}
    else:
        known = {"concern": 0, "empty": 0} | ({"abusive": 0} if kind == "names_other" else {})
    if sentence.side and kind not in ("empty", "dependent"):
        known["praise"] = sentence.side == "positive"
    if sentence.victim is not None:
        known["victim"] = sentence.victim
    return np.array([known.get(question, UNKNOWN) for question in QUESTIONS], np.float32)
