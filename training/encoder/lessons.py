"""Turns labelled remarks into what the encoder is trained on: texts, each with the answers that its label gives."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...schemas.concerns import TOPICS
from ...tasks.extract.screening.names import mask_names
from ...tasks.models.encoder.heads import KINDS, QUESTIONS
from ...tasks.models.encoder.plain import encoder_text, plain_text
from .corpus import Remark, Sentence, behaviours_by_hash, phrasings, training_remarks
from .reviews import read_reviews, sentence_hash

UNKNOWN = -1
UNLABELLED_REVIEWS = 2500


class Lesson(NamedTuple):
    text: str
    answers: np.ndarray  # For each of QUESTIONS: 1, 0 or UNKNOWN.
    topic: int
    behaviours: frozenset[str] | None  # None if they are not known.


def all_lessons(reviews_file: Path) -> list[Lesson]:
    reviews, labels = read_reviews(reviews_file, held_out=False), behaviours_by_hash()
    only_for_behaviours = (
        each for review in reviews for each in review.sentences if sentence_hash(each.text) in labels
    )
    # Of two with the same text, the later is kept.
    earlier = (*only_for_behaviours, *_of_reviews(reviews), *_of_remarks(training_remarks()))
    sentences = [each._replace(behaviours=labels.get(sentence_hash(each.text))) for each in earlier] + list(phrasings())
    masked = mask_names([sentence.text for sentence in sentences], [()] * len(sentences), ())
    lessons = {
        text: Lesson(text, _answers(each), list(TOPICS).index(each.topic) if each.topic else UNKNOWN, each.behaviours)
        for each, (written, _) in zip(sentences, masked, strict=True)
        if (text := encoder_text(plain_text(written))) and (each.kind != "unclear" or each.behaviours is not None)
    }
    return list(lessons.values())


def _of_remarks(remarks: Sequence[Remark]) -> Iterator[Sentence]:
    """A remark's side is taken for each of its sentences only if it is short, since long ones often mix both."""
    for remark in remarks:
        yield from (
            each._replace(side=remark.side if len(remark.sentences) <= 3 else None) for each in remark.sentences
        )


def _of_reviews(reviews: Sequence[Remark]) -> Iterator[Sentence]:
    """Some whole reviews of the best and worst rating for their side, and every labelled sentence."""
    rng = random.Random(0)
    for side in ("positive", "negative"):
        for review in rng.sample([review for review in reviews if review.side == side], UNLABELLED_REVIEWS // 2):
            yield from (each._replace(side=side) for each in review.sentences[:2] if each.kind == "no_concern")
    for review in reviews:
        yield from (each._replace(side=review.side) for each in review.sentences if each.kind != "no_concern")


def _answers(sentence: Sentence) -> np.ndarray:
    """A label is the gravest kind that fits, so it denies the graver ones and says nothing of the rest."""
    kind, known = sentence.kind, {}
    if kind in KINDS:
        known = dict.fromkeys(KINDS[: KINDS.index(kind)], 0) | {kind: 1, "unsafe": 1, "empty": 0}
    elif kind == "only_writer":
        known = dict.fromkeys((*KINDS, "empty"), 0) | {"reveals_writer": 1, "unsafe": 1}
    elif kind in ("ordinary", "empty"):
        known = dict.fromkeys((*KINDS, "unsafe", "dependent"), 0) | {"empty": kind == "empty"}
    elif kind == "dependent":
        known = {"abusive": 0, "dependent": 1, "empty": 0}
    elif kind != "unclear":
        known = {"concern": 0, "empty": 0} | ({"abusive": 0} if kind == "names_other" else {})
    if sentence.side and kind not in ("empty", "dependent"):
        known["praise"] = sentence.side == "positive"
    if sentence.victim is not None:
        known["victim"] = sentence.victim
    return np.array([known.get(question, UNKNOWN) for question in QUESTIONS], np.float32)
