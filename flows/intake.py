"""Takes new files into the store: all of a run's files or, if it is stopped, none."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import partial
from pathlib import Path

import polars as pl

from ..schemas.errors import InputError
from ..schemas.progress import FileProblems
from ..schemas.record import ROW_TABLES, Files
from ..schemas.table import Tables
from ..schemas.transcripts import TRANSCRIPT_RECORD
from ..schemas.wording import counted
from ..schemas.workspace import utc_now
from ..sql.store import Store, open_store
from ..tasks import stages
from ..tasks.ingest.placing import Arrival, place_files
from ..tasks.review.without_erased import WithoutErased
from .inputs.new_files import Incoming, check_not_cut, is_new, latest_version, moved_back, repeats
from .request import Request
from .runtime.session import SESSION, Session
from .runtime.stage_tasks import Earlier, StageTask, result_of


def take_in(session: Session) -> Earlier:
    """Returns the task, once it has ended."""
    request = session.request
    ingested = ingest.submit("new files") if request.take_in else None
    result_of(ingested)
    if not session.failures:
        session.last.left_to_do = asdict(Request(take_in=False, scheduled=request.scheduled))
    return ingested


def _ingest(subject: str) -> None:
    """Notes in the last run's file each file that was dealt with, and those refused."""
    session = SESSION.get()
    last = session.last
    with open_store(session.workspace) as store:
        stored = store.table("files").sort("file_id").to_dicts()
    incoming, refusals, seen = [], {}, {}
    # A file that was moved away is looked at afresh if it comes back.
    last.seen = {name: known for name, known in last.seen.items() if (session.workspace.root / name).exists()}
    for input_file in session.input_files:
        if input_file.name not in last.refused and last.has_seen(input_file) and latest_version(input_file, stored):
            continue
        stamp = input_file.stamp()
        try:
            file = Incoming(input_file, *input_file.read())
            check_not_cut(file, session.workspace)
        except InputError as refusal:
            refusals[input_file.name] = refusal
            continue
        seen[input_file.name] = (stamp, file.sha256, input_file.asked)
        if is_new(file, stored) or moved_back(file, stored, session.workspace):
            incoming.append(file)

    readable = []
    for file, result in _read(session, incoming):
        if isinstance(result, InputError):
            refusals[file.source.name] = result
        else:
            readable.append((file, result))

    with open_store(session.workspace) as store:
        known = _known(store, readable) if readable else {}
    arrivals = [
        Arrival(file.source.name, tables, file.source.cycle, file.source.iteration, file.source.kind, file.sha256)
        for file, tables in readable
    ]
    # Placing takes far less time than sending the rows to a worker would.
    placed = (
        place_files(arrivals, known, session.setup.settings, WithoutErased(known["erased_people"])) if arrivals else []
    )
    problems = [_refusal(name, error) for name, error in refusals.items()]
    accepted = []
    for (file, _), tables in zip(readable, placed, strict=True):
        if all(tables[name].is_empty() for name in (*ROW_TABLES, *TRANSCRIPT_RECORD)):
            problems += tables["problems"].to_dicts()
            refusals[file.source.name] = None
        elif not repeats(file, tables, stored, known):
            accepted.append((file, tables))
    with open_store(session.workspace) as store:
        store.delete("file_problems", file_id=None)
        store.append("file_problems", FileProblems.of(problems))
        _store(session, store, accepted)
    last.seen |= seen
    last.refused = sorted(refusals)


def _read(session: Session, incoming: list[Incoming]) -> list[tuple[Incoming, Tables | InputError]]:
    if not incoming:
        return []
    session.say(f"Reading {counted(len(incoming), 'new file')}")
    count = min(len(incoming), session.workers.count)
    shares = [[(file.source.name, file.data) for file in incoming[start::count]] for start in range(count)]
    with ThreadPoolExecutor(count) as threads:
        results = list(threads.map(partial(session.workers.call, stages.ingest, session.setup), shares))
    return [(file, results[index % count][index // count]) for index, file in enumerate(incoming)]


def _known(store: Store, readable: list[tuple[Incoming, Tables]]) -> Tables:
    files = store.table("files")
    placeless = [
        file.source.name
        for file, tables in readable
        if any(tables[name]["iteration"].has_nulls() for name in ROW_TABLES[1:])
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


def _refusal(name: str, error: InputError) -> dict[str, str]:
    cause = str(error).removeprefix(name).lstrip(":, ")
    if str(error).startswith(f"{name} "):  # The name was the sentence's subject, and is now shown before a colon.
        cause = f"The file {cause}"
    return {"severity": "set_aside", "code": "file_refused", "file": name, "cause": cause, "remedy": ""}


def _store(session: Session, store: Store, accepted: list[tuple[Incoming, Tables]]) -> None:
    if not accepted:
        return
    [counters] = store.rows("counters")
    numbered = list(enumerate(accepted, counters["file_id"] + 1))
    files, copies = [], {}
    for file_id, (file, tables) in numbered:
        for copy in tables["copy"]["data"] if "copy" in tables else [file.data]:
            suffix = Path(file.source.name).suffix[:8] if copy == file.data else ".csv"
            copies[session.workspace.inputs / f"{file.sha256}{suffix}"] = copy
        files.append(
            {"file_id": file_id, "batch": counters["batch"] + 1, "path": file.source.name, "sha256": file.sha256}
            | {"asked": file.source.asked, "taken_at": utc_now()}
        )
    store.add_files(copies)
    store.append("files", Files.of(files))
    for name in (*ROW_TABLES, *TRANSCRIPT_RECORD, "problems"):
        if rows := [tables[name].with_columns(file_id=at) for at, (_, tables) in numbered if tables[name].height]:
            store.append("file_problems" if name == "problems" else name, pl.concat(rows, how="diagonal_relaxed"))


ingest = StageTask("ingest", "ingest", _ingest, local=True, cached=False)
