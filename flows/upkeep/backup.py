"""A workspace as one zip, without what a run makes again or a server keeps to itself."""

import os
import zipfile
from datetime import datetime
from pathlib import Path

from filelock import FileLock

from ...schemas.errors import InputError, RunError
from ...schemas.settings import load_settings
from ...schemas.workspace import Workspace
from ...sql.journal import erased_if_cut_short
from ...sql.store import Store, connect, store_lock

MARK = b"peerbrief backup 1"
LEFT_OUT = ("cache", "prefect", "scratch", "trays", "backups")
LEFT_OUT += ("service.json", "server-secret", "page-link", "journal.json", "reserve")
PACKED_ALREADY = (".pdf", ".xlsx", ".docx")


def backup_name() -> str:
    return f"peerbrief-{datetime.now():%Y%m%d-%H%M%S}.zip"


def write_backup(workspace: Workspace, target: Path) -> None:
    """The zip gets its name only once the store has been read whole, and the zip read back."""
    if target.exists():
        raise InputError(f"{target} exists already. Give another name, so that no backup is lost.")
    if target.is_relative_to(workspace.out) or target.is_relative_to(workspace.inbox):
        raise InputError("A backup says who wrote each remark, so it cannot go in out/ or inbox/. Give another place.")
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".peerbrief-{os.urandom(4).hex()}")
    with FileLock(workspace.run_lock), store_lock(workspace):
        with connect(workspace) as connection:  # Closing it folds in any log that a killed run left.
            Store(connection, workspace).check_whole()
        try:
            with erased_if_cut_short(workspace, draft):
                _write_zip(workspace, draft)
                draft.replace(target)
        except zipfile.BadZipFile:
            raise RunError(f"{target} did not read back as it was written. Give a place on another disk.") from None
    with workspace.backup_list.open("a", encoding="utf-8") as made:
        print(target, file=made)


def _write_zip(workspace: Workspace, path: Path) -> None:
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:  # noqa: PTH123
        with zipfile.ZipFile(file, "w", strict_timestamps=False) as archive:
            archive.comment = MARK
            for kept in _kept_files(workspace):
                method = zipfile.ZIP_STORED if kept.suffix in PACKED_ALREADY else zipfile.ZIP_DEFLATED
                archive.write(kept, workspace.name_of(kept), method, compresslevel=1)
        file.flush()
        os.fsync(file.fileno())
    with zipfile.ZipFile(path) as archive:
        if archive.testzip():
            raise zipfile.BadZipFile


def _kept_files(workspace: Workspace) -> list[Path]:
    template = load_settings(workspace.settings).form.template
    tops = [*workspace.own_files, workspace.warehouse, workspace.inbox, workspace.out]
    tops += [workspace.root / "blanks", *([(workspace.root / template).resolve()] if template else [])]
    tops += [path for path in workspace.private.iterdir() if path.name not in LEFT_OUT and path.suffix != ".lock"]
    files = {path for top in tops for path in (top.rglob("*") if top.is_dir() else [top]) if path.is_file()}
    return sorted(path for path in files if path.is_relative_to(workspace.root))
