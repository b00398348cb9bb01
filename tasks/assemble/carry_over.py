"""What is still open from a team's earlier talks, for each of its later ones."""

import datetime as dt
import json
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

import polars as pl

from ...schemas.drafts import Row
from ...schemas.findings import ITEM
from ...schemas.stage_tables import CarriedOver
from ..text.display_names import bare_name
from ..text.folding import fold_text
from ..text.lexicon import is_ordinary_word
from .finding_changes import apply_changes

# A team that closes nothing would otherwise get a longer list every time.
_MOST_OLDER_ITEMS = 5
_SHOWN = ("item_id", "description", "owner", "timeframe", "due")


@dataclass(frozen=True)
class _Talk:
    id: str
    arrival: int
    day: dt.date | None
    shared: bool
    cycle: str | None
    team: str | None
    people: frozenset[str]
    all_named: bool
    items: list[Row]


def carry_over(
    transcripts: pl.DataFrame, speakers: pl.DataFrame, action_items: pl.DataFrame, action_changes: pl.DataFrame
) -> CarriedOver:
    """`transcripts` are in order of arrival, and the items as found. A talk with nothing to recall gets no row."""
    talks = list(_talks(transcripts, speakers, action_items, action_changes))
    by_mark: defaultdict[Hashable, list[_Talk]] = defaultdict(list)
    for talk in talks:
        for mark in _marks(talk):
            by_mark[mark].append(talk)
    rows = []
    for talk in talks:
        near = {other.id: other for mark in _marks(talk) for other in by_mark[mark]}.values()
        earlier = [other for other in near if _is_before(other, talk) and _is_same_team(other, talk)]
        if earlier and (recalled := _recalled(_latest_first(earlier), talk.day)):
            rows.append((talk.id, json.dumps(recalled, default=str)))
    return CarriedOver(pl.DataFrame(rows, {"transcript_id": pl.String, "content": pl.String}, orient="row"))


def _talks(transcripts: pl.DataFrame, *tables: pl.DataFrame) -> Iterator[_Talk]:
    speakers, found, changes = (table.rows_by_key("transcript_id", named=True, include_key=True) for table in tables)
    for arrival, row in enumerate(transcripts.iter_rows(named=True)):
        id_ = row["transcript_id"]
        people = [_person(speaker) for speaker in speakers.get(id_, [])]
        items = apply_changes(ITEM, found.get(id_, []), changes.get(id_, []), row["kind"])
        yield _Talk(
            id=id_,
            arrival=arrival,
            day=row["date"],
            shared=row["shared"],
            cycle=row["cycle"],
            team=row["team_id"] and row["team_id"].casefold(),
            people=frozenset(filter(None, people)),
            all_named=all(people),
            items=[item for item in items if item["status"] != "dismissed"],
        )


def _person(speaker: Row) -> str | None:
    """None for a label that any team's talk may have, such as "Speaker 1", "B", "PM" or "Squad Leader"."""
    if speaker["candidate_id"]:
        return f"id {speaker['candidate_id']}"
    name = bare_name(speaker["speaker"] or "").strip()
    words = fold_text(name).split()
    is_code = any(map(str.isdigit, name)) or (name.isupper() and len(name) <= 3)
    is_role = all(len(word) == 1 or is_ordinary_word(word) for word in words)
    return None if is_code or is_role else " ".join(sorted(words))


def _marks(talk: _Talk) -> list[Hashable]:
    """Two talks of one team have one of these in common, so no others need be compared."""
    return [*talk.people, *([(talk.cycle, talk.team)] if talk.team else [])]


def _is_same_team(one: _Talk, other: _Talk) -> bool:
    if (one.shared, one.cycle) != (other.shared, other.cycle):
        return False
    if not one.shared:  # What was said in private is recalled only to the very same people.
        return one.all_named and other.all_named and one.people == other.people and len(one.people) > 1
    if one.team and other.team:
        return one.team == other.team
    both = len(one.people & other.people)
    return both > 1 and 2 * both > len(one.people | other.people)


def _is_before(one: _Talk, other: _Talk) -> bool:
    if one.day and other.day and one.day != other.day:
        return one.day < other.day
    return one.arrival < other.arrival


def _latest_first(talks: list[_Talk]) -> list[_Talk]:
    """A talk with no day comes after all that arrived before it."""
    latest, places = dt.date.min, {}
    for talk in sorted(talks, key=lambda talk: talk.arrival):
        latest = max(latest, talk.day or latest)
        places[talk.id] = (talk.day or latest, talk.arrival)
    return sorted(talks, key=lambda talk: places[talk.id], reverse=True)


def _recalled(earlier: list[_Talk], today: dt.date | None) -> Row | None:
    def still_open(talk: _Talk) -> list[Row]:
        return [
            {name: item[name] for name in _SHOWN}
            | {"talk": talk.id, "overdue": bool(today and item["due"] and item["due"] < today)}
            for item in talk.items
            if item["status"] == "open"
        ]

    last, older = earlier[0], [item for talk in earlier[1:] for item in still_open(talk)]
    if not last.items and not older:
        return None
    return {
        "talk": last.id,
        "date": last.day,
        "total": len(last.items),
        "open": still_open(last),
        "older": older[:_MOST_OLDER_ITEMS],
        "older_left_out": len(older[_MOST_OLDER_ITEMS:]),
    }
