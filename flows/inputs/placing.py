"""Gives files that were just read their cycles and iterations, by what the store has."""

import polars as pl

from ...schemas.record import SHEET_TABLES
from ...schemas.settings import Settings
from ...schemas.table import Tables
from ...schemas.workspace import Workspace
from ...sql.store import Store, open_store
from ...tasks.ingest.placing import Arrival, place_files
from ...tasks.review.without_erased import WithoutErased
from .new_files import Incoming


def place_incoming(
    workspace: Workspace, settings: Settings, readable: list[tuple[Incoming, Tables]]
) -> tuple[list[Tables], Tables]:
    """Each file's placed tables, and what of the store they were placed by. It changes nothing."""
    if not readable:
        return [], {}
    with open_store(workspace) as store:
        known = known_for_placing(store, readable)
    arrivals = [
        Arrival(file.source.name, tables, file.source.cycle, file.source.iteration, file.source.kind, file.sha256)
        for file, tables in readable
    ]
    return place_files(arrivals, known, settings, WithoutErased(known["erased_people"])), known


def known_for_placing(store: Store, readable: list[tuple[Incoming, Tables]]) -> Tables:
    files = store.table("files")
    placeless = [
        file.source.name
        for file, tables in readable
        if any(tables[name]["iteration"].has_nulls() for name in SHEET_TABLES)
    ]
    has_turns = any(tables["turn_rows"].height for _, tables in readable)
    placements = store.frame("placements")
    placed = files.join(placements.filter(pl.col("iteration") > 0), on="file_id", how="semi")
    earlier = (
        placed.filter(pl.col("path").is_in(placeless)).group_by("path").agg(pl.max("file_id"))["file_id"].to_list()
    )
    return {
        "files": files,
        "withdrawals": store.table("withdrawals"),
        "roster_rows": store.table("roster_rows"),
        "placements": placements,
        "transcript_versions": store.frame("transcript_versions"),
        "earlier_turns": store.frame("latest_turn_rows").select("transcript_id", "text")
        if has_turns
        else pl.DataFrame(),
        "erased_people": store.table("erased_people"),
        "latest_pairs": store.frame("latest_pairs"),
        "earlier_rows": store.table("remark_rows", file_id=earlier),
        "earlier_ranks": store.table("ranking_rows", file_id=earlier),
    }
