"""Erases a person: their sheets, those about them, their turns, and their name wherever others wrote it."""

import os

import polars as pl

from ...schemas.context import Place
from ...schemas.errors import InputError
from ...schemas.record import SHEET_TABLES
from ...sql.erasure import Eraser
from ...sql.iterations import typed_names
from ...sql.transcripts import load_rosters
from ...tasks.ingest.roster.people import People
from ...tasks.review.erased_people import erased_person
from ...tasks.review.mentions import remarks_without
from ...tasks.validate.fixes import with_matched_names
from ...tasks.validate.speakers import cycle_people
from .concerns import ConcernsBefore
from .decisions import erase_acknowledged_about, erase_name_from_reasons
from .signed_forms import ReviewBefore
from .transcripts import (
    erase_candidate_talk,
    erase_speaker,
    name_words,
    stored_casts,
)


def erase_person(
    store: Eraser, review: ReviewBefore, concerns: ConcernsBefore, typed: str, in_cycle: str | None
) -> str:
    casts, rosters = stored_casts(store), cycle_people(load_rosters(store))
    rosters = {cycle: people for cycle, people in rosters.items() if not in_cycle or cycle == in_cycle}
    matches = [(cycle, found) for cycle, people in rosters.items() for found in people.match(typed)]
    if not matches and (talks := erase_speaker(store, casts, typed, in_cycle)):
        names = [(typed, ""), *((word, "") for word in name_words(typed))]
        store.add_row("erased_people", **erased_person(None, "", [], names, talks))
        return f"the speaker {typed}"
    if len(matches) != 1:
        who = " or ".join(f"{found} of cycle {cycle}" for cycle, found in matches)
        raise InputError(f"{typed} {f'may be {who}' if who else 'is on no roster'}. Give the id, and --cycle.")
    [(cycle, candidate)] = matches
    people = rosters[cycle]

    listed = [
        text for text in store.distinct("roster_rows", "candidate_id", cycle) if people.match(text) == (candidate,)
    ]
    rows = store.table_rows("roster_rows", cycle=cycle, candidate_id=listed)
    erase_acknowledged_about(store, cycle, candidate, people)
    misspelt = _erase_matched_sheets(store, cycle, candidate)
    _erase_sheets(store, cycle, candidate, people)
    names = {row[part] for row in rows for part in ("first_name", "last_name", "preferred_name") if row[part]}
    for old, new in remarks_without(names, store.distinct("remark_rows", "text", cycle)).items():
        store.execute("reword_remark", cycle=cycle, old=old, new=new)
        store.erased["others' remarks that name them"] += 1
    talks = erase_candidate_talk(store, casts, cycle, candidate, names)
    stand_in = f"erased-{os.urandom(3).hex()}"
    store.execute("blank_person", cycle=cycle, typed=listed, stand_in=stand_in)
    store.erased["roster_rows"] += len(rows)
    concerns.erase_person(store, cycle, candidate, stand_in, names)
    for column in ("candidate_id", "rater_id", "ratee_id"):
        store.erase(cycle=cycle, **{column: candidate})
    handles = [candidate, *(row["email"] for row in rows if row["email"])]
    full_names = {(row["last_name"] or "", row["first_name"] or "") for row in rows}
    full_names |= {(row["last_name"] or "", row["preferred_name"]) for row in rows if row["preferred_name"]}
    # A mistyped id, or a name that fits others, may be someone else's in a later file.
    full_names |= {(text, "") for text in misspelt if not (people.match(text) or any(map(str.isdigit, text)))}
    store.add_row("erased_people", **erased_person(cycle, stand_in, handles, full_names, talks))
    review.erase_name(store, cycle, names)
    erase_name_from_reasons(store, cycle, names)
    return f"{candidate} of cycle {cycle}"


def _erase_matched_sheets(store: Eraser, cycle: str, candidate: str) -> set[str]:
    """Those that are theirs only by a fix. Gives the names that the sheets had for them."""
    theirs, misspelt = store.table("fixes", cycle=cycle, candidate_id=candidate, kind=["rater", "ratee"]), set()
    record = {"files": store.table("files"), "fixes": store.table("fixes", cycle=cycle)}
    for iteration in theirs["iteration"].unique():
        here = {"cycle": cycle, "iteration": iteration}
        typed = typed_names(store, Place(cycle, iteration)).with_columns(
            as_typed=pl.struct("file_id", "rater", "ratee")
        )
        meant = with_matched_names(typed, record, iteration)
        for sheet in meant.filter(pl.any_horizontal(pl.col("rater", "ratee") == candidate)).iter_rows(named=True):
            store.erase(**here, **sheet["as_typed"])
            misspelt |= {sheet["as_typed"][side] for side in ("rater", "ratee") if sheet[side] == candidate}
    store.delete("fixes", cycle=cycle, rater=candidate)
    return misspelt


def _erase_sheets(store: Eraser, cycle: str, candidate: str, people: People) -> None:
    """A name that a namesake shares is read as validation reads it: within the squad of the sheet's other person."""
    squadmates = {
        row["candidate_id"] for row in store.rows("squadmates", cycle=cycle, iteration=None, candidate_id=candidate)
    }
    for table in SHEET_TABLES:
        for column, other in (("rater", "ratee"), ("ratee", "rater")):
            others = store.distinct(table, other, cycle)
            for text in store.distinct(table, column, cycle):
                if people.match(text) == (candidate,):
                    store.erase(cycle=cycle, **{column: text})
                elif people.match(text, squadmates | {candidate}) == (candidate,):
                    near = [name for name in others if squadmates & set(people.match(name))]
                    store.erase(cycle=cycle, **{column: text, other: near})
