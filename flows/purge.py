"""Erases a file, a person or a cycle from the store, the cache and the outputs."""

import os
import shutil
from dataclasses import dataclass
from typing import Any

import polars as pl
from filelock import FileLock, Timeout

from ..schemas.context import Place
from ..schemas.errors import InputError
from ..schemas.record import ERASED
from ..schemas.store import OF_CANDIDATE, OF_ITERATION
from ..schemas.workspace import Workspace, unique_name
from ..sql.erasure import Eraser, erasing
from ..sql.iterations import typed_names
from ..sql.signed_files import refuse_unknown_signed
from ..sql.transcripts import load_rosters
from ..tasks.ingest.placing.arrivals import SHEET_TABLES
from ..tasks.ingest.roster.people import People
from ..tasks.review.erased_people import erased_person
from ..tasks.review.mentions import remarks_without
from ..tasks.validate.fixes import with_matched_names
from ..tasks.validate.speakers import cycle_people
from .erasure.concerns import ConcernsBefore
from .erasure.decisions import erase_acknowledged_about, erase_decisions_on, erase_name_from_reasons
from .erasure.signed_forms import ReviewBefore
from .erasure.transcripts import (
    TRANSCRIPT_RESULTS,
    erase_candidate_talk,
    erase_cycle_transcripts,
    erase_speaker,
    name_words,
    stored_casts,
)
from .inputs.inbox import list_input_files
from .inputs.stored_files import find_versions
from .request import Request
from .runtime.freshness import LastRun
from .runtime.outputs import Outputs
from .runtime.plan import known_reports


@dataclass
class Report:
    what: str
    rows: dict[str, int]
    files: int
    signed: int
    concerns: list[str]  # What becomes of those that it touches, in words.
    unreachable: list[str]
    scheduled: bool  # Whether the schedule was holding squads back, as the run that follows must.


def purge_workspace(
    workspace: Workspace, file: str | None, person: str | None, cycle: str | None, *, erase: bool
) -> Report:
    """It takes effect when the new store replaces the old, and the journal then erases the files."""
    with FileLock(workspace.run_lock), erasing(workspace, for_good=erase) as store:
        refuse_unknown_signed(store)
        report = _erase_from_store(store, file, person, cycle, erase)
        report.unreachable += _erase_prefect_history(workspace, erase)
    return report


def _erase_from_store(store: Eraser, file: str | None, person: str | None, cycle: str | None, erase: bool) -> Report:
    workspace = store.workspace
    before, review, concerns = _contents(store), ReviewBefore(store), ConcernsBefore(store)
    forms = {row["path"]: row["cycle"] for row in store.table_rows("forms")}
    reports = {row["report"] for row in store.table_rows("transcripts")}
    if file:
        what = _erase_file(store, concerns, find_versions(store, workspace, file))
    elif person:
        what = _erase_person(store, review, concerns, person, cycle)
    else:
        [name] = _cycles(store, cycle)
        what = f"cycle {name}"
        erase_cycle_transcripts(store, stored_casts(store), name)
        store.erase(cycle=name)
    after = _contents(store)
    changed = {key for key in before if before[key] != after.get(key)}
    touched = store.table_rows("files", file_id=sorted({file_id for file_id, _ in changed}))
    touched_ids, cycles = [entry["file_id"] for entry in touched], sorted({name for _, name in changed if name})
    emptied = sorted(set(touched_ids) - {file_id for file_id, _ in after})
    erase_decisions_on(store, emptied)
    review.erase_rewordings(store)
    signed = review.erased_files(store)
    unreachable = review.out_of_reach(store, workspace, touched_ids, cycles) + _out_of_reach(workspace, touched, cycles)
    results = OF_CANDIDATE | OF_ITERATION | TRANSCRIPT_RESULTS
    rows = {table: count for table, count in store.erased.items() if table not in results}

    store.execute("blank_files", file_ids=emptied, prefix=ERASED)
    store.delete("file_problems", file_id=touched_ids)
    store.delete("task_runs", outcome="failed")  # These name forms, and so people.
    for table in OF_CANDIDATE | OF_ITERATION:
        store.delete(table, cycle=cycles)
    for table in TRANSCRIPT_RESULTS:
        store.delete(table)

    outputs, last = Outputs(workspace), LastRun.load(workspace)
    folders = ("private/", workspace.warehouse.name, *(f"out/{unique_name(name)}/" for name in cycles))
    made = {path for path in outputs.known if path.startswith(folders)} | known_reports(outputs) | reports
    made |= {path for path, name in forms.items() if name in cycles}
    copies = [workspace.name_of(path) for entry in touched for path in workspace.inputs.glob(f"{entry['sha256']}*")]
    if erase:
        _forget_file_names(workspace, last)
        disposable = (workspace.warehouse, workspace.cache, workspace.trays, *workspace.scratch.glob("*.*"))
        leftovers = map(workspace.name_of, disposable)
        erased = dict.fromkeys([*made, *copies, *signed, *leftovers])
        store.change_files(if_committed=erased | {workspace.name_of(outputs.log): outputs.log_text(without=made)})
    return Report(what, rows, len(made) + len(copies), len(signed), concerns.account(store), unreachable, last.waiting)


def _forget_file_names(workspace: Workspace, last: LastRun) -> None:
    """All but those that the inbox still has: forgotten, they would seem new and block signing."""
    lying = {input_file.name for input_file in list_input_files(workspace, Request())} - set(last.refused)
    seen = {name: last.seen[name] for name in last.seen if name in lying}
    LastRun(waiting=last.waiting, seen=seen, last_success=last.last_success, notified=last.notified).save(workspace)


def _contents(store: Eraser) -> dict[tuple[int, str | None], Any]:
    return {(row["file_id"], row["cycle"]): row["checksum"] for row in store.rows("file_checksums")}


def _cycles(store: Eraser, typed: str | None) -> list[str]:
    spellings = [
        *store.table("turn_rows")["cycle"].drop_nulls(),
        *(row["cycle"] for row in store.rows("iteration_inputs")),
    ]
    known = sorted({cycle.casefold(): cycle for cycle in spellings}.values())
    named = [cycle for cycle in known if typed is None or cycle.casefold() == typed.casefold()]
    if not named:
        raise InputError(f"There is no such cycle. The workspace has: {', '.join(known) or 'none'}.")
    return named


def _erase_file(store: Eraser, concerns: ConcernsBefore, versions: list[dict[str, Any]]) -> str:
    store.erase(file_id=[version["file_id"] for version in versions], spare=["files"])
    concerns.erase_source(store, {version["path"] for version in versions})
    return versions[0]["path"]


def _erase_person(
    store: Eraser, review: ReviewBefore, concerns: ConcernsBefore, typed: str, in_cycle: str | None
) -> str:
    casts, rosters = stored_casts(store), cycle_people(load_rosters(store))
    rosters = {cycle: rosters[cycle] for cycle in _cycles(store, in_cycle) if cycle in rosters} if in_cycle else rosters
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


def _erase_prefect_history(workspace: Workspace, erase: bool) -> list[str]:
    try:
        with FileLock(workspace.server_lock).acquire(timeout=0):
            if erase and workspace.prefect.exists():
                shutil.rmtree(workspace.prefect)
    except Timeout:
        return [f"{workspace.prefect}, which holds file names: stop `peerbrief serve`, then delete it"]
    return []


def _out_of_reach(workspace: Workspace, touched: list[dict[str, Any]], cycles: list[str]) -> list[str]:
    originals = {workspace.root / entry["path"] for entry in touched}
    blanks = [folder for name in cycles if (folder := workspace.root / "blanks" / unique_name(name)).exists()]
    return [
        *map(str, sorted(path for path in originals if path.exists())),
        *map(str, blanks),
        *(f"{backup} (a backup)" for backup in workspace.known_backups()),
        "printed, copied or e-mailed forms and exports, analysts' copies of the warehouse, and the survey service",
    ]
