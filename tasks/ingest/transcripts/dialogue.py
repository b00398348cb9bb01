"""A talk written as lines: plain text, Otter's export, and both layouts of Teams' Word document.

Nothing marks such a file as a transcript, so it must look like one: people take turns, or the lines are timed.
"""

import re
from collections import Counter
from itertools import pairwise

from ..tables.times import read_day
from .speech import CLOCK, LABELLED, NAME, Piece, Speech, is_name, seconds, speakers_among

_TIME = rf"[\[(]?(?P<start>{CLOCK})(?: ?[AP]M)?(?: *(?:-->|-|–) *(?P<end>{CLOCK}))?[\])]?"
_TIME_FIRST = re.compile(rf"{_TIME}(?:\s+[-–]\s+|\s+|$)(?P<rest>.*)")
_HEADING = re.compile(rf"\[?(?P<speaker>{NAME})\]?(?P<gap>\s+){_TIME}:?")
_TIME_SECOND = re.compile(rf"(?P<speaker>{NAME}) (?=[\[(]){_TIME}:? +(?P<text>.+)")
_BY_THE_APP = re.compile(
    r"Transcribed by (https?://)?otter\.ai|.{1,80} (started|stopped) transcription|.{1,80} (joined|left) the meeting"
    r"|Transcription ended after .{1,12}|This editable transcript was computer generated.*"
)
# The labels of memos, letters, minutes, forms and lists of questions.
_NO_SPEAKER = re.compile(
    r"(to|from|cc|bcc|via|re|subj(ect)?|date|sent|time|ref(erence)?s?|encl(osures?)?|attn|attachments?|title|topic"
    r"|location|place|where|when|what|who|why|how|attendees|present|absent|participants|speakers|agenda|purpose"
    r"|summary|background|notes?|n\.?b\.?|p\.?s\.?|action( items?)?|owner|due|status|decision|name|e-?mail|phone"
    r"|address|uniform|gear|warning|caution|important|reminder|example|step|item|task|day|week|phase|q|question"
    r"|answer|issue|discussion|recommendation|strengths?|weakness(es)?|rank|rater|ratee|comments?|remarks?|info"
    r"|error|debug|duration|meeting|breakfast|lunch|dinner|(mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|https?)( ?#?\d+)?|\d+[.)] .*",
    re.IGNORECASE,
)
_MOST_HEAD_LINES = 30


def read_dialogue(lines: list[str]) -> Speech | None:
    """None if the lines are no talk."""
    numbered = [
        (row, line.replace("**", "")) for row, line in enumerate(lines, 1) if line and not _BY_THE_APP.fullmatch(line)
    ]
    for read in (_under_times, _under_headings, _after_labels, _timed_only):
        pieces = [piece for piece in read(numbered) if any(piece.texts)]
        head = [line for row, line in numbered if pieces and row < pieces[0].row]
        if pieces and len(head) <= _MOST_HEAD_LINES:
            return Speech(pieces, next(filter(None, map(read_day, head)), None))
    return None


Lines = list[tuple[int, str]]


def _times(found: re.Match[str]) -> tuple[float, float | None]:
    return seconds(found["start"]), seconds(found["end"]) if found["end"] else None


def _under_times(lines: Lines) -> list[Piece]:
    """Teams' older layout: a line with the two times, a line with the speaker, then the words."""
    pieces: list[Piece] = []
    for row, line in lines:
        if "-->" in line and (timed := _TIME_FIRST.fullmatch(line)) and not timed["rest"]:
            pieces.append(Piece(row, None, [], *_times(timed)))
        elif pieces:
            pieces[-1].texts.append(line)
    speakers = speakers_among(piece.texts[0] for piece in pieces if len(piece.texts) > 1 and ":" not in piece.texts[0])
    for piece in pieces:
        if len(piece.texts) > 1 and piece.texts[0] in speakers:
            piece.speaker = piece.texts.pop(0)
    return pieces if any(piece.speaker for piece in pieces) else []


def _under_headings(lines: Lines) -> list[Piece]:
    """Otter and today's Teams: "Okafor  0:03", then the words."""
    headings = {row: found for row, line in lines if len(line) < 120 and (found := _HEADING.fullmatch(line))}
    # The apps put a wide gap before the time, unlike a sentence that ends "at 7:30".
    wide = {found["speaker"] for found in headings.values() if found["gap"] != " "}
    speakers = wide or speakers_among(found["speaker"] for found in headings.values())
    pieces: list[Piece] = []
    for row, line in lines:
        if (found := headings.get(row)) and found["speaker"] in speakers and not read_day(line):
            pieces.append(Piece(row, found["speaker"], [], *_times(found)))
        elif pieces and (timed := _TIME_FIRST.fullmatch(line)) and not timed["rest"]:
            pieces.append(Piece(row, None, [], *_times(timed)))
        elif pieces:
            pieces[-1].texts.append(line)
    spoken = [piece for piece in pieces if piece.texts]
    from_the_start = wide and spoken and (spoken[0].start_s or 0) < 300 and 2 * len(spoken) > len(pieces)
    return pieces if from_the_start or _take_turns(spoken) else []


def _after_labels(lines: Lines) -> list[Piece]:
    """Lines like "Okafor: words", with a time before or after the name, or on a line above."""
    read = [(row, *_labelled(line)) for row, line in lines]
    speakers = speakers_among(label for _, label, *_ in read if label and not _NO_SPEAKER.fullmatch(label))
    pieces: list[Piece] = []
    waiting = None
    for (row, label, text, times), (_, line) in zip(read, lines, strict=True):
        if label in speakers:
            pieces.append(Piece(row, label, [text], *(times or waiting or (None, None))))
            waiting = None
        elif times and not text:
            waiting = times
        elif pieces:
            pieces[-1].texts.append(line if label else text)
    others = sum(
        bool(label and _NO_SPEAKER.fullmatch(label)) for row, label, *_ in read if pieces and row > pieces[0].row
    )
    is_form = 2 * others >= len(pieces)
    return pieces if not is_form and (_take_turns(pieces) or _is_exchange(pieces, len(lines))) else []


def _labelled(line: str) -> tuple[str | None, str, tuple[float, float | None] | None]:
    times = None
    if timed := _TIME_FIRST.fullmatch(line):
        line, times = timed["rest"], _times(timed)
    elif (timed := _TIME_SECOND.fullmatch(line)) and is_name(timed["speaker"]):
        return timed["speaker"], timed["text"], _times(timed)
    label = LABELLED.fullmatch(line)
    return (label["speaker"], label["text"], times) if label else (None, line, times)


def _timed_only(lines: Lines) -> list[Piece]:
    """Timed words with no speakers. Unlike a timetable's or a log's, their times start near zero."""
    pieces: list[Piece] = []
    for row, line in lines:
        if timed := _TIME_FIRST.fullmatch(line):
            pieces.append(Piece(row, None, [timed["rest"]], *_times(timed)))
        elif pieces:
            pieces[-1].texts.append(line)
    return pieces if len(pieces) > 1 and (pieces[0].start_s or 0) < 180 else []


def _take_turns(pieces: list[Piece]) -> bool:
    """Whether someone speaks again after another has, and not just once in a long list of labels."""
    speakers = [piece.speaker for piece in pieces if piece.speaker]
    turns = Counter([*speakers[:1], *(now for before, now in pairwise(speakers) if now != before)])
    return 3 * sum(count for count in turns.values() if count > 1) >= turns.total() > 0


def _is_exchange(pieces: list[Piece], lines: int) -> bool:
    """A talk so short that nobody speaks twice: every line is a name and a sentence."""
    said = all(piece.texts[0].endswith((".", "?", "!")) and is_name(piece.speaker or "") for piece in pieces)
    return said and 1 < len(pieces) == lines
