"""A Word document's talk, which may be laid out as a table: a row for each turn, with or without times."""

import re
from typing import NamedTuple

from ..formats.documents import Document, Rows
from ..tables.times import read_day
from .clocks import TIMES, Times, keep_time_running, times_of
from .dialogue import read_dialogue
from .labels import Label, find_speakers, is_numbered
from .speech import Piece, Speech, ends_sentence, take_turns

_SPEAKER_HEADER = re.compile(r"(speaker|name|who|participant|person|voice)s?( name| id)?", re.IGNORECASE)
_WORDS_HEADER = re.compile(
    r"(spoken )?(text|words|transcript(ion)?|dialog(ue)?|content|utterance|speech|statement|(what .{1,15})?said)",
    re.IGNORECASE,
)
_TIMES = re.compile(TIMES)
_LONGEST_HEADER = 3


class _Columns(NamedTuple):
    words: int
    speaker: int | None
    has_headers: bool


def read_word_talk(document: Document) -> Speech | None:
    """A talk in paragraphs may have a table of tasks, and one in a table may have notes, so the longer is taken."""
    readings = [speech for speech in (read_dialogue(document.lines), _in_tables(document)) if speech]
    return max(readings, key=lambda speech: sum(len(piece.text) for piece in speech.pieces), default=None)


def _in_tables(document: Document) -> Speech | None:
    pieces: list[Piece] = []
    above: list[str] = []
    speakers: set[str | None] = set()
    for table in document.tables:
        found = _turns([row for row in table.rows if any(row)], speakers)
        if not pieces:
            above += document.lines[: table.lines_above] if found else [cell for row in table.rows for cell in row]
        pieces += found
        speakers.update(piece.speaker for piece in found)
    keep_time_running(pieces)
    return Speech(pieces, next(filter(None, map(read_day, above)), None)) if pieces else None


def _turns(rows: Rows, known: set[str | None]) -> list[Piece]:
    """No pieces for a roster, a schedule or a list of tasks. `known` spoke in the tables that it may go on from."""
    width = max(map(len, rows), default=0)
    rows = [row for row in rows if len(row) == width]  # A row of merged cells is a title.
    if not rows or not (columns := _columns(rows)):
        return []
    # "Speaker" beside "Text" shows a talk. A list of remarks has a "Name" too, and a programme its speakers.
    top = rows[0]
    is_plain = columns.speaker is not None and "speaker" in top[columns.speaker].lower()
    is_plain = is_plain and bool(_WORDS_HEADER.fullmatch(top[columns.words].rstrip(":")))
    if columns.has_headers:
        rows = [row for row in rows if row != top]
    if columns.speaker is None:
        speech = read_dialogue([line.strip() for row in rows for line in " ".join(row).split("\n")])
        return speech.pieces if speech else []
    pieces: list[Piece] = []
    for number, row in enumerate(rows, 1):
        speaker = _name_in(row[columns.speaker]) or (pieces[-1].speaker if pieces else None)
        pieces.append(Piece(number, speaker, row[columns.words].split("\n"), *_times(row, columns.words)))
    return pieces if is_plain or _is_talk(pieces, known) else []


def _columns(rows: Rows) -> _Columns | None:
    """None if the table has other headers, or other columns than times, numbers, speakers and words."""
    top, places = [cell.rstrip(":") for cell in rows[0]], range(len(rows[0]))
    speaker, words = (
        next((at for at in places if header.fullmatch(top[at])), None) for header in (_SPEAKER_HEADER, _WORDS_HEADER)
    )
    if words is None and speaker is not None and "speaker" in top[speaker].lower():
        words = max(places, key=lambda at: sum(len(row[at]) for row in rows[1:] if at != speaker))
    if words is not None:
        return _Columns(words, speaker, has_headers=True) if speaker is not None or len(top) <= 3 else None
    worded = [at for at in places if any(char.isalpha() for row in rows for char in _name_in(row[at]))]
    if not 0 < len(worded) <= 2:
        return None
    *speakers, words = worded
    speaker = next(iter(speakers), None)
    is_header = len(top[words].split()) <= _LONGEST_HEADER and not ends_sentence(top[words])
    speaks_again = speaker is not None and any(row[speaker] == rows[0][speaker] for row in rows[1:])
    return (
        None if speaker is not None and is_header and not speaks_again else _Columns(words, speaker, has_headers=False)
    )


def _is_talk(pieces: list[Piece], known: set[str | None]) -> bool:
    labels = [Label(piece.speaker, piece.text) for piece in pieces if piece.speaker]
    names = {label.speaker for label in labels}
    if not names or names - known - find_speakers(labels, on_every_cue=True):
        return False
    spoken = 2 * sum(ends_sentence(piece.text) for piece in pieces) > len(pieces)
    return all(map(is_numbered, names)) or (spoken and (take_turns(pieces) or 2 * len(names & known) >= len(names)))


def _name_in(cell: str) -> str:
    """The speaker's cell may have the time too."""
    return " ".join(_TIMES.sub(" ", cell).split()).strip(":-– ")


def _times(row: list[str], words: int) -> Times:
    found = [times_of(time) for at, cell in enumerate(row) if at != words for time in _TIMES.finditer(cell)]
    if not found:
        return None, None
    return found[0][0], found[1][0] if len(found) > 1 else found[0][1]
