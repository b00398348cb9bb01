"""Closed squads, which stay as they stood until staff reopen them."""

from dataclasses import dataclass, replace
from functools import cache

import polars as pl

from ...schemas.problems import Problem, listed, problem
from ...schemas.sheets import SQUAD_KEY
from ...schemas.table import Tables
from ..ingest.roster.membership import Roster, read_roster, squad_key
from ..ingest.roster.people import Person
from .fixes import with_dropouts


@dataclass(frozen=True)
class Moment:
    """The record at one time: the files that were in it and not withdrawn, its withdrawals, and its roster."""

    batch: int
    files: pl.DataFrame
    withdrawals: pl.DataFrame
    roster: Roster

    def squad(self, key: tuple[str, ...]) -> dict[str, Person]:
        return {who: person for who, person in self.roster.people.items() if squad_key(person.unit) == key}


Closed = dict[tuple[str, ...], Moment]


def moments(record: Tables, iteration: int) -> tuple[Moment, Closed]:
    """The present, and the moment at which each closed squad was closed."""
    roster_files = set(record["roster_rows"]["file_id"].unique())
    withdrawals = record["withdrawals"].filter(pl.col("file_id").is_not_null() | (pl.col("iteration") == iteration))
    pinned: dict[tuple[str, ...], dict[str, Person]] = {}
    closed: Closed = {}

    @cache
    def roster_of(file_ids: frozenset[int]) -> Roster:
        files = record["files"].filter(pl.col("file_id").is_in(list(file_ids)))
        roster = read_roster(record["roster_rows"], files, iteration)
        # Transcripts are matched to everyone who was ever listed, so their record has no fixes.
        return with_dropouts(roster, record["fixes"], iteration) if "fixes" in record else roster

    def moment(batch: int, made: pl.DataFrame) -> Moment:
        files = record["files"].filter(pl.col("batch") <= batch).join(made, on="file_id", how="anti")
        roster = roster_of(frozenset(roster_files.intersection(files["file_id"])))
        return Moment(batch, files, made, _held(roster, closed, pinned))

    closures = record["closures"].filter(pl.col("iteration") == iteration).sort("closure_id")
    for closure in closures.iter_rows(named=True):
        key = squad_key(tuple(closure[level] for level in SQUAD_KEY))
        if not closure["closed"]:
            closed.pop(key, None)
        elif key not in closed:
            # Closing a closed squad again must not let in the sheets that wait.
            made = withdrawals.filter(pl.col("batch") <= closure["batch"], pl.col("made_at") <= closure["made_at"])
            closed[key] = moment(closure["batch"], made)
            pinned[key] = closed[key].squad(key)
    return moment(max(record["files"]["batch"], default=0), withdrawals), closed


def _held(roster: Roster, closed: Closed, pinned: dict[tuple[str, ...], dict[str, Person]]) -> Roster:
    """The roster without the changes that would touch a closed squad."""
    if not closed:
        return roster
    stood = {who: person for key in closed for who, person in pinned[key].items()}
    people = roster.people | stood
    waiting = [person.label for who, person in stood.items() if not _same(person, roster.people.get(who))]
    for who in roster.people.keys() - stood.keys():
        if moment := closed.get(squad_key(people[who].unit)):
            joiner, before = people.pop(who), moment.roster.people.get(who)
            waiting.append(joiner.label)
            if before and squad_key(before.unit) not in closed:
                people[who] = replace(joiner, unit=before.unit)
    return Roster(people, roster.problems + ([_waiting(sorted(waiting))] if waiting else []))


def _same(stood: Person, now: Person | None) -> bool:
    return stood is now or (
        now is not None and (stood.label, stood.unit, stood.active) == (now.label, now.unit, now.active)
    )


def _waiting(labels: list[str]) -> Problem:
    return problem(
        "roster_change_waits",
        f"A roster change for {listed(labels)} does not touch this iteration, as the squad is closed.",
        "If it should, run `peerbrief reopen` for the squad.",
        severity="notice",
    )
