"""Gives each arriving row its cycle and iteration. What is in doubt waits, so that nothing overwrites the last."""

from dataclasses import replace

import polars as pl

from ...schemas.settings import Settings
from ...schemas.table import Tables
from ..review.erased_people import ErasedPerson
from ..validate.folding import fold
from ..validate.people import People
from ..validate.values import read_rank
from .placing import ROW_TABLES, SHEET_TABLES, UNPLACED, Arrival, History, Placing
from .placing_cycles import place_cycles
from .placing_rosters import place_rosters
from .placing_transcripts import place_transcripts
from .without_erased import leave_out_of_evaluations, leave_out_of_transcripts

__all__ = ["ROW_TABLES", "Arrival", "place_files"]

# Fewer rewritten sheets than this are corrections, however small the file.
_FEW = 3
_SAY_ITERATION = "Run it again with --iteration N, or move it to inbox/iteration-N/."


def place_files(arrivals: list[Arrival], known: Tables, settings: Settings) -> list[Tables]:
    """Each arrival's tables with cycle and iteration filled, and problems added.

    `known` has the record's files, withdrawals and roster_rows, and:
    - placements: each stored file_id, cycle and iteration of sheets;
    - earlier_rows, earlier_ranks: the remark and ranking rows of each arriving path's last placed version;
    - latest_pairs: each cycle, iteration, rater and ratee of each cycle's latest iteration;
    - transcript_versions: each stored file_id and transcript_id of turns;
    - earlier_turns: the transcript_id and text of each turn of each transcript's latest version;
    - erased_people, as the record has them.
    """
    erased = [ErasedPerson(row) for row in known["erased_people"].iter_rows(named=True)]
    if any(len(arrival.tables.get(name, ())) for arrival in arrivals for name in ("turn_rows", "score_rows")):
        arrivals = [
            replace(arrival, tables=leave_out_of_transcripts(tables, arrival.path, erased) if erased else tables)
            for arrival, tables in zip(arrivals, place_transcripts(arrivals, known), strict=True)
        ]
    evaluations = [arrival for arrival in arrivals if any(arrival.tables[name].height for name in ROW_TABLES)]
    by_path = _place_evaluations(evaluations, known, erased, settings) if evaluations else {}
    return [by_path.get(arrival.path, arrival.tables) for arrival in arrivals]


def _place_evaluations(
    arrivals: list[Arrival], known: Tables, erased: list[ErasedPerson], settings: Settings
) -> dict[str, Tables]:
    history, placings = History(known), [Placing(arrival) for arrival in arrivals]
    place_cycles(placings, history)
    leave_out_of_evaluations(placings, history, [person for person in erased if person.cycle])
    for placing in placings:
        for cycle in placing.stated("cycle", SHEET_TABLES):
            _place_sheets(placing, cycle, history)
    place_rosters(placings, history, settings.rubric)
    return {placing.path: placing.result() for placing in placings}


def _place_sheets(placing: Placing, cycle: str, history: History) -> None:
    in_cycle, asked = pl.col("cycle") == cycle, placing.arrival.iteration
    iterations = placing.stated("iteration", SHEET_TABLES, in_cycle)
    stated = [iteration for iteration in iterations if iteration != UNPLACED]
    if asked and stated and asked not in stated:
        clash = f"The file says iteration {', '.join(map(str, stated))}, but its folder or --iteration says {asked}."
        remedy = "Make the two agree and run again."
        # A template copied from the last iteration would overwrite it.
        if set(stated) & (history.iterations(cycle) - history.iterations(cycle, placing.path)):
            placing.notice("iteration_clash", f"{clash} Its sheets wait, as they would replace others.", remedy)
            placing.set("iteration", UNPLACED, SHEET_TABLES, in_cycle)
            return
        placing.notice("iteration_clash", f"{clash} The file's own word counts.", remedy)
    blank = in_cycle & pl.col("iteration").is_null()
    if not placing.stated("cycle", SHEET_TABLES, blank):
        return
    if len(stated) == 1:
        iteration = stated[0]
    elif asked or stated:
        iteration = asked if asked in stated or not stated else None
    else:
        iteration = _unsaid_iteration(placing, cycle, history)
    placing.set("iteration", iteration or UNPLACED, SHEET_TABLES, blank)


def _unsaid_iteration(placing: Placing, cycle: str, history: History) -> int | None:
    if not history.iterations(cycle):
        return 1
    file_id, places = history.last_places(placing.path)
    earlier = [iteration for its_cycle, iteration in places if its_cycle == cycle]
    if len(earlier) != 1:
        return None
    if _rewritten(placing, history, file_id, history.people(cycle, earlier[0])):
        cause = (
            f"Most of the file has changed since it was iteration {earlier[0]}, so it may be the next saved over it."
        )
        placing.notice("saved_over", cause, _SAY_ITERATION)
        return None
    return earlier[0]


def _rewritten(placing: Placing, history: History, file_id: int | None, people: People) -> bool:
    """Whether most sheets that both versions have differ in most of their remarks, or in their rank."""
    for now, before, cell in (("remark_rows", "earlier_rows", "text"), ("ranking_rows", "earlier_ranks", "rank")):
        old = _answers(history.known[before].filter(pl.col("file_id") == file_id), cell, people)
        new = _answers(placing.tables[now], cell, people).join(old, on=["rater", "ratee"], how="semi")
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
    names = {typed: " ".join(people.match(typed)) or fold(typed) for typed in {*rows["rater"], *rows["ratee"]}}
    if cell == "rank":
        answer = pl.col(cell).replace({typed: read_rank(typed) or "" for typed in rows[cell].unique()})
    else:
        answer = pl.col(cell).str.to_lowercase().str.replace_all(r"[^\w]+", "")
    return rows.select(pl.col("rater", "ratee").replace(names), answer.alias("answer"), "tab", "row")
