"""What every export of a talk is read into: pieces of speech, which are joined into turns."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from ....schemas import limits

CLOCK = r"(?:\d{1,3}:)?\d{1,3}:\d{1,2}(?:[.,]\d{1,7})?"
# A name, perhaps as "Last, First (Guest)". `is_name` tells it from the start of a sentence.
NAME = r"[^\W_][^:\t\n!?\"<>=]{0,79}?"
LABELLED = re.compile(rf"(?:>>|-)? ?(?P<speaker>{NAME}) ?:(?: +|$|(?=[^\W\d_]))(?P<text>.*)")
_PARTICLES = {"al", "bin", "da", "de", "del", "della", "den", "der", "di", "dos", "du", "el", "la", "le", "van", "von"}
_OPENERS = {"first", "second", "third", "one", "two", "three", "remember", "listen", "look", "okay", "so", "plan"}
_ASIDE = re.compile(r"\s*[(\[][^()\[\]]*[)\]]")
_ACCOUNT_NOTE = re.compile(r"\s*[(\[](guest|external|unverified|host|co-host|(he|she|they)/[\w/]+)[)\]]", re.IGNORECASE)
_NOBODY = re.compile(r"unknown( speaker)?|unidentified speaker", re.IGNORECASE)
# Without speakers, a turn ends at the end of a sentence, at a pause, or after this many pieces.
_PAUSE_SECONDS, _MOST_NAMELESS_PIECES = 1.5, 4


@dataclass
class Piece:
    """A cue, a paragraph or a turn. `row` is its line, cue or paragraph in the file."""

    row: int
    speaker: str | None
    texts: list[str]
    start_s: float | None = None
    end_s: float | None = None


@dataclass
class Speech:
    pieces: list[Piece] = field(default_factory=list)
    date: dt.date | None = None
    # How many cues could not be read.
    lost: int = 0


def seconds(clock: str) -> float:
    parts = clock.replace(",", ".").split(":")
    return round(sum(float(part) * 60**power for power, part in enumerate(reversed(parts))), 3)


def is_name(label: str) -> bool:
    """Whether each word is written as a name's are."""
    words = _ASIDE.sub("", label).replace(",", " ").split()
    plain = [word for word in words if word[0].islower() and word not in _PARTICLES and not word[1:2].isupper()]
    if plain or label.lower() in _OPENERS:
        return False
    return 0 < len(words) <= 7 and label.count(",") <= 2 and any(map(str.isalpha, label))


def speakers_among(labels: Iterable[str]) -> set[str]:
    """The labels that are speakers: names, and short ones that come again, as "jsmith" or "Ana's iPhone" would."""
    counts = Counter(labels)
    any_named = any(map(is_name, counts))
    return {
        label
        for label, count in counts.items()
        if is_name(label) or (len(label.split()) <= 3 and any(map(str.isalpha, label)) and (count > 1 or not any_named))
    }


def join_pieces(pieces: Iterable[Piece]) -> list[Piece]:
    """The turns: a speaker's pieces in a row are one."""
    turns: list[Piece] = []
    length = 0
    for piece in pieces:
        text = " ".join(" ".join(piece.texts).split())
        if not text:
            continue
        speaker = " ".join(_ACCOUNT_NOTE.sub("", piece.speaker or "").split())
        piece = Piece(
            piece.row, None if _NOBODY.fullmatch(speaker) else speaker or None, [text], piece.start_s, piece.end_s
        )
        length += len(text) + 1
        if turns and length <= limits.MAX_CELL_CHARACTERS and _goes_on(turns[-1], piece):
            turns[-1].texts.append(text)
            turns[-1].end_s = piece.end_s
        else:
            turns.append(piece)
            length = len(text)
    return turns


def _goes_on(turn: Piece, piece: Piece) -> bool:
    if turn.speaker or piece.speaker:
        return turn.speaker == piece.speaker
    close = turn.end_s is not None and piece.start_s is not None and piece.start_s - turn.end_s < _PAUSE_SECONDS
    return close and len(turn.texts) < _MOST_NAMELESS_PIECES and not turn.texts[-1].endswith((".", "?", "!"))
