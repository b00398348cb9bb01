"""Records staff's changes to action items. Each shows in the store at once, and in the outputs at the next run."""

import datetime as dt
import json
from contextlib import suppress
from typing import Any

from ..schemas.errors import InputError
from ..schemas.workspace import utc_now
from ..sql.store import Store
from ..tasks.assemble.item_changes import changed_item
from .inputs.words import cycle_words

Item = dict[str, Any]
SHORTEST_ID = 4


def find_item(store: Store, typed: str) -> Item:
    start = typed.strip().lower()
    items = [item for item in store.table_rows("action_items") if item["item_id"].startswith(start)]
    if len(items) != 1 or len(start) < SHORTEST_ID:
        fault = "is too short to be an item's id" if items else "is no item's id"
        raise InputError(f"{typed} {fault}. To list them, use: peerbrief actions --all")
    return items[0]


def change_item(store: Store, item: Item, values: dict[str, str | None]) -> None:
    [transcript] = store.table_rows("transcripts", transcript_id=item["transcript_id"])
    last = max((change["change_id"] for change in store.table_rows("action_changes")), default=0)
    about = {name: transcript[name] for name in ("transcript_id", "file_id", "kind")}
    about |= {"item_id": item["item_id"], "item": json.dumps(item, default=str, ensure_ascii=False)}
    changes = [
        about | {"change_id": number, "field": field, "value": value, "made_at": utc_now()}
        for number, (field, value) in enumerate(values.items(), last + 1)
    ]
    for change in changes:
        store.add_row("action_changes", **change)
    store.delete("action_items", item_id=item["item_id"])
    store.add_row("action_items", **changed_item(item, changes))


def corrections(store: Store, item: Item, asked: dict[str, Any]) -> dict[str, str | None]:
    """What was asked, with what follows from it: the owner's id, and the date that a timeframe means."""
    [transcript] = store.table_rows("transcripts", transcript_id=item["transcript_id"])
    values = {field: " ".join(str(value).split()) or None for field, value in asked.items()}
    if "owner" in values:
        values["owner"], values["owner_id"] = _owner(store, transcript, values["owner"])
    if "timeframe" in values and "due" not in values:
        due = _due(values["timeframe"], transcript["date"])
        values["due"] = due.isoformat() if due else None
    return values


def _owner(store: Store, transcript: dict[str, Any], typed: str | None) -> tuple[str | None, str | None]:
    """A speaker is named as the transcript names them. Someone on no roster, such as an instructor, is as typed."""
    if typed is None or typed.casefold() == "all":
        return typed and "all", None
    speakers = [
        row for row in store.table_rows("speakers", transcript_id=transcript["transcript_id"]) if row["speaker"]
    ]
    if speaker := next((row for row in speakers if row["speaker"].casefold() == typed.casefold()), None):
        return speaker["speaker"], speaker["candidate_id"]

    from ..sql.transcripts import load_rosters
    from ..tasks.validate.speakers import cycle_people

    people = cycle_people(load_rosters(store)).get(transcript["cycle"])
    names = {row["candidate_id"]: row["speaker"] for row in speakers if row["candidate_id"]}
    matches = people.match(typed, names) if people else ()
    if len(matches) > 1:
        words = cycle_words(store)[transcript["cycle"]]
        raise InputError(f"{typed} may be {' or '.join(matches)}. Give the {words('candidate')}'s id.")
    if not people or not matches:
        return typed, None
    person = people.by_id[matches[0]]
    return names.get(matches[0], f"{person.first_name} {person.last_name}".strip()), matches[0]


def _due(timeframe: str | None, day: dt.date | None) -> dt.date | None:
    with suppress(ValueError):
        return dt.date.fromisoformat(timeframe or "")
    if timeframe is None or day is None:
        return None
    from ..tasks.extract.actions.due_dates import due_date

    return due_date(timeframe, day)
