"""Which cycle a transcript belongs to, and who its speakers are on that cycle's roster."""

from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from ...schemas.table import Tables
from ..ingest.roster.people import People, Person
from ..text.display_names import ASIDE, bare_name
from ..text.folding import fold_text
from .iteration import people_at

_IN_THE_END = 9999
_SUFFIXES = {"jr", "sr", "ii", "iii", "iv"}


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
    if not people:
        return None
    found = people.match(speaker) or _by_display_name(people, speaker)
    return people.by_id[found[0]] if len(found) == 1 else None


def _by_display_name(people: People, speaker: str) -> tuple[str, ...]:
    """Who is meant by the likes of "Long, Hannah M 2dLt USMC TBS (USA)". Staff share surnames with candidates, so what
    is left of such a name must be a first name and a surname."""
    in_asides = {who for aside in ASIDE.findall(speaker) for who in people.match(aside)}
    for name, left_off in _shorter_names(speaker):
        if found := people.match(name):
            sure = all(_is_full_name(people.by_id[who], name, left_off) for who in found)
            return found if sure and (not in_asides or in_asides.intersection(found)) else ()
    return ()


def _shorter_names(speaker: str) -> Iterator[tuple[str, list[str]]]:
    """The name with more and more left off its end, and the words left off."""
    name = bare_name(speaker)
    yield name, []
    before_comma, _, rest = name.partition(",")
    words = rest.split()[:12]
    for kept in reversed(range(len(words))):
        yield f"{before_comma}, {' '.join(words[:kept])}", fold_text(" ".join(words[kept:])).split()


def _is_full_name(person: Person, name: str, left_off: list[str]) -> bool:
    """Nor may the words left off tell of someone else, as "Sr" or another middle name would."""
    words, given = fold_text(name).split(), fold_text(person.first_name).split()
    is_whole = len(words) > 1 and bool(given) and given[0] in words
    middle_differs = bool(left_off) and len(given) > 1 and given[1] not in words and given[1][0] != left_off[0][0]
    return is_whole and not middle_differs and _SUFFIXES.isdisjoint(left_off[:2])
