"""Times that are said near a task and are not its deadline: "good work today", "I rang them this morning"."""

import re

from ...models.actions.words import content_words, plain_words, word_class

_AROUND = 6  # Words. Captions have no punctuation to end a clause.
_FEW = 3
_CLAUSE_END = re.compile(r"[.,?!;:—](?!\d)")
_COURTESY = re.compile(
    r"\b(?:(?:good|great|nice|solid|strong|well) (?:work|job|effort|done|talk|stuff|session|luck)(?: out there| all)?"
    r"|thank(?:s| you)(?: all| everyone)? for(?: \w+){0,3}|see (?:you(?: all| guys)?|everyone|everybody)(?: back)?"
    r"|that is (?:all|it|enough)(?: i have)?(?: for)?|(?:we are|you are) done for|have a (?:good|great|nice)"
    r"|enjoy(?: the| your)?)(?: on| at)?$"
)
_AHEAD = re.compile(
    r"\b(?:by|before|until|till|later|earliest|due|deadline|will|shall|can|could|would|should|must|needs?|wants?|let us"
    r"|(?:have|has|got|going) to|gets?|give|make|say|said|instead|moved?|pushe?d?)\b"
)
_GONE = frozenset({"was", "were", "did", "had", "yesterday", "ago"})
_THE_TASK = frozenset({"it", "them", "that", "those", "mine", "yours", "do", "then", "fine", "works"})


def is_aside(before: str, time: str, after: str) -> bool:
    """A courtesy, or an account of what has happened."""
    leading, trailing = _clause(before, after)
    if _COURTESY.search(" ".join(leading)):
        return True
    clause = leading + plain_words(time) + trailing
    is_gone = bool(_GONE & {*clause}) or "<past>" in map(word_class, leading + trailing)
    return is_gone and not _AHEAD.search(" ".join(clause))


def could_move_a_deadline(before: str, time: str, after: str, topic: set[str]) -> bool:
    """It stands alone, looks ahead or speaks of the task, as "down to thirty tonight" does not."""
    leading, trailing = _clause(before, after)
    rest = leading + trailing
    looks_ahead = _AHEAD.search(" ".join(leading + plain_words(time) + trailing))
    return len(rest) < _FEW or bool(looks_ahead or _THE_TASK & {*rest} or topic & content_words(rest))


def _clause(before: str, after: str) -> tuple[list[str], list[str]]:
    """Its words to each side of the time."""
    return plain_words(_CLAUSE_END.split(before)[-1])[-_AROUND:], plain_words(_CLAUSE_END.split(after)[0])[:_AROUND]
