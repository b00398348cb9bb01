"""Applies staff's fixes. None can be made or undone while its squad is closed, so each holds for every moment."""

from dataclasses import replace

import polars as pl

from ...schemas.table import Tables
from ..ingest.roster.membership import Roster
from ..text.folding import id_key


def fixes_in_force(fixes: pl.DataFrame) -> pl.DataFrame:
    return fixes.filter(~pl.col("undone").any().over("fix_id"))


def with_dropouts(roster: Roster, fixes: pl.DataFrame, iteration: int) -> Roster:
    left = fixes_in_force(fixes).filter(pl.col("iteration") <= iteration, kind="dropout")["candidate_id"]
    keys = roster.people.keys() & set(map(id_key, left))
    return replace(roster, people=roster.people | {key: replace(roster.people[key], active=False) for key in keys})


def with_matched_names(sheets: pl.DataFrame, record: Tables, iteration: int) -> pl.DataFrame:
    """Puts an id in the place of each `rater` and `ratee` that staff matched.

    A fix keeps to its file's versions, as a "Smith" in another file may be another Smith.
    """
    fixes = fixes_in_force(record["fixes"]).filter(pl.col("kind") != "dropout", iteration=iteration)
    if fixes.is_empty():
        return sheets
    files, key = record["files"].select("file_id", "path"), ["file_id", "rater", "ratee"]
    fixes = fixes.join(files, on="file_id").drop("file_id").join(files, on="path").sort("fix_id")
    for side in ("rater", "ratee"):
        matched = fixes.filter(kind=side).unique(key, keep="last").select(*key, meant="candidate_id")
        typed = [pl.col("file_id"), pl.col("rater").str.strip_chars(), pl.col("ratee").str.strip_chars()]
        sheets = sheets.join(
            matched, left_on=typed, right_on=key, how="left", coalesce=False, suffix="_fixed", maintain_order="left"
        ).select(pl.coalesce("meant", side).alias(side) if name == side else name for name in sheets.columns)
    return sheets
