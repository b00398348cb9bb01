"""Finds the stored file that a typed name means."""

from pathlib import Path
from typing import Any

from ...schemas.errors import InputError
from ...schemas.workspace import Workspace
from ...sql.store import Store


def find_versions(store: Store, workspace: Workspace, typed: str) -> list[dict[str, Any]]:
    """Every stored version of a file, oldest first. A name alone will do if only one file has it."""
    files = sorted(store.table_rows("files"), key=lambda file: file["file_id"])
    exact = {typed, workspace.name_of(Path(typed).expanduser().resolve())}
    paths = {file["path"] for file in files if file["path"] in exact} or {
        file["path"] for file in files if Path(file["path"]).match(typed)
    }
    if paths and paths <= (places := _places_of_transcript(store, files, min(paths))):
        return [file for file in files if file["path"] in places]
    if len(paths) != 1:
        known = "".join(f"\n  {path}" for path in sorted(paths or {file["path"] for file in files})[:30])
        raise InputError(f"{typed} is {'more than one' if paths else 'no'} file that was taken in. Give one of:{known}")
    return [file for file in files if file["path"] in paths]


def _places_of_transcript(store: Store, files: list[dict[str, Any]], path: str) -> set[str]:
    """Each path that a transcript file has had, as it is taken in again when it is moved to another kind's folder."""
    with_turns = {row["file_id"] for row in store.rows("transcript_versions")}
    links = [(file["path"], file["sha256"]) for file in files if file["file_id"] in with_turns]
    paths, before = {path}, set()
    while paths != before:
        hashes, before = {sha256 for place, sha256 in links if place in paths}, paths
        paths = paths | {place for place, sha256 in links if sha256 in hashes}
    return paths
