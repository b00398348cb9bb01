"""WebVTT and SRT into cues, with none of their words left behind."""

import re
from itertools import pairwise
from typing import Any

from ....schemas.errors import InputError
from ..formats.grid import clean_text

_SRT = re.compile(r"\d+\s+\d+:\d+:\d+[,.]\d+ *-->")
# Damaged times too, so that they are not taken for speech.
_TIMES = re.compile(r"\S{0,3}\d\S{0,12}:\S{0,12} *-->|[\d:.,]{3,} *-->|\d+:\d+[:.,]\d+[.,]?\d*[ >-]+\d+:\d+[:.,]\d")
_COUNTER = re.compile(r"\d+|[\da-f-]{36}(/[\d-]+)?")
_CUT_OFF = re.compile(r"\d\d:[\d:., -]*$")
_NO_CUE = re.compile(r"(NOTE|STYLE|REGION)(\s|$)")


def is_captions(text: str) -> bool:
    start = text[:200].lstrip("\ufeff \r\n")
    return start.startswith("WEBVTT") or bool(_SRT.match(start))


def read_cues(path: str, text: str) -> tuple[list[Any], int]:
    """webvtt-py's captions, and how many it passed over as their times are damaged. An empty cue is no loss."""
    import webvtt
    from webvtt.errors import MalformedFileError

    lines = [line.strip() for line in clean_text(text).split("\n")]
    cues = [cue for cue in _whole_cues(lines) if len(cue) > 2]
    if lines[0].startswith("WEBVTT"):
        kind, lines = "vtt", ["WEBVTT", *(line for cue in cues for line in ("", *cue))]
    else:
        kind, lines = "srt", [line for cue in cues for line in ("0", *cue[1:], "")]
    try:
        captions = webvtt.from_buffer(lines, format=kind).captions if cues else []
    except MalformedFileError:
        raise InputError(f"{path} is a damaged or cut-off caption file. Export it again.") from None
    return captions, len(cues) - len(captions)


def _whole_cues(lines: list[str]) -> list[list[str]]:
    """Each cue's identifier, times and words. Google Meet and YouTube put blank lines inside a cue, where the library
    would end it and drop the rest."""
    filled = [(line, not above) for above, line in pairwise(["", *lines]) if line]
    cues: list[list[str]] = []
    identifier, in_cue = "0", False
    for (line, gap_above), (below, gap_below) in pairwise([*filled, ("", True)]):
        # A number among a cue's first words was spoken. After them and a gap, it counts the next cue.
        after_words = gap_above and (not in_cue or len(cues[-1]) > 2)
        is_counter = _COUNTER.fullmatch(line) and (not below or _TIMES.match(below) or _CUT_OFF.match(below))
        if _TIMES.match(line):
            cues.append([identifier, line])
            identifier, in_cue = "0", True
        elif _TIMES.match(below) and not gap_below and (gap_above or _COUNTER.fullmatch(line)):
            identifier = line
        elif (after_words and is_counter) or (gap_above and lines[0].startswith("WEBVTT") and _NO_CUE.match(line)):
            in_cue = False
        elif in_cue and not (after_words and not below and _CUT_OFF.match(line)):
            cues[-1].append(line.replace("-->", "--&gt;"))
    return cues
