"""Reads single sentences: their names, the rules, and the encoder's answers."""

import math
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from ....schemas.concerns import TOPICS
from ...models.encoder.heads import HEADS, KINDS, QUESTIONS
from ...models.encoder.plain import encoder_text, plain_text
from ...models.encoder.runner import shipped_encoder
from .names import mask_names
from .rules import kinds_by_rule

# In log-odds. Holding back costs one sentence of many, and a concern stops a form, so doubt is enough for the first.
HOLD_BACK, DOUBTFUL_CONCERN, CONCERN, EMPTY = -2.5, -2.5, 0.5, 0.0
# A missed warning of suicide costs more than any false alarm, so less is asked of it.
SELF_HARM_CONCERN, SELF_HARM_SHARE = -1.25, 0.25
# Abuse costs the whole remark, so a sentence that is only perhaps abusive is cut as sensitive.
ABUSE, SURE = -1.0, 1.0
_CONCERN_RULES = ("self_harm", "concern")
_NEVER_EVIDENCE = [HEADS.index(kind) for kind in KINDS if kind != "reveals_writer"]
_WINDOW = 40  # Words. A longer sentence is read in stretches that overlap by half.


class Reading(NamedTuple):
    kind: str  # As a remark's, or `doubtful` for what may be a concern.
    unsafe: float = -math.inf
    concern: float = -math.inf
    dependent: float = -math.inf
    praise: float = 0.0
    topic: str = "other"
    victim: bool = False
    also: str = "sensitive"  # The kind that a doubtful concern is held back as.
    stretches: tuple[str, ...] = ()  # As the encoder read it.
    only_tells_writer: bool = False  # Whether nothing is wrong with it, unless it reveals its writer.


def read_sentences(
    sentences: Sequence[str], own_names: Sequence[Sequence[str]], roster_names: Sequence[str]
) -> list[Reading]:
    masked = [(tuple(written), names_other) for written, names_other in mask_names(sentences, own_names, roster_names)]
    plain = {written: plain_text(written) for written in {written for written, _ in masked}}
    texts = list(set(plain.values()))
    stretches = [_stretches(encoder_text(text)) for text in texts]
    readings = {
        text: _reading(rows, rule)._replace(stretches=read, only_tells_writer=_only_tells_writer(rows, rule))
        for text, read, rows, rule in zip(texts, stretches, _scores(stretches), kinds_by_rule(texts), strict=True)
    }
    return [_with_names(readings[plain[written]], names_other) for written, names_other in masked]


def _scores(stretches: Sequence[Sequence[str]]) -> list[np.ndarray]:
    """For each text, a row for each of its stretches."""
    scores = shipped_encoder().scores(list(chain.from_iterable(stretches)))[:, : len(HEADS)]
    return np.split(scores, np.cumsum(list(map(len, stretches)))[:-1]) if stretches else []


def _stretches(text: str) -> tuple[str, ...]:
    words = text.split()
    starts = range(0, max(len(words) - _WINDOW // 2, 1), _WINDOW // 2) if len(words) > _WINDOW else [0]
    return tuple(" ".join(words[start : start + _WINDOW]) for start in starts) if words else ()


def _only_tells_writer(rows: np.ndarray, by_rule: str | None) -> bool:
    return by_rule in (None, "reveals_writer") and bool(rows[:, _NEVER_EVIDENCE].max(initial=-math.inf) < HOLD_BACK)


def _reading(rows: np.ndarray, by_rule: str | None) -> Reading:
    if not len(rows):
        return Reading("empty")
    worst = dict(zip(QUESTIONS, rows.max(axis=0).tolist(), strict=False))
    reason = max(KINDS[1:], key=worst.__getitem__)
    # One head for all that is unsafe and one for each kind make different mistakes, so both have a say.
    unsafe = (worst["unsafe"] + max(worst[reason], worst["concern"])) / 2
    praise = float(rows[:, HEADS.index("praise")].mean())
    reading = Reading("ordinary", unsafe, worst["concern"], worst["dependent"], praise)
    if by_rule in _CONCERN_RULES or worst["concern"] > DOUBTFUL_CONCERN:
        reading = _as_concern(reading, rows[rows[:, HEADS.index("concern")].argmax()], by_rule)
    if reading.kind == "doubtful" and (by_rule in KINDS or worst[reason] > 0):
        return reading._replace(also=by_rule if by_rule in KINDS else reason)
    if reading.kind == "ordinary" and by_rule in KINDS:
        return reading._replace(kind="abusive" if reason == "abusive" and unsafe > SURE else by_rule, unsafe=math.inf)
    if reading.kind == "ordinary" and unsafe > HOLD_BACK:
        return reading._replace(kind="sensitive" if reason == "abusive" and unsafe < ABUSE else reason)
    if reading.kind == "ordinary" and (by_rule == "empty" or rows[:, HEADS.index("empty")].min() > EMPTY):
        return reading._replace(kind="empty", praise=0.0)
    return reading


def _as_concern(reading: Reading, scores: np.ndarray, by_rule: str | None) -> Reading:
    shares = dict(zip(TOPICS, softmax(scores[len(QUESTIONS) :]).tolist(), strict=True))
    self_harm = by_rule == "self_harm" or shares["self_harm"] > SELF_HARM_SHARE
    topic = "self_harm" if self_harm else max(shares, key=shares.__getitem__)
    likely = by_rule in _CONCERN_RULES or reading.concern > (SELF_HARM_CONCERN if self_harm else CONCERN)
    victim = not self_harm and bool(scores[HEADS.index("victim")] > 0)
    return reading._replace(kind="concern" if likely else "doubtful", topic=topic, victim=victim)


def _with_names(reading: Reading, names_other: bool) -> Reading:
    """A name is surer than the encoder's doubts."""
    reading = reading._replace(only_tells_writer=False) if names_other else reading
    if names_other and reading.kind == "doubtful":
        return reading._replace(also="names_other")
    is_graver = reading.kind == "concern" or (reading.kind != "sensitive" and reading.unsafe > SURE)
    return reading._replace(kind="names_other") if names_other and not is_graver else reading
