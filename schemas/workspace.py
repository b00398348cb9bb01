"""Where things are in a workspace. Standard library only, so that a run with nothing to do starts at once."""

import hashlib
import os
import re
import shutil
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from .errors import InputError
from .units import unit_levels

MAX_NAME_BYTES = 80
SHARED_REPORTS, PRIVATE_REPORTS = "out/debriefs", "private/debriefs"
BRIEFS = "private/briefs"
DASHBOARD, GRADEBOOK = "dashboard.html", "gradebook.csv"
WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)
# On Windows a file that is renamed out of private/ would still open only for its owner.
RENAMING_KEEPS_ACCESS_LIST = os.name == "nt"


def safe_name(text: str) -> str:
    """The text as one part of a path, on any system. Different texts may give the same name."""
    name = re.sub(r"[^\w' .-]+", "-", unicodedata.normalize("NFC", text))
    name = name.encode()[:MAX_NAME_BYTES].decode(errors="ignore").strip("-. ") or "_"
    return f"_{name}" if WINDOWS_DEVICES.fullmatch(name.partition(".")[0]) else name


def safe_file_name(text: str) -> str:
    """As `safe_name`, but it keeps the ending, and all that any system allows, as in "sheets (2).csv"."""
    name = re.sub(r'[<>:"/\\|?*\x00-\x1f]+', "-", unicodedata.normalize("NFC", text)).strip(". ")
    stem, ending = found.groups() if (found := re.fullmatch(r"(.+)(\.[A-Za-z0-9]{1,8})", name)) else (name, "")
    stem = stem.encode()[: 2 * MAX_NAME_BYTES].decode(errors="ignore").strip(". ") or "_"
    return f"{'_' * bool(WINDOWS_DEVICES.fullmatch(stem.partition('.')[0]))}{stem}{ending}"


def calendar_beside(report: str) -> str:
    return f"{report.removesuffix('.pdf')}.ics"


def unique_name(text: str) -> str:
    """A safe name that no other text gives."""
    name = safe_name(text)
    return name if name == text else f"{name}-{digest(text)[:6]}"


def digest(*parts: object) -> str:
    """A hash of plain values: texts, numbers, bytes, and lists and tuples of them."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def file_stamp(path: Path) -> list[int]:
    """Changes whenever the bytes do, even if a copy keeps the modification time. Empty if there is no such file."""
    try:
        stat = path.stat()
    except OSError:
        return []
    return [stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns]


def utc_now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def iteration_folder(cycle: str, iteration: int) -> str:
    return f"{unique_name(cycle)}/iteration-{iteration}"


def packet_path(cycle: str, iteration: int, unit: tuple[str, ...]) -> str:
    return f"out/{iteration_folder(cycle, iteration)}/packets/{_unit_name(unit)}.pdf"


def brief_path(cycle: str, iteration: int, unit: tuple[str, ...]) -> str:
    return f"{BRIEFS}/{iteration_folder(cycle, iteration)}/{_unit_name(unit)}.html"


def _unit_name(unit: tuple[str, ...]) -> str:
    return unique_name(("_" if "-" in "".join(unit) else "-").join(unit_levels(unit)))


@dataclass(frozen=True)
class Workspace:
    root: Path

    @classmethod
    def at(cls, folder: str | Path) -> "Workspace":
        """As typed. It need not exist."""
        return cls(Path(folder).expanduser().resolve())

    @classmethod
    def create(cls, folder: str | Path) -> "Workspace":
        workspace = cls.at(folder)
        try:
            # Sheets show who wrote what. A group may still be given the inbox, to drop files in.
            workspace.inbox.mkdir(mode=0o770, parents=True, exist_ok=True)
            workspace.private.mkdir(mode=0o700, exist_ok=True)
            workspace.private.chmod(0o700)
            workspace.scratch.mkdir(exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot use {folder} as a workspace: {error.strerror}. Give -w another folder.") from None
        return workspace

    @classmethod
    def existing(cls, folder: str | Path) -> "Workspace":
        if not cls.at(folder).private.is_dir():
            raise InputError(f"{folder} is not a workspace. Check -w, or start one with: peerbrief run FILE... -w DIR")
        return cls.create(folder)

    @property
    def settings(self) -> Path:
        return self.root / "peerbrief.toml"

    @property
    def bank(self) -> Path:
        return self.root / "bank.csv"

    @property
    def behaviours(self) -> Path:
        return self.root / "behaviours.csv"

    @property
    def own_files(self) -> list[Path]:
        """What a unit may keep here to shape its forms, besides a template."""
        return [self.settings, self.bank, self.behaviours]

    @property
    def inbox(self) -> Path:
        return self.root / "inbox"

    @property
    def out(self) -> Path:
        return self.root / "out"

    @property
    def warehouse(self) -> Path:
        return self.root / "warehouse.duckdb"

    @property
    def private(self) -> Path:
        return self.root / "private"

    @property
    def store(self) -> Path:
        return self.private / "store.duckdb"

    @property
    def inputs(self) -> Path:
        return self.private / "inputs"

    @property
    def signed(self) -> Path:
        return self.private / "signed"

    @property
    def journal(self) -> Path:
        """Exists only while a command changes files together with the store, or after one was cut short."""
        return self.private / "journal.json"

    @property
    def restoring(self) -> Path:
        """Lists a backup's files while they are being restored."""
        return self.private / "restoring.json"

    @property
    def backup_list(self) -> Path:
        return self.private / "backups.txt"

    def known_backups(self) -> list[str]:
        """Oldest first."""
        return self.backup_list.read_text(encoding="utf-8").splitlines() if self.backup_list.exists() else []

    @property
    def cache(self) -> Path:
        return self.private / "cache"

    @property
    def prefect(self) -> Path:
        return self.private / "prefect"

    @property
    def backups(self) -> Path:
        return self.private / "backups"

    @property
    def scratch(self) -> Path:
        return self.private / "scratch"

    @property
    def demo_mark(self) -> Path:
        """Exists only in a workspace of invented people."""
        return self.private / "demo"

    @property
    def trays(self) -> Path:
        """Files that were brought to the page, and are not yet in the inbox."""
        return self.private / "trays"

    @property
    def problems(self) -> Path:
        return self.private / "problems.xlsx"

    @property
    def concerns(self) -> Path:
        return self.private / "concerns.txt"

    @property
    def revision(self) -> Path:
        return self.private / "revision"

    @property
    def server_lock(self) -> Path:
        """Held by whoever runs the workspace's Prefect server."""
        return self.private / "server.lock"

    @property
    def idle_server(self) -> Path:
        """Exists while the pages' server is up with no run to make. Deleting it stops that server."""
        return self.private / "idle-server.lock"

    @property
    def service_address(self) -> Path:
        """Exists while `peerbrief serve` is up."""
        return self.private / "service.json"

    @property
    def page_link(self) -> Path:
        """Exists while `peerbrief open` serves the pages."""
        return self.private / "page-link"

    @property
    def run_lock(self) -> Path:
        """Held by a run, and by any command that a run must not overlap."""
        return self.private / "run.lock"

    def clear_scratch(self) -> None:
        """Removes what killed runs left. Recent files may be another command's."""
        for draft in self.scratch.iterdir():
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > 600:
                    draft.unlink()

    def mark_changed(self) -> None:
        """Tells the next run that staff changed something in the store. Call it while the store is open."""
        self.write(self.revision, os.urandom(8).hex())

    def name_of(self, path: Path) -> str:
        """A path as it is recorded: relative if it is inside, so that the workspace can be moved."""
        return path.relative_to(self.root).as_posix() if path.is_relative_to(self.root) else str(path)

    @contextmanager
    def replacing(self, path: Path) -> Iterator[Path]:
        """A scratch path that becomes `path` by rename when the block ends well, so no half-written file shows."""
        draft = self.scratch / f"{os.urandom(8).hex()}{path.suffix}"
        try:
            yield draft
            path.parent.mkdir(parents=True, exist_ok=True)
            if self._needs_copy(path):
                _copy_into_place(draft, path)
            else:
                draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    def write(self, path: Path, content: bytes | str) -> None:
        with self.replacing(path) as draft:
            draft.write_bytes(content.encode() if isinstance(content, str) else content)

    def remove(self, path: Path) -> None:
        """Removes a file, and the folders of out/ and private/signed that this leaves empty."""
        path.unlink(missing_ok=True)
        if self._needs_copy(path):
            _copy_beside(path).unlink(missing_ok=True)
        with suppress(OSError):
            for folder in path.parents:
                if self.out in folder.parents or self.signed in folder.parents:
                    folder.rmdir()

    def _needs_copy(self, path: Path) -> bool:
        return RENAMING_KEEPS_ACCESS_LIST and not path.is_relative_to(self.private)


def _copy_into_place(draft: Path, path: Path) -> None:
    """A new file takes the access list of the folder that it is made in."""
    try:
        shutil.copyfile(draft, _copy_beside(path))
        _copy_beside(path).replace(path)
    finally:
        _copy_beside(path).unlink(missing_ok=True)


def _copy_beside(path: Path) -> Path:
    """Always the same name, so that one that a kill left goes when the file is next written or removed."""
    return path.with_name(f".{path.name}~")
