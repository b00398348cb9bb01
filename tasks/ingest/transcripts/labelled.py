"""Talks whose lines start with a speaker or a time. A reader gives no pieces for a page that is not its kind."""

import re
from collections import Counter

from .clocks import TIMES, TIMES_FIRST, Times, times_of
from .label_words import FIELD, NOTE
from .labels import NAME, Label, find_speakers, is_name, is_numbered, split_label
from .page import Line, gather
from .speech import Piece, ends_sentence, take_turns

_TIME_SECOND = re.compile(rf"(?P<speaker>{NAME}) (?=[\[(]){TIMES}:? +(?P<text>.+)")


def after_labels(lines: list[Line]) -> list[Piece]:
    """Lines like "Okafor: words", with a time before or after the name, or on a line above."""
    read = {line.row: _labelled(line.text) for line in lines}
    labels = {row: label for row, (label, *_) in read.items() if label}
    speakers = _labelled_speakers([*labels.values()])
    has_times = any(times for label, _, times in read.values() if label and label.speaker in speakers)
    starts: dict[int, Piece | None] = {}
    waiting, last = None, None
    for row, (label, text, times) in read.items():
        if label and label.speaker in speakers:
            starts[row] = Piece(row, label.speaker, [label.text], *(times or waiting or (None, None)))
            waiting, last = None, label
        elif times and not text:
            starts[row], waiting = None, times
        elif last and last.by_diarizer and text and ends_sentence(last.text):
            starts[row] = Piece(row, None, [text], *(times or (None, None)))
        elif last and times and has_times:
            starts[row] = Piece(row, last.speaker, [text], *times)
    pieces = gather(lines, starts)
    turns = [piece for piece in pieces if piece.row in labels]
    others = [label.speaker for row, label in labels.items() if turns and row > turns[0].row]
    fields, notes = (sum(bool(kind.fullmatch(name)) for name in others) for kind in (FIELD, NOTE))
    if 2 * fields >= len(turns) or notes >= len(turns):
        return []
    numbered = 2 * sum(is_numbered(piece.speaker or "") for piece in turns) > len(turns)
    return pieces if numbered or take_turns(turns) or _is_exchange(turns, len(lines)) else []


def _labelled(line: str) -> tuple[Label | None, str, Times | None]:
    """The line's label, the line without its times, and those."""
    if timed := TIMES_FIRST.fullmatch(line):
        return split_label(timed["rest"]), timed["rest"], times_of(timed)
    if (timed := _TIME_SECOND.fullmatch(line)) and is_name(timed["speaker"]):
        return Label(timed["speaker"], timed["text"]), line, times_of(timed)
    return split_label(line), line, None


def _labelled_speakers(labels: list[Label]) -> set[str]:
    bracketed = [label for label in labels if label.only_bracketed and label.text and is_name(label.speaker)]
    # A log has brackets too: "[INFO] started".
    if 2 * len(bracketed) > len(labels) and not any(label.speaker.isupper() for label in bracketed):
        return {label.speaker for label in bracketed}
    labels = [label for label in labels if not label.only_bracketed]
    speakers, counts = find_speakers(labels), Counter(label.speaker for label in labels)
    # A head such as "Course: Design 101" comes before the first turn.
    for label in labels:
        if counts[label.speaker] == 1 and " " in label.text and is_name(label.text) and not ends_sentence(label.text):
            speakers.discard(label.speaker)
        elif label.speaker in speakers:
            break
    return speakers


def _is_exchange(pieces: list[Piece], lines: int) -> bool:
    """A talk so short that nobody speaks twice: every line is a name and a sentence."""
    said = all(ends_sentence(piece.texts[0]) and is_name(piece.speaker or "") for piece in pieces)
    return said and 1 < len(pieces) == lines


def after_times(lines: list[Line]) -> list[Piece]:
    """Timed words with no speakers. Unlike a timetable's or a log's, their times start near zero."""
    timed = {line.row: found for line in lines if (found := TIMES_FIRST.fullmatch(line.text))}
    pieces = gather(lines, {row: Piece(row, None, [found["rest"]], *times_of(found)) for row, found in timed.items()})
    return pieces if len(pieces) > 1 and (pieces[0].start_s or 0) < 180 else []
