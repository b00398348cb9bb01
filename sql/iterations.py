"""Reads an iteration's record, and replaces its results."""

import polars as pl

from ..schemas.context import Place
from ..schemas.record import SHEET_TABLES
from ..schemas.sheets import SQUAD_KEY
from ..schemas.stage_tables import Record
from ..schemas.store import OF_CANDIDATE, OF_ITERATION
from ..schemas.table import Tables
from .store import AllBut, Store


def load_roster(store: Store, cycle: str) -> Tables:
    """The part of the record that says who is in a cycle now, with no squad held as it was when it closed."""
    return {
        "files": store.table("files"),
        "withdrawals": store.table("withdrawals"),
        "roster_rows": store.table("roster_rows", cycle=cycle),
        "closures": store.table("closures", cycle=cycle).clear(),
        "fixes": store.table("fixes", cycle=cycle),
    }


def load_record(store: Store, place: Place) -> Record:
    sheets = (*SHEET_TABLES, "closures")
    return Record(**load_roster(store, place.cycle) | {name: store.table(name, **place.columns()) for name in sheets})


def typed_names(store: Store, place: Place) -> pl.DataFrame:
    """Each file's raters, and those whom they rate, as typed."""
    rows = (store.table(name, **place.columns()).select("file_id", "rater", "ratee") for name in SHEET_TABLES)
    return pl.concat(rows).unique()


def candidates_still_in(store: Store, place: Place, members: pl.DataFrame) -> list[str]:
    """Those of `members` whose stored result is from the squad that they are in now."""
    stored = store.table("standings", **place.columns())
    return stored.join(members.filter("active"), on=["candidate_id", *SQUAD_KEY], how="semi")["candidate_id"].to_list()


def replace_results(store: Store, place: Place, tables: Tables, kept: list[str]) -> None:
    """Replaces the tables given. Candidates in `kept` keep their stored rows, and all other candidates lose theirs."""
    here = place.columns()
    for name in OF_ITERATION | OF_CANDIDATE:
        if name in OF_CANDIDATE and kept:
            store.delete(name, **here, candidate_id=AllBut(kept))
        elif name in OF_CANDIDATE or name in tables:
            store.delete(name, **here)
        if name in tables:
            store.append(name, tables[name], **here)


def move_sources(store: Store, place: Place, remarks: pl.DataFrame) -> None:
    """Gives the stored remarks the sources that these have."""
    with store.arriving(remarks.select("candidate_id", "rater_id", "source").unique()):
        store.execute("move_sources", **place.columns())


def forget_iteration(store: Store, place: Place) -> None:
    for name in OF_ITERATION | OF_CANDIDATE:
        store.delete(name, **place.columns())
