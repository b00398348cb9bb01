"""Answers on a scale, as people and survey tools write them."""

import re

from ....schemas.questions import Question
from ...text.folding import fold_text
from .values import UNKNOWN, says_nothing

# "4", "4,5", "4/5", "4 - Good", "Good (4)".
_NUMBER = r"(-?\d{1,6}(?:[.,]\d{1,6})?)"
_SCORE = re.compile(rf"{_NUMBER} ?(?:%|(?:/|of|out of) ?(\d+)|[-–:=.()]* ?[^\W\d_][^\d]*)?|[^\d]+\({_NUMBER}\)")


def number_in(typed: str) -> float | None:
    return _number_and_top(typed)[0]


def read_score(typed: str, question: Question) -> str | None:
    """The score in digits; UNKNOWN if it is not on the scale."""
    labels = [fold_text(label) for label in question.labels]
    words = fold_text(re.sub(r"^\W*\d+\W+|\(\d+\)$", "", typed))
    for spelling in (fold_text(typed), words):
        if spelling in labels:
            return str(labels.index(spelling) + 1)
    if says_nothing(typed):
        return None
    score, top = _number_and_top(typed)
    # A survey numbers its worded choices in any order, so their numbers say nothing.
    if labels or score is None:
        return UNKNOWN
    return (
        str(score) if question.low <= score <= question.high and int(top or question.high) == question.high else UNKNOWN
    )


def _number_and_top(typed: str) -> tuple[float | None, str | None]:
    """The top is the 5 of "4/5"."""
    found = _SCORE.fullmatch(" ".join(typed.split()))
    return (float((found[1] or found[3]).replace(",", ".")), found[2]) if found else (None, None)
