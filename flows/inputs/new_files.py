"""Tells a new file from one that the store has, or that is a cut-off or moved copy."""

from typing import Any, NamedTuple

import polars as pl

from ...schemas.errors import InputError
from ...schemas.record import ERASED, SHEET_TABLES
from ...schemas.table import Tables
from ...schemas.workspace import Workspace
from .inbox import InputFile


class Incoming(NamedTuple):
    source: InputFile
    data: bytes
    sha256: str


def check_not_cut(file: Incoming, workspace: Workspace) -> None:
    """A file cut off inside its last cell looks whole, and gives itself away only beside the one that it came from."""
    if file.data.endswith((b"\n", b"\r", b"\n\0")) or not file.data or file.data.startswith(b"PK"):
        return
    for copy in workspace.inputs.glob("*"):
        if copy.stat().st_size > len(file.data) and not copy.name.startswith(file.sha256):
            with copy.open("rb") as whole:
                if whole.read(len(file.data)) == file.data and whole.read(1) not in b"\r\n":
                    raise InputError(
                        f"{file.source.name} is a cut-off copy of a file that was taken in, so none of it is used. "
                        "Copy or download it again in full. If you shortened it yourself, end it with a line break."
                    )


def without_inbox_copies(incoming: list[Incoming], workspace: Workspace) -> list[Incoming]:
    """A file that is named while a copy of it lies in the inbox, as after `init --from`, comes in once."""
    named = [file for file in incoming if not file.source.path.is_relative_to(workspace.inbox)]
    twins = {(file.sha256, asked) for file in named for asked in (None, file.source.asked)}
    return [file for file in incoming if file in named or (file.sha256, file.source.asked) not in twins]


def latest_version(input_file: InputFile, stored: list[dict[str, Any]]) -> dict[str, Any] | None:
    return next((file for file in reversed(stored) if file["path"] == input_file.name), None)


def is_new(file: Incoming, stored: list[dict[str, Any]]) -> bool:
    """False for bytes that this path already gave, unless another place is asked for them, and for purged bytes."""
    latest = latest_version(file.source, stored)
    twins = {earlier["path"].startswith(ERASED) for earlier in stored if earlier["sha256"] == file.sha256}
    if twins == {True}:
        return False
    return latest is None or (latest["sha256"], latest["asked"]) != (file.sha256, file.source.asked)


def moved_back(file: Incoming, stored: list[dict[str, Any]], workspace: Workspace) -> bool:
    """Whether these bytes last came from the folder of another kind, where they no longer are."""
    twin = next((earlier for earlier in reversed(stored) if earlier["sha256"] == file.sha256), None)
    if twin is None or twin["path"].startswith(ERASED):
        return False
    return stored_kind(twin) != file.source.kind and not (workspace.root / twin["path"]).exists()


def stored_kind(stored_file: dict[str, Any]) -> str | None:
    return _asked(stored_file)[1]


def _asked(stored_file: dict[str, Any]) -> tuple[str | None, str | None]:
    """The cycle and the kind."""
    cycle, _, kind = (stored_file["asked"] or "//").rsplit("/", 2)
    return cycle or None, kind or None


def repeats(file: Incoming, tables: Tables, stored: list[dict[str, Any]], known: Tables) -> bool:
    """Whether an old file has only been moved or copied. Taken in again, it would undo later corrections."""
    latest = latest_version(file.source, stored)
    if latest is not None and latest["sha256"] != file.sha256:
        return False
    twins = [earlier["file_id"] for earlier in stored if earlier["sha256"] == file.sha256]
    if not twins:
        return False
    if tables["turn_rows"].height:
        twin = next(earlier for earlier in stored if earlier["file_id"] == twins[-1])
        cycle, kind = _asked(twin)
        # A file that an option gave its kind keeps it while it lies where it was.
        same_kind = file.source.kind == kind or (file.source.kind is None and twin["path"] == file.source.name)
        if not same_kind or file.source.cycle not in (None, cycle):
            return False
    had = set(known["placements"].filter(pl.col("file_id").is_in(twins)).select("cycle", "iteration").iter_rows())
    had_rosters = set(known["roster_rows"].filter(pl.col("file_id").is_in(twins))["cycle"])
    places = {
        place for name in SHEET_TABLES for place in tables[name].select("cycle", "iteration").unique().iter_rows()
    }
    return all(place in had or place[1] == 0 for place in places) and set(tables["roster_rows"]["cycle"]) <= had_rosters
