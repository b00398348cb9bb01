"""A stored problem in a school's words.

It is reworded when shown, since its id, which staff may have acknowledged, is made from its cause. A cause may hold
names, so only the phrases that are known to be ours are touched.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any

from ...schemas.school_words import Words
from ..validate.wording import WORDING

# Of the problems that are put together around names.
_AROUND_NAMES = (
    " alone in squad ",
    " are outside the squad, and ",
    " is the only one in squad ",
    " with another name, squad or status",
    ", as the squad is closed.",
    "`peerbrief reopen` for the squad",
    "No one candidate on a roster",
    "To match a candidate, ",
    "Put the candidates' names in the headers",
)
_WITHOUT_MARKS = {"the marks and remarks count": "the other answers count", "raters' marks": "raters' scores"}


def in_school_words(problem: Mapping[str, Any], words: Words) -> dict[str, Any]:
    texts = {name: problem[name] for name in ("cause", "remedy")}
    for ours, theirs in _changes(words).items():
        texts = {name: text.replace(ours, theirs) for name, text in texts.items()}
    return {**problem, **texts}


@cache
def _changes(words: Words) -> dict[str, str]:
    phrases = [*(text for wording in WORDING.values() for text in (wording.cause, wording.remedy)), *_AROUND_NAMES]
    changes = {phrase: words(phrase) for phrase in phrases if words(phrase) != phrase}
    return changes if "mark" in words.kinds else changes | _WITHOUT_MARKS
