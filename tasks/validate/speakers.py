"""Which cycle a transcript belongs to, and who its speakers are on that cycle's roster."""

from typing import NamedTuple

import polars as pl

from ...schemas.table import Tables
from ..ingest.roster.people import People, Person
from .iteration import people_at

_IN_THE_END = 9999


class Cast(NamedTuple):
    cycle: str | None
    # Each named speaker; None unless exactly one person fits.
    people: dict[str, Person | None]


def cycle_people(record: Tables) -> dict[str, People]:
    """Everyone who was ever on each cycle's roster."""
    rosters = record["roster_rows"].partition_by("cycle", as_dict=True)
    return {
        str(cycle): people_at(record | {"roster_rows": rows}, _IN_THE_END) for (cycle,), rows in sorted(rosters.items())
    }


def find_casts(turn_rows: pl.DataFrame, record: Tables) -> dict[str, Cast]:
    """`turn_rows` also has the `batch` that brought each. Among cycles that fit alike, the newest by then is taken."""
    rosters = cycle_people(record)
    spelling = {cycle.casefold(): cycle for cycle in rosters}
    began = dict(
        record["roster_rows"].join(record["files"], on="file_id").group_by("cycle").agg(pl.min("batch")).rows()
    )
    talks = turn_rows.group_by("transcript_id").agg(
        pl.col("speaker").drop_nulls().unique().sort(), pl.col("cycle").min(), pl.col("batch").min()
    )
    casts = {}
    for transcript_id, speakers, named, batch in talks.iter_rows():
        ranked = []
        for cycle in [spelling.get(named.casefold(), str(named))] if named else rosters:
            people = {speaker: _only(rosters.get(cycle), speaker) for speaker in speakers}
            since = batch - began.get(cycle, 0)
            ranked.append(((sum(map(bool, people.values())), since >= 0, -abs(since), cycle), Cast(cycle, people)))
        casts[transcript_id] = max(ranked)[1] if ranked else Cast(None, dict.fromkeys(speakers))
    return casts


def _only(people: People | None, speaker: str) -> Person | None:
    found = people.match(speaker) if people else ()
    return people.by_id[found[0]] if people and len(found) == 1 else None
