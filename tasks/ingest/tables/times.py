"""Submission times. They matter only for which of two versions of a sheet is the latest."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from ....schemas.errors import InputError
from .block import Block

TIME_COLUMNS = ("modified_at", "submitted_at", "recorded_at")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ZONE_HOURS = {
    "z": 0, "utc": 0, "gmt": 0, "est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7,
    "akst": -9, "akdt": -8, "hst": -10, "bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "jst": 9,
}  # fmt: skip
# Not dateutil, which takes 11 times as long, reads GMT-5 as +05:00, and with the day first makes 2026-03-04 April.
_TIME = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    r"(?P<a>\d{1,4}|[a-z]{3,9})(?P<mark>[-/. ]*)(?P<b>\d{1,2}|[a-z]{3,9})[-/., ]*(?P<c>\d{1,4})"
    r"(?:(?:,? |t| at )(?P<hour>\d{1,2})[:.]?(?P<minute>\d\d)(?:[:.](?P<second>\d\d(?:\.\d+)?))?"
    r" ?(?:(?P<half>[ap])\.?m\.?)?"
    r" ?(?P<zone>[a-z]{1,5})?(?:(?P<sign>[-+−])(?P<hours>\d{1,2}):?(?P<minutes>\d\d)?)?)?"
)
_EXCEL_SERIAL = re.compile(r"[3-7]\d{4}([.,]\d+)?")
_EXCEL_EPOCH = datetime(1899, 12, 30)

# A time read with the month first, and with the day first. The two are the same unless the order is open.
Readings = tuple[datetime | None, datetime | None]


def read_times(block: Block, sheets: Iterable[Hashable]) -> list[datetime | None]:
    """Each row's time. `sheets` is the same for rows that are versions of one sheet."""
    cells = block.first_filled(TIME_COLUMNS)
    if not any(cells):
        return [None] * len(cells)
    readings = {cell: _readings(cell) for cell in set(cells)}
    if unread := [at for at, cell in enumerate(cells) if cell and not any(readings[cell])]:
        cause = f"Submission times that could not be read were left out: {len(unread)}, from this row on."
        remedy = "If a sheet was sent twice, write its times like 2026-03-14 19:05."
        row, detail = block.numbers[unread[0]], cells[unread[0]]
        block.notice(row, "unreadable_time", cause, remedy, column="submitted_at", detail=detail)
    # One time that can be read in only one order settles the order of all.
    orders = {int(by_month is None) for by_month, by_day in readings.values() if (by_month is None) != (by_day is None)}
    order = min(orders, default=0)
    if len(orders) != 1:
        _check_open_order(block, [readings[cell] for cell in cells], sheets)
    times = {cell: _in_utc(pair[order] or pair[1 - order], block.time_zone) for cell, pair in readings.items()}
    return [times[cell] for cell in cells]


def read_day(text: str) -> date | None:
    """The day that a line such as "Date: 14 Oct 2026" gives, unless its day and month could be swapped."""
    plain = re.sub(r"(?i)^date: *|(?<=\d)(st|nd|rd|th)\b", "", " ".join(text[:80].split()))
    days = {time.date() for time in _readings(plain) if time}
    return days.pop() if len(days) == 1 else None


def _check_open_order(block: Block, readings: list[Readings], sheets: Iterable[Hashable]) -> None:
    still_open = [at for at, pair in enumerate(readings) if all(pair) and pair[0] != pair[1]]
    if not still_open:
        return
    remedy = "Format the times like 2026-03-14 19:05, or bring the file as xlsx."
    versions: defaultdict[Hashable, list[tuple[datetime, datetime, int]]] = defaultdict(list)
    for sheet, (by_month, by_day), number in zip(sheets, readings, block.numbers, strict=True):
        first, second = _in_utc(by_month or by_day, None), _in_utc(by_day or by_month, None)
        if first and second:
            versions[sheet].append((first, second, number))
    for rows in versions.values():
        if (latest := max(rows)) != (other := max(rows, key=lambda row: row[1:])):
            raise InputError(
                f"{block.grid.place(latest[2])} and row {other[2]} are versions of one sheet, and which is the later "
                f"depends on whether their dates put the day or the month first. {remedy}"
            )
    cause = "The dates do not show whether the day or the month comes first. They were read with the month first."
    remedy = f"If that is wrong and another file has versions of these sheets: {remedy}"
    block.notice(block.numbers[still_open[0]], "date_order", cause, remedy, column="submitted_at")


def _in_utc(time: datetime | None, zone: str | None) -> datetime | None:
    if time and zone and not time.tzinfo:
        with suppress(ZoneInfoNotFoundError, ValueError, OSError):
            time = time.replace(tzinfo=UTC if zone == "Z" else ZoneInfo(zone))
    return time.astimezone(UTC).replace(tzinfo=None) if time and time.tzinfo else time


def _readings(cell: str) -> Readings:
    if _EXCEL_SERIAL.fullmatch(cell):
        time = _EXCEL_EPOCH + timedelta(seconds=round(float(cell.replace(",", ".")) * 86_400))
        return time, time
    parts = _TIME.fullmatch(cell.lower())
    if not parts:
        return None, None
    a, b, c = parts.group("a", "b", "c")
    if a.isdecimal() and len(a) == 4:
        time = _time(a, b, c, parts)
    elif not a.isdecimal():
        time = _time(c, a, b, parts)
    elif not b.isdecimal() or parts["mark"].startswith("."):
        time = _time(c, b, a, parts)
    elif parts["mark"]:
        return _time(c, a, b, parts), _time(c, b, a, parts)
    else:
        time = None
    return time, time


def _time(year: str, month: str, day: str, parts: re.Match[str]) -> datetime | None:
    hour = int(parts["hour"] or 0)
    if parts["half"]:
        hour = hour % 12 + 12 * (parts["half"] == "p")
    try:
        time = datetime(
            int(year) + 2000 * (len(year) == 2),
            int(month) if month.isdecimal() else _MONTHS.index(month[:3]) + 1,
            int(day),
            hour,
            int(parts["minute"] or 0),
        ) + timedelta(seconds=float(parts["second"] or 0))
    except (ValueError, OverflowError):
        return None
    if not 1990 < time.year < 2200:
        return None
    if parts["sign"]:
        offset = timedelta(hours=int(parts["hours"]), minutes=int(parts["minutes"] or 0))
        return (time - offset if parts["sign"] == "+" else time + offset).replace(tzinfo=UTC)
    if parts["zone"] in _ZONE_HOURS:
        return (time - timedelta(hours=_ZONE_HOURS[parts["zone"]])).replace(tzinfo=UTC)
    return time
