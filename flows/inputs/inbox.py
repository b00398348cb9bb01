"""The files that a run is given: those named, and those in the inbox. Standard library only."""

import hashlib
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from ...schemas.errors import InputError
from ...schemas.limits import MAX_FILE_BYTES
from ...schemas.workspace import Workspace, file_stamp
from ..request import Request

# What Excel, LibreOffice, browsers and file managers leave beside the real files.
PASSED_OVER = re.compile(r"~\$.*|\..*|thumbs\.db|desktop\.ini|__macosx|.*\.(tmp|part|crdownload|download)", re.I)
ITERATION_FOLDER = re.compile(r"iteration[-_ ]?0*([1-9]\d{0,3})", re.I)
CYCLE_FOLDER = re.compile(r"cycle[-_ ](.+)", re.I)
KIND_FOLDER = re.compile(r"(debrief|exercise|counseling)s?", re.I)


@dataclass(frozen=True)
class InputFile:
    path: Path
    name: str
    cycle: str | None
    iteration: int | None
    kind: str | None

    @property
    def asked(self) -> str | None:
        parts = (self.cycle, self.iteration, self.kind)
        return "/".join(str(part or "") for part in parts) if any(parts) else None

    def stamp(self) -> list[int]:
        return file_stamp(self.path)

    def read(self) -> tuple[bytes, str]:
        """The bytes and their hash."""
        try:
            if self.path.stat().st_size > MAX_FILE_BYTES:
                raise InputError(
                    f"{self.name} is over the limit of {MAX_FILE_BYTES // 10**6} MB. Split it into smaller files."
                )
            data = self.path.read_bytes()
        except OSError as error:
            raise InputError(
                f"{self.name} cannot be opened: {error.strerror}. Close it if it is open, and run again."
            ) from None
        return data, hashlib.sha256(data).hexdigest()

    def is_settled(self, seconds: float) -> bool:
        """False while the file may still be being copied."""
        return all(not 0 <= time.time() - moment / 1e9 < seconds for moment in self.stamp()[1:])


def list_input_files(workspace: Workspace, request: Request) -> list[InputFile]:
    if not request.take_in:
        return []
    named = [Path(file) for file in request.files]
    for path in named:
        if not path.exists():
            raise InputError(f"There is no file {path}. Check the name and run again.")
    input_files = {
        path: _input_file(workspace, path, workspace.inbox, Request() if named else request)
        for path in _files_under(workspace.inbox)
    }
    for root in named:
        base = workspace.inbox if root.is_relative_to(workspace.inbox) else root if root.is_dir() else root.parent
        for path in _files_under(root) if root.is_dir() else [root]:
            if not PASSED_OVER.fullmatch(path.name):
                input_files[path] = _input_file(workspace, path, base, request)
    return sorted(input_files.values(), key=lambda input_file: input_file.name)


def _files_under(folder: Path) -> list[Path]:
    return [
        path
        for path in folder.rglob("*")
        if path.is_file() and not any(map(PASSED_OVER.fullmatch, path.relative_to(folder).parts))
    ]


def _input_file(workspace: Workspace, path: Path, base: Path, request: Request) -> InputFile:
    cycle, iteration, kind = named_by_folders(path.relative_to(base).parts[:-1])
    place = (cycle or request.cycle, iteration or request.iteration, kind or request.kind)
    return InputFile(path, workspace.name_of(path), *place)


def named_by_folders(folders: Sequence[str]) -> tuple[str | None, int | None, str | None]:
    """The cycle, iteration and kind. The innermost folder counts."""

    def named_by(pattern: re.Pattern[str]) -> str | None:
        return next((found[1] for folder in reversed(folders) if (found := pattern.fullmatch(folder))), None)

    iteration, kind = named_by(ITERATION_FOLDER), named_by(KIND_FOLDER)
    return named_by(CYCLE_FOLDER), int(iteration) if iteration else None, kind and kind.lower()


def place_folders(cycle: str | None, iteration: int | None, kind: str | None) -> list[str]:
    """The subfolders of the inbox that give a file this place."""
    return [name for name in (cycle and f"cycle-{cycle}", f"iteration-{iteration}" * bool(iteration), kind) if name]


def numbered_paths(path: Path) -> Iterator[Path]:
    """sheets.csv, sheets (2).csv and so on."""
    return chain([path], (path.with_stem(f"{path.stem} ({number})") for number in count(2)))
