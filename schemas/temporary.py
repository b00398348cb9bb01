"""A process's one folder in the system's temporary folder. It goes with the process, or after a kill with the next."""

import os
import shutil
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from filelock import BaseFileLock

PREFIX = "peerbrief-"
# Written once the lock is held. A folder without it is still being made, or is not ours.
MARKER = "temporary-files-of-peerbrief"
# The workers' socket lies 51 bytes deeper, and a socket's path may have 107.
LONGEST_PARENT_BYTES = 56
REMOVAL_TRIES = 5

_making = threading.Lock()
_folder: Path | None = None
_held: "BaseFileLock | None" = None


def temporary_folder() -> Path:
    global _folder, _held
    from multiprocessing.util import Finalize

    from filelock import FileLock

    with _making:
        if _folder is None:
            remove_abandoned_folders()
            folder = Path(tempfile.mkdtemp(prefix=PREFIX, dir=_parent()))
            _held = FileLock(folder / "lock", thread_local=False)
            _held.acquire()
            (folder / MARKER).touch()
            # Unlike atexit, this runs after multiprocessing has removed its own files from the folder.
            Finalize(None, _clean_up, exitpriority=-1000)
            _folder = folder
        return _folder


def borrow_folder(folder: Path) -> None:
    """For a worker, which is killed: its temporary files go where its parent will remove them."""
    global _folder
    _folder, tempfile.tempdir = folder, str(folder)


def remove_abandoned_folders() -> None:
    """Those of this user whose lock is free, as their process has ended."""
    from filelock import FileLock

    for folder in _parent().glob(f"{PREFIX}*"):
        with suppress(OSError):  # Also the lock's Timeout.
            mine = sys.platform == "win32" or folder.lstat().st_uid == os.getuid()
            if mine and not folder.is_symlink() and (folder / MARKER).exists():
                with FileLock(folder / "lock", timeout=0):
                    pass
                _remove(folder)


def exit_at_once(status: int) -> NoReturn:
    """Ends the process without its exit hooks, but leaves no temporary files."""
    _clean_up()
    os._exit(status)


def _remove(folder: Path) -> None:
    """Workers outlive their killed parent by a moment, and may add a file while the folder is being emptied."""
    for _ in range(REMOVAL_TRIES):
        shutil.rmtree(folder, ignore_errors=True)
        if not folder.exists():
            return
    (folder / MARKER).touch()  # So that the next command tries again.


def _clean_up() -> None:
    if _held is not None:
        _held.release()
        remove_abandoned_folders()


def _parent() -> Path:
    usual = tempfile.gettempdir()
    too_long = sys.platform == "linux" and len(os.fsencode(usual)) > LONGEST_PARENT_BYTES
    return Path("/tmp" if too_long and os.access("/tmp", os.W_OK) else usual)
