"""From a timeframe's words to a day. Words that fix no day, such as "before the next meeting", give None."""

import calendar
import datetime as dt
import re

from ...models.actions.words import MONTHS, NUMBERS, WEEKDAYS
from .timeframes import MONTH, NUMBER, ORDINAL, ORDINALS, SPAN, WEEKDAY

_FRIDAY = 4
_PARTS_OF_WEEK = {"start": 0, "early": 1, "middle": 2, "(?:before|by) the weekend": _FRIDAY, "weekend": 6}
_VALUES = {
    **{word: value for value, word in enumerate(NUMBERS)},
    **{word: value for value, word in enumerate(ORDINALS, 1)},
    **{"thirty": 30, "thirtieth": 30, "forty": 40, "seventy": 70, "couple": 2, "few": 3},
}
_NEXT_MORNING = r"tomorrow|(?:in the|by) morning|first thing|reveille|breakfast|morning (?:formation|pt)"
_SAME_DAY = (
    r"today|tonight|this (?:afternoon|evening)|end of (?:the )?(?:day|shift)|close of business|cob|eod|lights.out|taps"
    r"|after this|right away|chow|lunch|dinner|supper|noon|midnight|[\d ]p\.?m"
)


def due_date(timeframe: str, day: dt.date) -> dt.date | None:
    """The day meant by someone speaking on `day`."""
    words = timeframe.lower()
    try:
        if re.search(r"\b(?:every|each|the (?:day|night) before)\b", words) and not re.search("starting|until", words):
            return None
        return _by_calendar(words, day) or _by_week(words, day) or _by_count(words, day)
    except (ValueError, OverflowError):  # such as February 30
        return None


def _by_calendar(words: str, day: dt.date) -> dt.date | None:
    if iso := re.search(r"\d{4}-\d\d-\d\d", words):
        return dt.date.fromisoformat(iso[0])
    month = re.search(rf"\b{MONTH}\b", words)
    number = re.search(rf"\b(?:{ORDINAL}(?! thing)|\d\d?(?= {MONTH}))\b", words) or re.search(
        rf"{MONTH} \d\d?\b", words
    )
    if month:
        first = _month_start(day, (MONTHS.index(month[0]) + 1 - day.month) % 12)
        due = first.replace(day=_value(number[0])) if number else _month_end(first) if "end of" in words else first
        return due if due >= day else due.replace(year=due.year + 1)
    if number and re.search(rf"the {ORDINAL}(?: of|$| at| by| before)", words):
        return _month_start(day, int(_value(number[0]) < day.day)).replace(day=_value(number[0]))
    if re.search(r"(?:this|next|end of(?: the)?) month", words):
        return _month_end(_month_start(day, int("next" in words)))
    return None


def _by_week(words: str, day: dt.date) -> dt.date | None:
    monday = day - dt.timedelta(day.weekday())
    if named := re.search(WEEKDAY, words):
        weekday = WEEKDAYS.index(named[0])
        if re.search(rf"next (?:week|{WEEKDAY})", words):
            return monday + dt.timedelta(7 + weekday)
        return day + dt.timedelta(((weekday - day.weekday()) % 7 or 7) + 7 * ("a week from" in words))
    if re.search(r"weekend|(?:this|next|of(?: the)?) week|week after next", words):
        weekday = next((day for part, day in _PARTS_OF_WEEK.items() if re.search(part, words)), _FRIDAY)
        return max(day, monday + dt.timedelta(weekday + 7 * ("next" in words) + 7 * ("after next" in words)))
    return None


def _by_count(words: str, day: dt.date) -> dt.date | None:
    if span := re.search(rf"\b{SPAN}", words):
        count = _value(span[0]) or 1
        if "month" in span[0]:
            first = _month_start(day, count)
            return first.replace(day=min(day.day, _month_end(first).day))
        days = (
            7 * count if "week" in span[0] else count if "day" in span[0] else count // 24 if "hour" in span[0] else 0
        )
        return day + dt.timedelta(days + ("from tomorrow" in words))
    if "day after tomorrow" in words:
        return day + dt.timedelta(2)
    if re.search(r"today|tonight", words):
        return day
    if re.search(_NEXT_MORNING, words):
        return day + dt.timedelta(1)
    if re.search(rf"(?:{_SAME_DAY})\b", words):
        return day
    # An early hour, said with no day, is the next morning's.
    if re.search(rf"\b(?:zero[- ]{NUMBER}|0[4-8][0-5]\d)\b", words):
        return day + dt.timedelta(1)
    return day if re.search(r"\b(?:1[2-9]|2[0-3])[0-5]\d\b|(?:teen|twenty\S*) hundred", words) else None


def _value(words: str) -> int:
    if digits := re.search(r"\d+", words):
        return int(digits[0])
    return sum(_VALUES.get(word, 0) for word in re.split(r"[- ]", words))


def _month_start(day: dt.date, months_on: int) -> dt.date:
    years, month = divmod(day.month - 1 + months_on, 12)
    return dt.date(day.year + years, month + 1, 1)


def _month_end(day: dt.date) -> dt.date:
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])
