"""Lists action items and debrief points, and records staff's changes to them, for commands and pages alike.

A change shows in the store at once, and in the outputs at the next run. Bad input raises InputError.
"""

import datetime as dt
import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from ..schemas.errors import InputError
from ..schemas.findings import FINDINGS, POINT_KINDS, Finding
from ..schemas.workspace import utc_now
from ..sql.store import Store
from ..tasks.assemble.calendar_events import calendar_events
from ..tasks.assemble.finding_changes import with_changes
from .inputs.words import cycle_words

Row = dict[str, Any]
Covers = Callable[[tuple[str, ...]], bool]
SHORTEST_ID = 4


def list_findings(store: Store, finding: Finding) -> list[Row]:
    """All of them, with their transcripts' facts. Those that are not `shared` are for staff alone."""
    return store.rows(finding.listing)


def items_calendar(store: Store, items: Iterable[Row], *, private: bool) -> bytes | None:
    """The open items that have a due date, as an .ics file (text/calendar); None if there is no such item.

    `items` are some of `list_findings`' rows. Those of private transcripts go in only if `private`.
    """
    from ..tasks.render.calendar_file import calendar_file

    allowed = [row for row in items if row["shared"] or private]
    events = calendar_events(allowed, store.table_rows("action_changes"))
    return calendar_file(events) if events else None


def find_one(store: Store, finding: Finding, typed: str) -> Row:
    start = typed.strip().lower()
    rows = [row for row in store.table_rows(finding.table) if row[finding.id].startswith(start)]
    if len(rows) != 1 or len(start) < SHORTEST_ID:
        fault = f"is too short to tell the {finding.noun} by" if rows else f"is no {finding.noun}'s id"
        raise InputError(f"{typed} {fault}. To list them, use: peerbrief {finding.command} --all")
    return rows[0]


def set_status(store: Store, finding: Finding, typed_id: str, status: str) -> Row:
    """Returns it as it now stands."""
    if status not in finding.states:
        raise InputError(f"That {finding.noun} cannot be {status}. Make it {' or '.join(finding.states)}.")
    return _record(store, finding, find_one(store, finding, typed_id), {"status": status})


def correct(
    store: Store, finding: Finding, typed_id: str, asked: Mapping[str, str], *, covers: Covers = lambda squad: True
) -> Row:
    """`asked` has some of the finding's `fields`, as typed; an empty owner, timeframe or due date clears it.

    What follows is set too: the owner's id, and the date that a timeframe means. Returns it as it now stands.
    An owner who did not speak is sought only in the squads that `covers` allows.
    """
    if not asked or asked.keys() - set(finding.fields):
        raise InputError(f"Say what to correct of that {finding.noun}: {', '.join(finding.fields)}.")
    row = find_one(store, finding, typed_id)
    [transcript] = store.table_rows("transcripts", transcript_id=row["transcript_id"])
    values = {field: " ".join(value.split()) or None for field, value in asked.items()}
    if values.get(finding.text, "unchanged") is None:
        raise InputError(f"The {finding.text} cannot be empty. To take the {finding.noun} out, dismiss it.")
    if "kind" in values:
        values["kind"] = point_kind(asked["kind"])
    if "owner" in values:
        values["owner"], values["owner_id"] = _owner(store, transcript, values["owner"], covers)
    if values.get("due"):
        values["due"] = _typed_day(asked["due"].strip()).isoformat()
    if "timeframe" in values and "due" not in values:
        due = _due(values["timeframe"], transcript["date"])
        values["due"] = due.isoformat() if due else None
    return _record(store, finding, row, values)


def keep_late_changes(store: Store, last_seen: int) -> None:
    """A run stores items and points as they were when it began. This puts back what staff have changed meanwhile."""
    late = [change for change in store.table_rows("action_changes") if change["change_id"] > last_seen]
    for noun, id_ in {(change["finding"], change["item_id"]) for change in late}:
        finding = FINDINGS[noun]
        for row in store.table_rows(finding.table, **{finding.id: id_}):
            _store_changed(store, finding, row, (change for change in late if change["item_id"] == id_))


def point_kind(typed: str) -> str:
    """Takes "Went well" and "went-well" for went_well."""
    kind = "_".join(typed.lower().replace("-", " ").split())
    if kind not in POINT_KINDS:
        raise InputError(f"{typed!r} is no kind of point. Use one of: {', '.join(POINT_KINDS)}.")
    return kind


def _record(store: Store, finding: Finding, row: Row, values: Mapping[str, str | None]) -> Row:
    [transcript] = store.table_rows("transcripts", transcript_id=row["transcript_id"])
    last = max((change["change_id"] for change in store.table_rows("action_changes")), default=0)
    about = {name: transcript[name] for name in ("transcript_id", "file_id", "kind")} | {"finding": finding.noun}
    about |= {"item_id": row[finding.id], "item": json.dumps(row, default=str, ensure_ascii=False)}
    changes = [
        about | {"change_id": number, "field": field, "value": value, "made_at": utc_now()}
        for number, (field, value) in enumerate(values.items(), last + 1)
    ]
    for change in changes:
        store.add_row("action_changes", **change)
    store.workspace.mark_changed()
    return _store_changed(store, finding, row, changes)


def _store_changed(store: Store, finding: Finding, row: Row, changes: Iterable[Row]) -> Row:
    changed = with_changes(row, changes)
    store.delete(finding.table, **{finding.id: row[finding.id]})
    store.add_row(finding.table, **changed)
    return changed


def _typed_day(typed: str) -> dt.date:
    try:
        return dt.date.fromisoformat(typed)
    except ValueError:
        raise InputError(f"{typed!r} is not a date. Write it like 2026-10-16.") from None


def _owner(
    store: Store, transcript: dict[str, Any], typed: str | None, covers: Covers
) -> tuple[str | None, str | None]:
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
    found = people.match(typed, names) if people else ()
    matches = [id_ for id_ in found if id_ in names or (people and covers(people.by_id[id_].unit))]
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
