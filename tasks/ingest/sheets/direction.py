"""Which end of a ranking or a scale its wording says is best."""

import re
from itertools import pairwise
from typing import Literal, NamedTuple

End = Literal["low", "high"]

_AMOUNT = "(?:numbers?|points|scores?|values?|numerals?)"
_LINK = r"=|:|\b(?:is|are|being|means?|for|as|gets?|equals?|indicates?|represents?)\b"
# The first that fits holds: "highest number" is an end of the scale, and "highest" alone is praise.
_WORDS = {
    "high": rf"(?:high|larg|bigg|great)(?:er|est)? {_AMOUNT}|(?:more|most) points|higher|larger|bigger"
    r"|high(?= ?(?:=|is))|(?:[2-9]|[1-9]\d+)(?:st|nd|rd|th)?|two|three|four|five|six|seven|eight|nine|ten",
    "low": rf"(?:low|small)(?:er|est)? {_AMOUNT}|(?:fewer|fewest|least) points|lower|smaller|low(?= ?(?:=|is))"
    r"|[01](?:st)?|(?<!the )one|zero",
    "first": r"first|(?:start|begin)\w* (?:with|from|at)|(?:(?:at|on)(?: the)?|to the) top"
    r"(?=\W*$|\W+(?:of|and)\b|[,;.)])",
    "last": r"last|end\w* with|(?:(?:at|on)(?: the)?|to the) bottom",
    "bad": r"wors[et]|weak(?:er|est)?|bottom|low(?:est)?|least|less|poor(?:er|est)?|bad|never|disagree|none|not at all"
    r"|unsatisfactory|unacceptable|ineffective",
    "good": r"best|better|strong(?:er|est)?|top|high(?:est)?|most|greatest|good|excellent|outstanding|always|agree",
}
_WORD = re.compile("|".join(rf"\b(?P<{name}>{pattern})\b" for name, pattern in _WORDS.items()))
_RANGE = re.compile(r"\b(\d+) ?(?:-|–|to|through|\.\.) ?(\d+)\b(?! ?(?:=|\(?(?:best|worst)\)?\W*$))")
# Numbers that count something else.
_NO_END = re.compile(
    r"^\W*q?\d+[.:)]\s|\b(?:week|iteration|round|phase|sprint|project|question|part|squad|team|platoon|top|q|of) ?\d+\b"
    r"(?! ?(?:[(=–-]|to\b|is\b|being\b))|\b(?:your|the|all|other|last|first|these) (?:\d+|two|three|four|five) "
    r"(?!is|being)"
    r"|\b(?:no|each|every|only) one\b|\b(?:last|first) (?:name|week|month|time)s?\b|\bat least\b"
    r"|\b\d+ ?(?:=|is) ?(?:the )?(?:second|third|next)[ -]\w+"
)
# With these, "most" may be the worst.
_TURNS_ROUND = re.compile(
    r"\b(?:improvement|needs?|difficult|problems?|trouble\w*|laz\w+|late|missed|absen\w+|conflicts?|disruptive)\b"
)
_VAGUE = re.compile(
    r"\b(?:revers\w*|invers\w*|invert\w*|backwards?|ascending|descending|increasing|decreasing|opposite)\b"
)


class Direction(NamedTuple):
    best: End | None = None
    unclear: bool = False  # It speaks of an end, but which is best cannot be told.
    by_number: bool = False  # It says which number is best, and not whether the best comes first.


def read_direction(wording: str) -> Direction:
    text = _NO_END.sub(" ", " ".join(wording.casefold().split()))
    text = re.sub(r"\b(top|bottom) to the\b", r"\1 to", text)
    counts_down = any(int(one) > int(other) for one, other in _RANGE.findall(text))
    text = _RANGE.sub(" ", text)
    words = list(_WORD.finditer(text))
    pairs = _pair_up(text, words)
    votes = {(end in ("low", "first")) == (merit == "good") for end, merit in pairs}
    merits = [word.lastgroup for word in words if word.lastgroup in ("good", "bad")]
    if len(votes) > 1 or (merits and sounds_bad(text) and not re.search(r"\b(?:best|worst)\b", text)):
        return Direction(unclear=True)
    if votes:
        return Direction("low" if votes.pop() else "high", by_number=all(end in ("low", "high") for end, _ in pairs))
    ends = [word for word in words if word.lastgroup not in ("good", "bad")]
    explained = any(
        re.match(rf" ?(?:{_LINK})", text[end.end() :]) or text[: end.start()].endswith(("=", "= ")) for end in ends
    )
    if counts_down or explained or _VAGUE.search(text):
        return Direction(unclear=True)
    if sum(one != other for one, other in pairwise(merits)) == 1:
        return Direction("low" if merits[0] == "good" else "high")
    return Direction(unclear="bad" in merits or bool(merits and ends))


def merit_named(wording: str) -> str | None:
    """ "good" or "bad", if the wording has only words of that kind."""
    merits = {word.lastgroup for word in _WORD.finditer(wording.casefold())} & {"good", "bad"}
    return merits.pop() if len(merits) == 1 else None


def sounds_bad(wording: str) -> bool:
    """Whether more of what is asked about may be worse."""
    return bool(_TURNS_ROUND.search(wording.casefold()))


def _pair_up(text: str, words: list[re.Match[str]]) -> list[tuple[str, str]]:
    """Each end with the merit beside it. "1 = best" binds tighter than "worst (1", as in "best to worst (1 = best)"."""
    pairs, used = [], set()
    for tight in (True, False):
        for at, (one, other) in enumerate(pairwise(words)):
            merit, end = (one, other) if one.lastgroup in ("good", "bad") else (other, one)
            if merit.lastgroup not in ("good", "bad") or end.lastgroup in ("good", "bad") or used & {at, at + 1}:
                continue
            gap = text[one.end() : other.start()]
            if len(gap.split()) > 6 or re.search(r"[,;?.]|\b(?:and|not|but)\b|^\W*to\W*$", gap):
                continue
            if not tight or (re.search(_LINK.replace("|:", ""), gap) and not re.search(r"[()]", gap)):
                pairs.append((end.lastgroup, merit.lastgroup))
                used |= {at, at + 1}
    return pairs
