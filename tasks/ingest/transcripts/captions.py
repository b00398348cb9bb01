"""WebVTT and SRT, as Zoom, Teams and captioning tools write them."""

import html
import re
from itertools import pairwise
from typing import Any

from ....schemas.errors import InputError
from ..formats.grid import clean_text
from .speech import LABELLED, Piece, Speech, is_name, seconds, speakers_among

_SRT = re.compile(r"\d+\s+\d+:\d+:\d+[,.]\d+ *-->")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?[ \t]+([^<>]*)>")
_MARKUP = re.compile(r"</?(?:[vcibu]|lang|ruby|rt|font)(?:[ .][^<>]*)?>|<[\d:.]+>|\{\\an\d\}", re.IGNORECASE)
_BRACKETED = re.compile(r"\[(?P<speaker>[^\[\]]{1,80})\]:? +(?P<text>.+)")
_FEW_CUES = 5


def is_captions(text: str) -> bool:
    start = text[:200].lstrip("\ufeff \r\n")
    return start.startswith("WEBVTT") or bool(_SRT.match(start))


def read_captions(path: str, text: str) -> Speech:
    import webvtt
    from webvtt.errors import MalformedFileError

    lines = [line.strip() for line in clean_text(text).split("\n")]
    try:
        cues = webvtt.from_buffer(lines, format="vtt" if lines[0].startswith("WEBVTT") else "srt").captions
    except MalformedFileError:
        raise InputError(f"{path} is a damaged or cut-off caption file. Export it again.") from None
    speech = Speech(lost=_lost_cues(lines, cues))
    voiced = any(_VOICE.search(cue.raw_text) for cue in cues)
    speakers = set() if voiced else _labelled_speakers([[*map(_plain, cue.lines)] for cue in cues])
    speaker = None
    for number, cue in enumerate(cues, 1):
        times = seconds(cue.start), seconds(cue.end)
        for at, line in enumerate(cue.lines):
            if voiced:
                # The library knows only a cue's first voice.
                before, *spans = _VOICE.split(line)
                speech.pieces.append(Piece(number, speaker, [_plain(before)], *times))
                for name, words in zip(spans[::2], spans[1::2], strict=True):
                    speaker = html.unescape(name)
                    speech.pieces.append(Piece(number, speaker, [_plain(words)], *times))
                continue
            line, label = _plain(line), _label(_plain(line))
            if label and label["speaker"] in speakers:
                speaker, line = label["speaker"], label["text"]
            elif at:
                speech.pieces[-1].texts.append(line)
                continue
            speech.pieces.append(Piece(number, speaker, [line], *times))
    return speech


def _lost_cues(lines: list[str], cues: list[Any]) -> int:
    """The library passes over a cue whose times it cannot read. An empty cue is no loss."""
    with_words = sum("-->" in line and line[0].isdigit() and bool(below) for line, below in pairwise(lines))
    return with_words - sum(bool(cue.lines) for cue in cues)


def _plain(line: str) -> str:
    return html.unescape(_MARKUP.sub("", line)).strip()


def _label(line: str) -> re.Match[str] | None:
    bracketed = _BRACKETED.fullmatch(line)
    return bracketed if bracketed and is_name(bracketed["speaker"]) else LABELLED.fullmatch(line)


def _labelled_speakers(cues: list[list[str]]) -> set[str]:
    """A stray "Listen: ..." in captions that name nobody is no speaker."""
    labels = [label["speaker"] for lines in cues if lines and (label := _label(lines[0]))]
    if not labels or not (_label(next(filter(None, cues))[0]) or len(labels) > max(1, len(cues) / 5)):
        return set()
    # Zoom labels every cue, whatever people call themselves.
    return set(labels) if len(labels) == len(cues) > _FEW_CUES else speakers_among(labels)
