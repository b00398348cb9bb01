"""Events as an iCalendar file (RFC 5545)."""

import datetime as dt
import re
from typing import Any

from icalendar import Calendar, Event

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


def calendar_file(events: list[dict[str, Any]]) -> bytes:
    """All-day events that leave the day free and invite nobody."""
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//peerbrief//Action items//EN")
    for entry in events:
        event, day = Event(), dt.date.fromisoformat(entry["day"])
        event.add("uid", entry["uid"])
        event.add("dtstamp", dt.datetime.fromisoformat(entry["revised_at"]).replace(tzinfo=dt.UTC))
        event.add("sequence", entry["revision"])
        event.add("dtstart", day)
        if day < dt.date.max:
            event.add("dtend", day + dt.timedelta(days=1))
        event.add("summary", _CONTROL.sub(" ", entry["summary"]))
        event.add("description", "\n".join(_CONTROL.sub(" ", note) for note in entry["notes"]))
        event.add("transp", "TRANSPARENT")
        if entry["private"]:
            event.add("class", "PRIVATE")
        calendar.add_component(event)
    return calendar.to_ical()
