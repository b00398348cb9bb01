"""Erases a file, a person or a cycle from the store, the cache and the outputs."""

import shutil
from dataclasses import dataclass
from typing import Any

from filelock import FileLock, Timeout

from ..schemas.errors import InputError
from ..schemas.record import ERASED
from ..schemas.store import OF_CANDIDATE, OF_ITERATION
from ..schemas.workspace import Workspace, unique_name
from ..sql.erasure import Eraser, erasing
from ..sql.signed_files import refuse_unknown_signed
from .erasure.concerns import ConcernsBefore
from .erasure.decisions import erase_decisions_on
from .erasure.people import erase_person
from .erasure.signed_forms import ReviewBefore
from .erasure.transcripts import (
    TRANSCRIPT_RESULTS,
    erase_cycle_transcripts,
    stored_casts,
)
from .inputs.inbox import list_input_files
from .inputs.stored_files import find_versions
from .request import Request
from .runtime.freshness import LastRun
from .runtime.idle_server import dismiss_idle_server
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
        what = erase_person(store, review, concerns, person, cycle and _stored_cycle(store, cycle))
    else:
        name = _stored_cycle(store, cycle or "")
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


def _stored_cycle(store: Eraser, typed: str) -> str:
    spellings = [
        *store.table("turn_rows")["cycle"].drop_nulls(),
        *(row["cycle"] for row in store.rows("iteration_inputs")),
    ]
    known = {cycle.casefold(): cycle for cycle in spellings}
    if typed.casefold() not in known:
        raise InputError(f"There is no such cycle. The workspace has: {', '.join(sorted(known.values())) or 'none'}.")
    return known[typed.casefold()]


def _erase_file(store: Eraser, concerns: ConcernsBefore, versions: list[dict[str, Any]]) -> str:
    store.erase(file_id=[version["file_id"] for version in versions], spare=["files"])
    concerns.erase_source(store, {version["path"] for version in versions})
    return versions[0]["path"]


def _erase_prefect_history(workspace: Workspace, erase: bool) -> list[str]:
    dismiss_idle_server(workspace)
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
