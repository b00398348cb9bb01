"""Talks in which a line of its own says who speaks. A reader gives no pieces for a page that is not its kind."""

import re
from itertools import pairwise

from ..tables.times import read_day
from .clocks import TIMES, TIMES_FIRST, Times, times_of
from .labels import IN_SQUARE_BRACKETS, NAME, Label, find_speakers, is_name, is_numbered
from .page import Line, gather
from .speech import Piece, ends_sentence, take_turns

_NAME_AND_TIME = re.compile(rf"(?:{IN_SQUARE_BRACKETS}|(?P<speaker>{NAME}))(?P<gap>\s+)(?:[-–|] )?{TIMES}:?")
_LONGEST_HEADING = 140


def under_name_and_time(lines: list[Line]) -> list[Piece]:
    """Otter, today's Teams and Zoom's saved captions: "Okafor  0:03" or "[Okafor] 13:01:07", then the words."""
    short = (line for line in lines if len(line.text) < _LONGEST_HEADING)
    headings = {
        row: found for row, text, *_ in short if (found := _NAME_AND_TIME.fullmatch(text)) and not read_day(text)
    }
    names = {row: found["speaker"] or found["bracketed"] for row, found in headings.items()}
    # The apps put brackets or a wide gap before the time, unlike a sentence that ends "at 7:30".
    plainly = {names[row] for row, found in headings.items() if found["bracketed"] or found["gap"] != " "}
    speakers = plainly or find_speakers([Label(name, "") for name in names.values() if not _is_speech(name)])
    starts = _bare_times(lines)
    starts |= {row: Piece(row, name, [], *times_of(headings[row])) for row, name in names.items() if name in speakers}
    first = min((row for row, piece in starts.items() if piece and piece.speaker), default=0)
    pieces = gather([line for line in lines if line.row >= first], starts) if first else []
    by_zoom = any(found["bracketed"] and found["start"].count(":") == 2 for found in headings.values())
    by_an_app = plainly or any(map(is_numbered, speakers))
    from_the_start = by_an_app and pieces and ((pieces[0].start_s or 0) < 300 or by_zoom)
    return pieces if (from_the_start and 2 * len(pieces) > len(starts)) or take_turns(pieces) else []


def _is_speech(name: str) -> bool:
    """Such as "Meet at", before "7:30"."""
    return name.rpartition(" ")[2] in ("at", "by", "until", "till", "to", "around", "before", "after", "is", "was")


def under_names(lines: list[Line]) -> list[Piece]:
    """A line with only the speaker, then the words. The time may be before the name, as in Word's Transcribe, or on the
    line above or below it, as in Teams' older layout."""
    timed = {line.row: found for line in lines if (found := TIMES_FIRST.fullmatch(line.text))}
    starts = _bare_times(lines)
    spoken = [line for line in lines if line.row not in starts]
    names = {}
    for line, below in pairwise(spoken):
        name = timed[line.row]["rest"] if line.row in timed else line.text
        if _may_be_a_name(name) and below.text and below.row not in timed:
            names[line.row] = name
    times = _times_beside(lines, names, timed)
    if 2 * len(times) > len(timed):
        names = {row: names[row] for row in times}
        speakers = find_speakers([Label(name, "") for name in names.values()])
    else:
        times, speakers = {}, set(filter(is_name, set(names.values())))
    for row, name in names.items():
        # A name is followed by words, and those may be "Roger".
        if name in speakers and not (row - 1 in names and (above := starts.get(row - 1)) and above.speaker):
            time_row, when = times.get(row, (row, (None, None)))
            starts[time_row] = None
            starts[row] = Piece(min(row, time_row), name, [], *when)
    pieces = gather(lines, starts)
    named = [piece.speaker for piece in pieces if piece.speaker]
    if 2 * len(named) <= len(pieces):
        return []
    is_marked = any(map(is_numbered, named)) or any("-->" in found[0] for found in timed.values())
    # Headings come again too, in a form or a syllabus, but are seldom timed or written like full names.
    is_list = 2 * sum(is_name(piece.text) and not ends_sentence(piece.text) for piece in pieces) > len(pieces)
    like_people = not is_list and (bool(times) or 2 * sum(" " in name for name in named) > len(named))
    return pieces if is_marked or (like_people and take_turns(pieces)) else []


def _may_be_a_name(text: str) -> bool:
    is_sentence = ends_sentence(text) and not re.search(r"\b([A-Z]|Jr|Sr)\.$", text)
    return 0 < len(text) <= 100 and ":" not in text and text[0] != "[" and text[-1] != "," and not is_sentence


def _times_beside(
    lines: list[Line], names: dict[int, str], timed: dict[int, re.Match[str]]
) -> dict[int, tuple[int, Times]]:
    """For each name's row, the row of its time and that time. A file keeps to one side."""
    own = {row: row for row in names if row in timed}
    bare = {row for row, found in timed.items() if not found["rest"]}
    above = {line.row: other.row for other, line in pairwise(lines) if line.row in names and other.row in bare}
    below = {line.row: other.row for line, other in pairwise(lines) if line.row in names and other.row in bare}
    side = max(own, above, below, key=lambda rows: sum(is_name(names[row]) for row in rows))
    return {row: (time_row, times_of(timed[time_row])) for row, time_row in side.items()}


def _bare_times(lines: list[Line]) -> dict[int, Piece | None]:
    timed = ((line.row, TIMES_FIRST.fullmatch(line.text)) for line in lines)
    return {row: Piece(row, None, [], *times_of(found)) for row, found in timed if found and not found["rest"]}
