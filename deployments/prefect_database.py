"""Starts Prefect's database from a copy of an empty one, as its hundred migrations take longer than a small run.

The first server of an installation migrates, and leaves the copy in the user's cache folder. To have that done
beforehand: python -m peerbrief.deployments.prefect_database
"""

import os
import shutil
import sqlite3
import sys
from contextlib import closing, suppress
from enum import Enum, auto
from pathlib import Path

from ..schemas.workspace import Workspace, digest


class Database(Enum):
    CURRENT = auto()
    OUTDATED = auto()
    ABSENT = auto()


def prepare_database(home: Path, prefect_version: str) -> Database:
    """Copies the empty database in if there is none. Prefect must migrate any but a current one."""
    version_file = home / "version"
    if version_file.exists():
        return Database.CURRENT if version_file.read_text(encoding="utf-8") == prefect_version else Database.OUTDATED
    _remove_database(home)  # What is there was cut short, or would not start.
    with suppress(OSError, RuntimeError, sqlite3.Error):  # RuntimeError: the user has no home folder.
        shutil.copyfile(cached_database(prefect_version), home / "prefect.db")
        with closing(sqlite3.connect(home / "prefect.db")) as copy:
            sound = copy.execute("PRAGMA quick_check").fetchall() == [("ok",)]
            if sound and copy.execute("SELECT * FROM alembic_version").fetchone():
                return Database.CURRENT
    _remove_database(home)
    return Database.ABSENT


def cache_empty_database(home: Path, prefect_version: str) -> None:
    """Call it once Prefect has made a new database, before any run. A cache that cannot be written is done without."""
    from filelock import FileLock

    with suppress(OSError, RuntimeError, sqlite3.Error):  # Also the lock's Timeout: another process is at it.
        cached = cached_database(prefect_version)
        cached.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(cached.with_suffix(".lock"), timeout=0):
            draft = cached.with_suffix(".draft")
            draft.unlink(missing_ok=True)
            with closing(sqlite3.connect(home / "prefect.db")) as database:
                database.execute("VACUUM INTO ?", [str(draft)])
            draft.replace(cached)


def cached_database(prefect_version: str) -> Path:
    if sys.platform == "win32":
        caches = os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local"
    elif sys.platform == "darwin":
        caches = Path.home() / "Library" / "Caches"
    else:
        asked = Path(os.environ.get("XDG_CACHE_HOME", ""))
        caches = asked if asked.is_absolute() else Path.home() / ".cache"
    return Path(caches, "peerbrief", f"prefect-{prefect_version}-{digest(sys.prefix)[:8]}.db")


def _remove_database(home: Path) -> None:
    for remnant in home.glob("prefect.db*"):
        remnant.unlink()


def _start_a_first_server() -> None:
    from ..schemas.temporary import temporary_folder
    from .server import LocalServer

    server = LocalServer(Workspace.create(temporary_folder() / "workspace"))
    try:
        server.wait_until_ready()
    finally:
        server.stop(at_once=True)


if __name__ == "__main__":
    _start_a_first_server()
