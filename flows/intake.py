"""Takes new files into the store: all of a run's files or, if it is stopped, none."""

from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from ..schemas.errors import InputError
from ..schemas.progress import FileProblems
from ..schemas.record import ERASED, ROW_TABLES, Files
from ..schemas.table import Tables
from ..schemas.transcripts import TRANSCRIPT_RECORD
from ..schemas.wording import counted
from ..schemas.workspace import Workspace, utc_now
from ..sql.store import Store, open_store
from ..tasks import stages
from ..tasks.ingest.placement import Arrival, place_files
from .freshness import LastRun
from .inbox import Offer
from .session import Session
from .stage_tasks import StageTask, release, result_of

ingest = StageTask("ingest", stages.ingest, cached=False)


class Incoming(NamedTuple):
    offer: Offer
    data: bytes
    sha256: str


def take_in(session: Session, offers: list[Offer], last: LastRun) -> None:
    """Notes in `last` each file that was dealt with, and those refused."""
    with open_store(session.workspace) as store:
        stored = store.table("files").sort("file_id").to_dicts()
    incoming, refusals, seen = [], {}, {}
    # A file that was moved away is looked at afresh if it comes back.
    last.seen = {name: known for name, known in last.seen.items() if (session.workspace.root / name).exists()}
    for offer in offers:
        if offer.name not in last.refused and last.has_seen(offer) and _latest(offer, stored):
            continue
        stamp = offer.stamp()
        try:
            file = Incoming(offer, *offer.read())
            _check_not_cut(file, session.workspace)
        except InputError as refusal:
            refusals[offer.name] = refusal
            continue
        seen[offer.name] = (stamp, file.sha256, offer.asked)
        if _is_new(file, stored) or _moved_back(file, stored, session.workspace):
            incoming.append(file)

    readable = []
    for file, result in _read(session, incoming):
        if result is None:
            del seen[file.offer.name]
        elif isinstance(result, InputError):
            refusals[file.offer.name] = result
        else:
            readable.append((file, result))

    with open_store(session.workspace) as store:
        known = _known(store, readable) if readable else {}
    arrivals = [
        Arrival(file.offer.name, tables, file.offer.cycle, file.offer.iteration, file.offer.kind, file.sha256)
        for file, tables in readable
    ]
    # Placing takes far less time than sending the rows to a worker would.
    placed = place_files(arrivals, known, session.setup.settings) if arrivals else []
    problems = [_refusal(name, error) for name, error in refusals.items()]
    accepted = []
    for (file, _), tables in zip(readable, placed, strict=True):
        if all(tables[name].is_empty() for name in (*ROW_TABLES, *TRANSCRIPT_RECORD)):
            problems += tables["problems"].to_dicts()
            refusals[file.offer.name] = None
        elif not _repeats(file, tables, stored, known):
            accepted.append((file, tables))
    with open_store(session.workspace) as store:
        store.delete("file_problems", file_id=None)
        store.append("file_problems", FileProblems.of(problems))
        _store(session, store, accepted)
    for _, tables in readable:
        release(tables)
    last.seen |= seen
    last.refused = sorted(refusals)


def _check_not_cut(file: Incoming, workspace: Workspace) -> None:
    """A file cut off inside its last cell looks whole, and gives itself away only beside the one that it came from."""
    if file.data.endswith((b"\n", b"\r", b"\n\0")) or not file.data or file.data.startswith(b"PK"):
        return
    for copy in workspace.inputs.glob("*"):
        if copy.stat().st_size > len(file.data) and not copy.name.startswith(file.sha256):
            with copy.open("rb") as whole:
                if whole.read(len(file.data)) == file.data and whole.read(1) not in b"\r\n":
                    raise InputError(
                        f"{file.offer.name} is a cut-off copy of a file that was taken in, so none of it is used. "
                        "Copy or download it again in full. If you shortened it yourself, end it with a line break."
                    )


def _latest(offer: Offer, stored: list[dict[str, Any]]) -> dict[str, Any] | None:
    return next((file for file in reversed(stored) if file["path"] == offer.name), None)


def _is_new(file: Incoming, stored: list[dict[str, Any]]) -> bool:
    """False for bytes that this path already gave, unless another place is asked for them, and for purged bytes."""
    latest = _latest(file.offer, stored)
    twins = {earlier["path"].startswith(ERASED) for earlier in stored if earlier["sha256"] == file.sha256}
    if twins == {True}:
        return False
    return latest is None or (latest["sha256"], latest["asked"]) != (file.sha256, file.offer.asked)


def _moved_back(file: Incoming, stored: list[dict[str, Any]], workspace: Workspace) -> bool:
    """Whether these bytes last came from the folder of another kind, where they no longer are."""
    twin = next((earlier for earlier in reversed(stored) if earlier["sha256"] == file.sha256), None)
    if twin is None or twin["path"].startswith(ERASED):
        return False
    return _asked(twin)[1] != file.offer.kind and not (workspace.root / twin["path"]).exists()


def _asked(stored_file: dict[str, Any]) -> tuple[str | None, str | None]:
    """The cycle and the kind."""
    cycle, _, kind = (stored_file["asked"] or "//").rsplit("/", 2)
    return cycle or None, kind or None


def _repeats(file: Incoming, tables: Tables, stored: list[dict[str, Any]], known: Tables) -> bool:
    """Whether an old file has only been moved or copied. Taken in again, it would undo later corrections."""
    latest = _latest(file.offer, stored)
    if latest is not None and latest["sha256"] != file.sha256:
        return False
    twins = [earlier["file_id"] for earlier in stored if earlier["sha256"] == file.sha256]
    if not twins:
        return False
    if tables["turn_rows"].height:
        twin = next(earlier for earlier in stored if earlier["file_id"] == twins[-1])
        cycle, kind = _asked(twin)
        # A file that an option gave its kind keeps it while it lies where it was.
        same_kind = file.offer.kind == kind or (file.offer.kind is None and twin["path"] == file.offer.name)
        if not same_kind or file.offer.cycle not in (None, cycle):
            return False
    had = set(known["placements"].filter(pl.col("file_id").is_in(twins)).select("cycle", "iteration").iter_rows())
    had_rosters = set(known["roster_rows"].filter(pl.col("file_id").is_in(twins))["cycle"])
    places = {
        place for name in ROW_TABLES[1:] for place in tables[name].select("cycle", "iteration").unique().iter_rows()
    }
    return all(place in had or place[1] == 0 for place in places) and set(tables["roster_rows"]["cycle"]) <= had_rosters


def _read(session: Session, incoming: list[Incoming]) -> list[tuple[Incoming, Tables | InputError | None]]:
    """None stands for a file whose task failed."""
    if not incoming:
        return []
    session.say(f"Reading {counted(len(incoming), 'new file')}")
    count = min(len(incoming), session.workers.count)
    shares = [incoming[start::count] for start in range(count)]
    futures = [
        ingest.submit(f"new files, part {number}", [(file.offer.name, file.data) for file in share])
        for number, share in enumerate(shares, 1)
    ]
    results = [result_of(future) for future in futures]
    if None in results:  # Files that came together are placed together, so they all wait.
        return [(file, None) for file in incoming]
    return [(file, results[index % count][index // count]) for index, file in enumerate(incoming)]


def _known(store: Store, readable: list[tuple[Incoming, Tables]]) -> Tables:
    files = store.table("files")
    placeless = [
        file.offer.name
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
            suffix = Path(file.offer.name).suffix[:8] if copy == file.data else ".csv"
            copies[session.workspace.inputs / f"{file.sha256}{suffix}"] = copy
        files.append(
            {"file_id": file_id, "batch": counters["batch"] + 1, "path": file.offer.name, "sha256": file.sha256}
            | {"asked": file.offer.asked, "taken_at": utc_now()}
        )
    store.add_files(copies)
    store.append("files", Files.of(files))
    for name in (*ROW_TABLES, *TRANSCRIPT_RECORD, "problems"):
        if rows := [tables[name].with_columns(file_id=at) for at, (_, tables) in numbered if tables[name].height]:
            store.append("file_problems" if name == "problems" else name, pl.concat(rows, how="diagonal_relaxed"))
