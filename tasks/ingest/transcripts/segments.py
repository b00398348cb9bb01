"""The JSON, TSV and CSV of Whisper, WhisperX, faster-whisper and whisper.cpp."""

import csv
import io
import json
import re
from typing import Any

from ....schemas.errors import InputError
from ..formats.grid import clean_text
from .labels import is_numbered, split_label
from .speech import SPEAKER_TURN, Piece, Speech

_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
_SEGMENTS_KEY = re.compile(r'"(segments|transcription|chunks)"\s*:\s*\[')
# The first that is filled holds all the words. The others, like "text" and "word_segments", repeat them.
_SEGMENT_LISTS = ("segments", "transcription", "speakers", "chunks")
_HEADER = re.compile(r"start(?P<separator>[\t,])end[\t,](?P<speaker>speaker,)?text\r?\n")
# A segment that is longer, in whole numbers, is timed in milliseconds.
_LONGEST_SEGMENT_SECONDS = 120


def read_segments(path: str, text: str) -> Speech | None:
    """None if the text is not theirs."""
    text = text.lstrip("\ufeff")
    if header := _HEADER.match(text):
        pieces = _from_table(text[header.end() :], header["separator"], bool(header["speaker"]))
    else:
        pieces = _from_json(path, text) if _JSON.match(text) else []
    return Speech(pieces) if pieces else None


def _from_json(path: str, text: str) -> list[Piece]:
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError):
        if _SEGMENTS_KEY.search(text):
            raise InputError(f"{path} is a damaged or cut-off JSON transcript. Export it again.") from None
        return []
    for segments in [whole] if isinstance(whole, list) else map(whole.get, _SEGMENT_LISTS):
        if segments and isinstance(segments, list) and all(map(_is_segment, segments)):
            return [
                _piece(number, each.get("speaker"), each["text"] + _turn_mark(each), *_times(each))
                for number, each in enumerate(segments, 1)
            ]
    return []


def _is_segment(segment: Any) -> bool:
    return isinstance(segment, dict) and isinstance(segment.get("text"), str) and _times(segment) != (None, None)


def _turn_mark(segment: dict[str, Any]) -> str:
    return f" {SPEAKER_TURN}" if segment.get("speaker_turn_next") else ""


def _times(segment: dict[str, Any]) -> tuple[float | None, float | None]:
    match segment:
        case {"offsets": {"from": start, "to": end}}:
            return _seconds(start, 1000), _seconds(end, 1000)
        case {"timestamp": [start, end]} | {"start": start, "end": end}:
            return _seconds(start, 1), _seconds(end, 1)
    return None, None


def _seconds(time: Any, in_a_second: int) -> float | None:
    return round(time / in_a_second, 3) if isinstance(time, int | float) and 0 <= time < 10**9 else None


def _from_table(text: str, separator: str, has_speakers: bool) -> list[Piece]:
    quoting = csv.QUOTE_NONE if separator == "\t" else csv.QUOTE_MINIMAL
    try:
        rows = list(enumerate(csv.reader(io.StringIO(text, newline=""), delimiter=separator, quoting=quoting), 2))
        timed = [(number, float(row[0]), float(row[1]), row[2:]) for number, row in rows if row]
    except (csv.Error, ValueError, IndexError):
        return []
    whole = all(start.is_integer() and end.is_integer() for _, start, end, _ in timed)
    unit = 1000 if whole and any(end - start > _LONGEST_SEGMENT_SECONDS for _, start, end, _ in timed) else 1
    # whisper.cpp tells only two channels apart. With other speakers, this is a turns table.
    if has_speakers and (unit == 1 or any(cells[:1] not in (["0"], ["1"], ["?"]) for *_, cells in timed)):
        return []
    pieces = []
    for number, start, end, cells in timed:
        speaker = cells.pop(0) if has_speakers else None
        pieces.append(_piece(number, speaker, separator.join(cells), _seconds(start, unit), _seconds(end, unit)))
    return pieces


def _piece(row: int, speaker: Any, text: str, start_s: float | None, end_s: float | None) -> Piece:
    text, name = _sound_text(text), "" if speaker is None else _sound_text(str(speaker))
    if not name and (label := split_label(text)) and is_numbered(label.speaker):
        name, text = label.speaker, label.text
    # As whisper.cpp's other formats have it.
    return Piece(row, f"speaker {name}" if name.isdigit() or name == "?" else name, [text], start_s, end_s)


def _sound_text(text: str) -> str:
    """JSON can hold half of a character."""
    return " ".join(clean_text(text.encode(errors="replace").decode()).split())
