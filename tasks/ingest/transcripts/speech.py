"""What every export of a talk is read into: pieces of speech, which are joined into turns."""

import datetime as dt
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise

from ....schemas import limits
from .directions import without_directions
from .labels import plain_speakers

# Without speakers, a turn ends at the end of a sentence, at a pause, or after this many pieces or single words.
_PAUSE_SECONDS, _MOST_NAMELESS_PIECES, _MOST_SINGLE_WORDS = 1.5, 4, 40
# whisper.cpp may cut a segment before a comma, or inside "that's".
_END_OF_A_WORD = re.compile(r"[,.?!](?: |$)|'(?:s|t|d|m|ll|re|ve)\b")
# What whisper.cpp's tinydiarize puts after a speaker's last words.
SPEAKER_TURN = "[SPEAKER_TURN]"


@dataclass
class Piece:
    """A cue, a paragraph or a turn. `row` is its line, cue or paragraph in the file."""

    row: int
    speaker: str | None
    texts: list[str]
    start_s: float | None = None
    end_s: float | None = None
    # Whether the file marks a speaker here, by name or with ">>", rather than letting the last one go on.
    marked: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.texts)


@dataclass
class Speech:
    pieces: list[Piece] = field(default_factory=list)
    date: dt.date | None = None
    # How many cues could not be read.
    lost: int = 0


def ends_sentence(text: str) -> bool:
    return text.rstrip("\"”’' ").endswith((".", "?", "!", "…"))


def without_pause(end_s: float | None, start_s: float | None) -> bool:
    return end_s is not None and start_s is not None and start_s - end_s < _PAUSE_SECONDS


def take_turns(pieces: list[Piece]) -> bool:
    """Whether someone speaks again after another has, and not just once in a long list of labels."""
    spelling = plain_speakers(piece.speaker for piece in pieces)
    speakers = [spelling[piece.speaker] or piece.speaker for piece in pieces if piece.speaker]
    turns = Counter([*speakers[:1], *(now for before, now in pairwise(speakers) if now != before)])
    return 3 * sum(count for count in turns.values() if count > 1) >= turns.total() > 0


def join_pieces(pieces: list[Piece]) -> list[Piece]:
    """The turns: a speaker's pieces in a row are one."""
    turns: list[Piece] = []
    length, handed_over, spelling = 0, False, plain_speakers(piece.speaker for piece in pieces)
    for piece in pieces:
        marked, handed_over = piece.marked or handed_over, SPEAKER_TURN in piece.text
        text = " ".join(" ".join(map(without_directions, piece.texts)).replace(SPEAKER_TURN, "").split())
        if not text:
            continue
        piece = replace(piece, speaker=spelling[piece.speaker], texts=[text], marked=marked)
        length += len(text) + 1
        if turns and length <= limits.MAX_CELL_CHARACTERS and _goes_on(turns[-1], piece):
            texts = turns[-1].texts
            texts.append(texts.pop() + text if _END_OF_A_WORD.match(text) else text)
            turns[-1].end_s = piece.end_s
        else:
            turns.append(piece)
            length = len(text)
    return turns


def _goes_on(turn: Piece, piece: Piece) -> bool:
    if turn.speaker or piece.speaker:
        return turn.speaker == piece.speaker
    has_room = len(turn.texts) < (_MOST_NAMELESS_PIECES if " " in piece.text else _MOST_SINGLE_WORDS)
    unfinished = not piece.marked and not ends_sentence(turn.texts[-1])
    return has_room and unfinished and without_pause(turn.end_s, piece.start_s)
