"""A talk written as lines: plain text, Markdown or a Word document.

Little marks such a file as a transcript, so it must look like one: people take turns, or the lines are timed.
"""

import re

from ..tables.times import read_day
from .clocks import keep_time_running
from .headed import under_name_and_time, under_names
from .labelled import after_labels, after_times
from .page import Line, page_lines
from .repeats import without_regrown_words
from .speech import Piece, Speech

_TITLE = re.compile(r"(\W{1,3}|.{1,120} [-–] )?Transcript")
_MOST_HEAD_LINES = 30


def read_dialogue(texts: list[str]) -> Speech | None:
    """None if the lines are no talk."""
    lines = page_lines(texts)
    # Google Meet may put pages of notes above the transcript's title.
    title = next((at for at, line in enumerate(lines) if _TITLE.fullmatch(line.text)), 0)
    below_title = _read_pieces(lines[title + 1 :]) if title and not _read_pieces(lines[:title]) else []
    pieces = below_title or _read_pieces(lines) or _transcribed_by_word(lines)
    if not pieces:
        return None
    keep_time_running(pieces)
    head = [line.text for line in lines if line.row < pieces[0].row]
    return Speech(without_regrown_words(pieces), next(filter(None, map(read_day, head)), None))


def _read_pieces(lines: list[Line]) -> list[Piece]:
    # Of two readings, the one that finds more turns has the file's layout. The other met a stray line or two.
    readings = [read(lines) for read in (under_name_and_time, after_labels, under_names)]
    for pieces in (max(readings, key=lambda pieces: sum(bool(piece.speaker) for piece in pieces)), after_times(lines)):
        if pieces and sum(line.row < pieces[0].row for line in lines) <= _MOST_HEAD_LINES:
            return pieces
    return []


def _transcribed_by_word(lines: list[Line]) -> list[Piece]:
    """Word's Transcribe may give only the text, which is known by its two headings."""
    if [line.text for line in lines[:3:2]] != ["Audio file", "Transcript"]:
        return []
    return [Piece(line.row, None, [line.text]) for line in lines[3:]]
