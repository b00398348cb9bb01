"""The times in a transcript: time since the start, or the time of day."""

import re
from itertools import pairwise

from .speech import Piece

_DIGITS = r"(?:\d{1,3}:)?\d{1,3}:\d{1,2}(?:[.,]\d{1,7})?"
_HALF_OF_DAY = r"[ \u202f]?(?:[AP]M|[ap]m|[AaPp]\.[Mm]\.)(?!\w)"
CLOCK = rf"{_DIGITS}(?:{_HALF_OF_DAY})?"
# faster-whisper's example prints "[0.00s -> 4.50s]".
_MOMENT = rf"{CLOCK}|\d{{1,6}}\.\d{{1,3}}s"
TIMES = rf"[\[(]?(?P<start>{_MOMENT})(?: *(?:--?>|-|–) *(?P<end>{_MOMENT}))?[\])]?"
TIMES_FIRST = re.compile(rf"{TIMES}(?:\s+[-–]\s+|\s+|(?<=\])|$)(?P<rest>.*)")
_MINUTE, _HOUR = 60, 3600

Times = tuple[float | None, float | None]


def seconds(clock: str) -> float:
    """With AM or PM, they count from midnight."""
    digits = clock.rstrip("AaPpMms. \u202f")
    parts = [float(part) for part in digits.replace(",", ".").split(":")]
    if half := clock[len(digits) :].strip("s \u202f").lower()[:1]:
        parts = [parts[0] % 12 + 12 * (half == "p"), *parts[1:], 0][:3]
    return round(sum(part * 60**power for power, part in enumerate(reversed(parts))), 3)


def times_of(found: re.Match[str]) -> Times:
    return seconds(found["start"]), seconds(found["end"]) if found["end"] else None


def keep_time_running(pieces: list[Piece]) -> None:
    """A wall clock starts again at one o'clock or at midnight, but the talk goes on."""
    starts = [piece.start_s for piece in pieces if piece.start_s is not None]
    # 12:59 is minutes and seconds, unless 1:00 follows it.
    strikes_one = any((before // _MINUTE, after // _MINUTE) == (12, 1) for before, after in pairwise(starts))
    unit = _MINUTE if strikes_one and _MINUTE <= min(starts) <= max(starts) < 13 * _MINUTE else 1
    latest = 0.0
    for piece in pieces:
        if piece.start_s is not None:
            latest = piece.start_s = _not_long_before(latest, piece.start_s * unit)
        if piece.end_s is not None:
            piece.end_s = _not_long_before(latest, piece.end_s * unit)


def _not_long_before(latest: float, time: float) -> float:
    half_days = round((latest - time) / (12 * _HOUR))
    return time + max(half_days, 0) * 12 * _HOUR
