"""Gives each arriving row its cycle and iteration. What is in doubt waits, so that nothing overwrites the last."""

from dataclasses import replace
from typing import Protocol

import polars as pl

from ....schemas.record import ROW_TABLES, SHEET_TABLES
from ....schemas.settings import Settings
from ....schemas.table import Tables
from ...text.folding import fold_text
from ..roster.people import People
from ..sheets.values import read_rank
from .arrivals import UNPLACED, Arrival, FileToPlace, History
from .cycles import place_cycles
from .rosters import place_rosters
from .transcripts import place_transcripts

__all__ = ["Arrival", "place_files"]

# Fewer rewritten sheets than this are corrections, however small the file.
_FEW = 3
_SAY_ITERATION = "Run it again with --iteration N, or move it to inbox/iteration-N/."


class Exclusions(Protocol):
    """Takes out of arriving files what must not be stored."""

    def from_evaluations(self, files: list[FileToPlace], history: History) -> None: ...

    def from_transcripts(self, tables: Tables, path: str) -> Tables: ...


def place_files(arrivals: list[Arrival], known: Tables, settings: Settings, exclusions: Exclusions) -> list[Tables]:
    """Each arrival's tables with cycle and iteration filled, and problems added.

    `known` has the record's files, withdrawals and roster_rows, and:
    - placements: each stored file_id, cycle and iteration of sheets;
    - earlier_rows, earlier_ranks: the remark and ranking rows of each arriving path's last placed version;
    - latest_pairs: each cycle, iteration, rater and ratee of each cycle's latest iteration;
    - transcript_versions: each stored file_id and transcript_id of turns;
    - earlier_turns: the transcript_id and text of each turn of each transcript's latest version.
    """
    if any(len(arrival.tables.get(name, ())) for arrival in arrivals for name in ("turn_rows", "score_rows")):
        arrivals = [
            replace(arrival, tables=exclusions.from_transcripts(tables, arrival.path))
            for arrival, tables in zip(arrivals, place_transcripts(arrivals, known), strict=True)
        ]
    evaluations = [arrival for arrival in arrivals if any(arrival.tables[name].height for name in ROW_TABLES)]
    by_path = _place_evaluations(evaluations, known, exclusions, settings) if evaluations else {}
    return [by_path.get(arrival.path, arrival.tables) for arrival in arrivals]


def _place_evaluations(
    arrivals: list[Arrival], known: Tables, exclusions: Exclusions, settings: Settings
) -> dict[str, Tables]:
    history, files = History(known), [FileToPlace(arrival) for arrival in arrivals]
    place_cycles(files, history)
    exclusions.from_evaluations(files, history)
    for file in files:
        for cycle in file.stated("cycle", SHEET_TABLES):
            _place_sheets(file, cycle, history)
    place_rosters(files, history, settings.rubric)
    return {file.path: file.result() for file in files}


def _place_sheets(file: FileToPlace, cycle: str, history: History) -> None:
    in_cycle, asked = pl.col("cycle") == cycle, file.arrival.iteration
    iterations = file.stated("iteration", SHEET_TABLES, in_cycle)
    stated = [iteration for iteration in iterations if iteration != UNPLACED]
    if asked and stated and asked not in stated:
        clash = f"The file says iteration {', '.join(map(str, stated))}, but its folder or --iteration says {asked}."
        remedy = "Make the two agree and run again."
        # A template copied from the last iteration would overwrite it.
        if set(stated) & (history.iterations(cycle) - history.iterations(cycle, file.path)):
            file.notice("iteration_clash", f"{clash} Its sheets wait, as they would replace others.", remedy)
            file.set("iteration", UNPLACED, SHEET_TABLES, in_cycle)
            return
        file.notice("iteration_clash", f"{clash} The file's own word counts.", remedy)
    blank = in_cycle & pl.col("iteration").is_null()
    if not file.stated("cycle", SHEET_TABLES, blank):
        return
    if len(stated) == 1:
        iteration = stated[0]
    elif asked or stated:
        iteration = asked if asked in stated or not stated else None
    else:
        iteration = _unsaid_iteration(file, cycle, history)
    file.set("iteration", iteration or UNPLACED, SHEET_TABLES, blank)


def _unsaid_iteration(file: FileToPlace, cycle: str, history: History) -> int | None:
    if not history.iterations(cycle):
        return 1
    file_id, places = history.last_places(file.path)
    earlier = [iteration for its_cycle, iteration in places if its_cycle == cycle]
    if len(earlier) != 1:
        return None
    same_bytes = history.known["files"].filter(file_id=file_id, sha256=file.arrival.sha256).height
    if not same_bytes and _rewritten(file, history, file_id, history.people(cycle, earlier[0])):
        cause = (
            f"Most of the file has changed since it was iteration {earlier[0]}, so it may be the next saved over it."
        )
        file.notice("saved_over", cause, _SAY_ITERATION)
        return None
    return earlier[0]


def _rewritten(file: FileToPlace, history: History, file_id: int | None, people: People) -> bool:
    """Whether most sheets that both versions have differ in most of their remarks, or in their rank."""
    for now, before, cell in (("remark_rows", "earlier_rows", "text"), ("ranking_rows", "earlier_ranks", "rank")):
        old = _answers(history.known[before].filter(pl.col("file_id") == file_id), cell, people)
        new = _answers(file.tables[now], cell, people).join(old, on=["rater", "ratee"], how="semi")
        new = new.join(old.select("rater", "ratee", "answer", kept=True).unique(), on=old.columns[:3], how="left")
        # By row, as a survey that is used again exports the old responses beside the new.
        rows = new.group_by("rater", "ratee", "tab", "row").agg(changed=pl.col("kept").is_null().mean() > 0.5)
        sheets = rows.group_by("rater", "ratee").agg(pl.col("changed").any())
        changed = sheets.filter("changed").height
        if changed >= _FEW and 2 * changed > sheets.height:
            return True
    return False


def _answers(rows: pl.DataFrame, cell: str, people: People) -> pl.DataFrame:
    rows = rows.drop_nulls(["rater", "ratee", cell])
    names = {typed: " ".join(people.match(typed)) or fold_text(typed) for typed in {*rows["rater"], *rows["ratee"]}}
    if cell == "rank":
        answer = pl.col(cell).replace({typed: read_rank(typed) or "" for typed in rows[cell].unique()})
    else:
        answer = pl.col(cell).str.to_lowercase().str.replace_all(r"[^\w]+", "")
    return rows.select(pl.col("rater", "ratee").replace(names), answer.alias("answer"), "tab", "row")
