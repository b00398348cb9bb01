"""The calendar events that action items give."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable

from ...schemas.drafts import Row


def calendar_events(items: Iterable[Row], changes: Iterable[Row]) -> list[Row]:
    """One for each open item that has a due date. Each item also has its transcript's `date` and `shared`.

    Its values are plain JSON, and depend on no clock, so the same items give the same file.
    """
    changed_at: defaultdict[str, list[dt.datetime]] = defaultdict(list)
    for change in changes:
        changed_at[change["item_id"]].append(change["made_at"])
    return [_event(item, changed_at[item["item_id"]]) for item in items if item["status"] == "open" and item["due"]]


def _event(item: Row, changed_at: list[dt.datetime]) -> Row:
    owner = "Everyone" if item["owner"] == "all" else item["owner"]
    notes = {
        "Owner": owner or "not said",
        "When": item["timeframe"],
        "From": ", ".join(map(str, filter(None, (item["transcript_id"], item["date"])))),
        "Item": item["item_id"],
    }
    set_on = dt.datetime.combine(item["date"] or item["due"], dt.time())
    return {
        "uid": f"{item['item_id']}@peerbrief",
        "day": item["due"].isoformat(),
        "summary": f"{owner}: {item['description']}" if owner else item["description"],
        "notes": [f"{name}: {value}" for name, value in notes.items() if value],
        "revision": len(changed_at),
        "revised_at": max(changed_at, default=set_on).isoformat(),
        "private": not item["shared"],
    }
