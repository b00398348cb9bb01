"""Makes a workspace from a backup. It is unpacked in place, and undone unless it ends well."""

import json
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from ...schemas.errors import InputError, StoreError
from ...schemas.workspace import Workspace
from ...sql.store import open_store
from .backup import MARK


def restore_backup(source: Path, root: Path) -> Workspace:
    if any(path.is_file() and path.suffix != ".lock" for path in root.rglob("*")):
        raise InputError(f"{root} is not empty, and a restore overwrites nothing. Give -w a new folder.")
    if not source.is_file():
        raise InputError(f"There is no file {source}. Check the name.")
    was_there, workspace = root.exists(), Workspace.create(root)
    try:
        with FileLock(workspace.run_lock):
            _unpack(source, workspace)
    except BaseException as error:
        undo_restore(workspace)
        if not was_there:
            _remove_empty_folders(root)
        if isinstance(error, zipfile.BadZipFile | zlib.error | EOFError | StoreError):
            raise InputError(f"{source} is damaged, or is not a peerbrief backup. Try another.") from None
        raise
    return workspace


def _unpack(source: Path, workspace: Workspace) -> None:
    with zipfile.ZipFile(source) as archive:
        names = set(archive.namelist()) - {workspace.name_of(path) for path in (workspace.journal, workspace.restoring)}
        if archive.comment != MARK or workspace.name_of(workspace.store) not in names:
            raise zipfile.BadZipFile
        workspace.write(workspace.restoring, json.dumps(sorted(names)))
        archive.extractall(workspace.root, names)
    with open_store(workspace) as store:  # Refuses a newer format, and migrates an older one.
        store.check_whole()
    workspace.restoring.unlink()


def undo_restore(workspace: Workspace) -> bool:
    """Removes what a restore that was cut short had written. Returns False if there was none, or it has ended well."""
    with FileLock(workspace.run_lock):
        if not workspace.restoring.exists():
            return False
        written = [(workspace.root / name).resolve() for name in json.loads(workspace.restoring.read_bytes())]
        for path in (*written, workspace.store.with_suffix(".duckdb.wal"), *workspace.scratch.glob("*.*")):
            if path.is_relative_to(workspace.root) and path.is_file():
                workspace.remove(path)
        workspace.restoring.unlink()
        return True


def _remove_empty_folders(root: Path) -> None:
    for path in (*sorted(root.rglob("*"), reverse=True), root):
        with suppress(OSError):
            path.unlink() if path.suffix == ".lock" else path.rmdir()
