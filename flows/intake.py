"""Takes new files into the store: all of a run's files or, if it is stopped, none."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import polars as pl

from ..schemas.errors import InputError
from ..schemas.progress import FileProblems
from ..schemas.record import ROW_TABLES, Files
from ..schemas.table import Tables
from ..schemas.transcripts import TRANSCRIPT_RECORD
from ..schemas.wording import counted
from ..schemas.workspace import utc_now
from ..sql.store import Store, open_store
from .inputs.new_files import Incoming, check_not_cut, is_new, latest_version, moved_back, repeats, without_inbox_copies
from .inputs.placing import place_incoming
from .inputs.read_again import as_version_of, reading_key, says_more, standing_files
from .inputs.reading import read_files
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
    last, settings = session.last, session.setup.settings
    with open_store(session.workspace) as store:
        stored = store.table("files").sort("file_id").to_dicts()
        standing = standing_files(store, settings)
    incoming, again, seen = [], {}, {}
    refusals: dict[str, InputError | None] = {}
    # A file that was moved away is looked at afresh if it comes back, and so is any file once the questions change.
    outdated = {*standing} if last.reading != reading_key(settings) else set()
    last.seen = {
        name: known
        for name, known in last.seen.items()
        if (session.workspace.root / name).exists() and known[1] not in outdated
    }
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
        earlier = standing.get(file.sha256)
        if earlier and not last.has_seen(input_file) and input_file.asked in (None, earlier["asked"]):
            again[earlier["path"]] = as_version_of(file, earlier)

    new = without_inbox_copies(
        [file for file in incoming if not latest_version(file.source, stored)], session.workspace
    )
    incoming = [file for file in incoming if file in new or latest_version(file.source, stored)]
    fuller = _fuller(session, [file for file in again.values() if not _is_replaced(file, incoming)], standing)
    read_again = {file.sha256 for file, _ in fuller}
    readable = fuller
    if incoming := [file for file in incoming if file.sha256 not in read_again]:
        session.say(f"Reading {counted(len(incoming), 'new file')}")
    for file, result in read_files(session, incoming):
        if isinstance(result, InputError):
            refusals[file.source.name] = result
        else:
            readable.append((file, result))

    # Placing takes far less time than sending the rows to a worker would.
    placed, known = place_incoming(session.workspace, settings, readable)
    problems = [_refusal(name, error) for name, error in refusals.items() if error]
    accepted = []
    for (file, _), tables in zip(readable, placed, strict=True):
        if all(tables[name].is_empty() for name in (*ROW_TABLES, *TRANSCRIPT_RECORD)):
            problems += tables["problems"].to_dicts()
            refusals[file.source.name] = None
        elif file.sha256 in read_again or not repeats(file, tables, stored, known):
            accepted.append((file, tables))
    with open_store(session.workspace) as store:
        store.delete("file_problems", file_id=None)
        store.append("file_problems", FileProblems.of(problems))
        _store(session, store, accepted)
    last.seen |= seen
    last.refused, last.reading = sorted(refusals), reading_key(settings)


def _is_replaced(file: Incoming, incoming: list[Incoming]) -> bool:
    return any(other.source.name == file.source.name and other.sha256 != file.sha256 for other in incoming)


def _fuller(session: Session, files: list[Incoming], standing: dict[str, Any]) -> list[tuple[Incoming, Tables]]:
    """Those of these stored files that have answers to questions that the rubric has gained."""
    results = [(file, tables) for file, tables in read_files(session, files) if not isinstance(tables, InputError)]
    if not results:
        return []
    with open_store(session.workspace) as store:
        return [(file, tables) for file, tables in results if says_more(store, standing[file.sha256], tables)]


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
