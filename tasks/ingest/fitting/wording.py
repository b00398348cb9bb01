"""A survey question's short name, and the side of its answers."""

import re
from typing import Literal

from ..tables.headers import QUESTION_NUMBER, SOMEONE

_SOMEONE = (
    rf"(?:{SOMEONE}|they|he/she|s/he|(?:this|each|the|your) "
    r"(?:team ?mate|(?:team |group )?member|person|student|peer|candidate|colleague)s?)(?:['’]s?)?"
)
_LEAD = re.compile(
    r"^(?:please|rate|score|assess|evaluate|describe|give|list|name|provide|any|what|how (?:well|much|often|would you)"
    r"|how|to what extent|on a scale (?:of|from) \d+ ?(?:-|to) ?\d+|is|are|was|does|did|do(?= you)|you(?: think)?"
    r"|should|could|can|has|one (?:thing|way)|that|the|their|his/her|a|an)\b[ ,]*",
    re.IGNORECASE,
)
_CRITERION = re.compile(r"\[([^\[\]]+)\]$| - ((?:(?! - )[^\d=])+)$")
_LONGEST = 48
_SIDES = {
    "positive": r"\b(keep|continue|strengths?|strong\w*|well|best|appreciate\w*|valuable|positives?|praise|tops?)\b",
    "negative": r"\b(start|stop|improv\w+|weak\w*|better|differently|change|negatives?|constructive|work on|tips?"
    r"|develop\w*|grow\w*)\b",
}
_PRIVATE = re.compile(
    r"confiden(tial|ce\b(?<=in confidence))|private|not (be )?(shared|shown|seen)|(to|for|tell|only) (the |your )?"
    r"(instructor|teacher|professor|lecturer|tutor|staff)|(instructor|teacher|professor|staff)( should know| only)",
    re.IGNORECASE,
)


def short_name(question: str) -> str:
    """ "Keep doing" for "What should this person keep doing?". Empty if the header is only a name."""
    text = " ".join(QUESTION_NUMBER.sub("", question.strip()).split("\n")[0].split())
    if criterion := _CRITERION.search(text):
        text = criterion[1] or criterion[2]
    text = re.sub(r"\([^()]*\)", " ", text)
    text = re.sub(rf"(?i)(?: (?:of|for|from|about|on|to|with))? ?(?<!\w){_SOMEONE}(?!\w)", " ", text)
    # Instructions follow the question, and a section's title may stand before it.
    name = next(filter(None, map(_without_lead, re.split(r"[?:]|\.(?: |$)", text))), "")
    name = re.sub(r" (from |on a scale of )?\d+ ?(-|to) ?\d+$", "", name)
    if len(name) > _LONGEST:
        name = re.sub(
            r"( (and|or|the|of|to|a|in|for|with|on))+$", "", name[: _LONGEST + 1].rpartition(" ")[0].rstrip(",")
        )
    return name[:1].upper() + name[1:] if re.search(r"[^\W\d]", name) else ""


def _without_lead(text: str) -> str:
    text = " ".join(text.split()).strip(" -,")
    while (shorter := _LEAD.sub("", text)) != text:
        text = shorter
    return text


def is_private(question: str) -> bool:
    """Whether raters were told that their answer is only for staff."""
    return bool(_PRIVATE.search(question))


def side_of(question: str) -> Literal["positive", "negative"] | None:
    positive, negative = (bool(re.search(pattern, question.casefold())) for pattern in _SIDES.values())
    return None if positive == negative else "positive" if positive else "negative"
