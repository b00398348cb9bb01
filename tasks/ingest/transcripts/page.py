"""A document's lines, without Markdown's marks and without what the app wrote around the talk."""

import re
from typing import NamedTuple

from .labels import is_name
from .speech import Piece, ends_sentence

_BY_THE_APP = re.compile(
    r"Transcribed by (https?://)?(otter\.ai|TurboScribe.*)|This (editable )?transcript was computer generated.*"
    r"|.{0,40}People can also change the text after it was created\.|AI-generated content may be incorrect\.?"
    r"|Page \d+( of \d+)?|[-_*=]{2,}|```\w*"
    # What Whisper and whisper.cpp print around their segments.
    r"|Detect(ed|ing) language[: ].{1,120}|((whisper|ggml|output)_\w+|system_info) ?:.*|main: processing .*"
)
_EVENT = re.compile(r"(?P<who>[^:]{1,100}) ((started|stopped) transcription|(joined|left) the meeting)")
_THE_END = re.compile(
    r"(Transcription|Meeting) ended after \d.{0,100}|\[?(End of|END OF) (?i:transcript|recording|audio)\]?"
)
_NOTES_HEADING = re.compile(r"(summary|notes|action items|(suggested )?next steps|chat( messages)?):?", re.IGNORECASE)
_HEADING = re.compile(r"#{1,6} +(?P<text>.*?)(?: \{#[^{}]*\})?")
_BOLD = re.compile(r"(?<![^\s\[(])\*\*((?:\\.|[^*\\])+)\*\*")
_WHOLLY_ITALIC = re.compile(r"([*_])(?P<text>[^*_]+)\1")
_ESCAPED = re.compile(r"\\([-.!#+*_()\[\]<>=&~])")


class Line(NamedTuple):
    row: int
    text: str
    is_heading: bool = False
    # What follows is no part of the last turn.
    ends_talk: bool = False


def is_by_the_app(text: str) -> bool:
    event = _EVENT.fullmatch(text) if text.endswith(("transcription", "meeting")) else None
    return bool(_BY_THE_APP.fullmatch(text) or (event and _is_account(event["who"])))


def _is_account(who: str) -> bool:
    """Not "I think he", who may also have left the meeting."""
    return is_name(who) or (" " not in who and len(who) > 4)


def page_lines(texts: list[str]) -> list[Line]:
    lines = []
    for row, typed in enumerate(texts, 1):
        heading = _HEADING.fullmatch(typed)
        text = _ESCAPED.sub(r"\1", _BOLD.sub(r"\1", heading["text"] if heading else typed)).strip()
        upright = italic["text"] if (italic := _WHOLLY_ITALIC.fullmatch(text)) else text.lstrip("*")
        if _THE_END.fullmatch(upright) or (heading and _NOTES_HEADING.fullmatch(text)):
            lines.append(Line(row, "", ends_talk=True))
        elif upright and not is_by_the_app(upright.rstrip("*")):
            lines.append(Line(row, text, bool(heading)))
    return lines


def gather(lines: list[Line], starts: dict[int, Piece | None]) -> list[Piece]:
    """The pieces that start at the given rows, each with the lines below it. None is for a row that has no speech."""
    pieces: list[Piece] = []
    talking = False
    for line in lines:
        # Notes below the talk may list names too: "- Okafor: redo the list".
        is_note = pieces and not talking and line.text.startswith("- ")
        if (piece := starts.get(line.row)) and not is_note:
            pieces.append(piece)
            talking = True
        elif line.ends_talk:
            talking = False
        elif talking and not line.is_heading and line.row not in starts and not _is_aside(line, pieces[-1]):
            pieces[-1].texts.append(line.text)
    return [piece for piece in pieces if any(piece.texts)]


def _is_aside(line: Line, piece: Piece) -> bool:
    """A stage direction on its own line between sentences, whatever its words: "(They look at the map.)" """
    return bool(re.fullmatch(r"\([^()]*\)", line.text)) and bool(piece.texts) and ends_sentence(piece.texts[-1])
