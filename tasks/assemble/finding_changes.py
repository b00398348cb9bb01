"""Lays staff's changes over the items or points that were found, also after a transcript was corrected."""

import datetime as dt
import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from rapidfuzz import fuzz

from ...schemas.drafts import Row
from ...schemas.findings import Finding

# How alike, out of 100, a changed one and a newly found one must be to be the same.
_ALIKE = 75
_COMPARED_CHARACTERS = 1000


def with_changes(row: Row, changes: Iterable[Row]) -> Row:
    for change in sorted(changes, key=lambda change: change["change_id"]):
        field, value = change["field"], change["value"]
        row = row | {field: _typed(field, value), "corrected": row["corrected"] or field != "status"}
    return row


def apply_changes(finding: Finding, found: list[Row], changes: list[Row], kind: str | None) -> list[Row]:
    """One transcript's items or points. A changed one that is no longer found stays, without the words behind it."""
    by_id: defaultdict[str, list[Row]] = defaultdict(list)
    for change in sorted(changes, key=lambda change: change["change_id"]):
        if change["finding"] == finding.noun:
            by_id[change["item_id"]].append(change)
    rows = _known_again(finding, found, {id_: _as_it_stood(own[0]) for id_, own in by_id.items()})
    for id_ in sorted(by_id.keys() - {row[finding.id] for row in rows}):
        # What a private version said must not appear because a later one is shared.
        if all(change["kind"] == kind for change in by_id[id_]):
            rows.append(_as_it_stood(by_id[id_][-1]) | {"position": len(rows) + 1, "turns": [], "words": ""})
    return [with_changes(row, by_id[row[finding.id]]) for row in rows]


def _known_again(finding: Finding, found: list[Row], seen: dict[str, Row]) -> list[Row]:
    """The found ones, each under the id of the changed one that it is a new wording of."""
    lost = seen.keys() - {row[finding.id] for row in found}
    pairs = [
        (-_likeness(finding, seen[id_], row), at, id_)
        for id_ in lost
        for at, row in enumerate(found)
        if row[finding.id] not in seen
    ]
    ids: dict[int, str] = {}
    for unlikeness, at, id_ in sorted(pairs):
        if -unlikeness >= _ALIKE and at not in ids and id_ not in ids.values():
            ids[at] = id_
    return [row | {finding.id: ids.get(at, row[finding.id])} for at, row in enumerate(found)]


def _likeness(finding: Finding, one: Row, other: Row) -> float:
    return sum(
        fuzz.ratio(one[name][:_COMPARED_CHARACTERS].lower(), other[name][:_COMPARED_CHARACTERS].lower()) / 2
        for name in (finding.text, "words")
    )


def _as_it_stood(change: Row) -> Row:
    return {field: _typed(field, value) for field, value in json.loads(change["item"]).items()}


def _typed(field: str, value: Any) -> Any:
    return dt.date.fromisoformat(value) if field == "due" and value else value
