"""Reads an iteration's record, and replaces its results."""

import polars as pl

from ..schemas.context import Place
from ..schemas.record import ROW_TABLES
from ..schemas.sheets import SQUAD_KEY
from ..schemas.stage_tables import Record
from ..schemas.store import OF_CANDIDATE, OF_ITERATION
from ..schemas.table import Tables
from .store import Store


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
    sheets = (*ROW_TABLES[1:], "closures")
    return Record(**load_roster(store, place.cycle) | {name: store.table(name, **place.columns()) for name in sheets})


def typed_names(store: Store, place: Place) -> pl.DataFrame:
    """Each file's raters, and those whom they rate, as typed."""
    rows = (store.table(name, **place.columns()).select("file_id", "rater", "ratee") for name in ROW_TABLES[1:])
    return pl.concat(rows).unique()


def candidates_still_in(store: Store, place: Place, members: pl.DataFrame) -> list[str]:
    """Those of `members` whose stored result is from the squad that they are in now."""
    stored = store.table("standings", **place.columns())
    return stored.join(members.filter("active"), on=["candidate_id", *SQUAD_KEY], how="semi")["candidate_id"].to_list()


def replace_results(store: Store, place: Place, tables: Tables, kept: list[str]) -> None:
    """Replaces the tables given. Candidates in `kept` keep their stored rows, and all other candidates lose theirs."""
    here = place.columns()
    for name, model in (OF_ITERATION | OF_CANDIDATE).items():
        columns = list(model.column_types())
        frames = [tables[name].select(columns)] if name in tables else []
        if name in OF_CANDIDATE and kept:
            frames.append(store.table(name, **here, candidate_id=kept).select(columns))
        if frames or name in OF_CANDIDATE:
            store.delete(name, **here)
        for frame in frames:
            store.append(name, frame, **here)


def forget_iteration(store: Store, place: Place) -> None:
    for name in OF_ITERATION | OF_CANDIDATE:
        store.delete(name, **place.columns())
