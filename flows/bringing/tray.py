"""One person's files on their way to the inbox, with what that person has said of them. It outlasts a restart."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import PureWindowsPath

from filelock import FileLock

from ...schemas import limits
from ...schemas.errors import InputError
from ...schemas.workspace import Workspace, digest, safe_file_name, safe_name
from ..inputs.inbox import named_by_folders
from .readings import forget


@dataclass
class Brought:
    id: str
    given: str  # Its name with any folders, as it came. It is only shown, and is never a path.
    sha256: str
    size: int
    # As its folders or the person say.
    cycle: str | None = None
    iteration: int | None = None
    kind: str | None = None

    @property
    def name(self) -> str:
        return safe_file_name(PureWindowsPath(self.given).name)


@dataclass
class Contents:
    files: list[Brought] = field(default_factory=list)  # In the order that they came.
    headers: dict[str, str] = field(default_factory=dict)  # As in the settings' [input].
    answers: dict[str, str] = field(default_factory=dict)  # To the rubric's doubts, by question.
    use_found_rubric: bool | None = None


class Tray:
    def __init__(self, workspace: Workspace, person: str, unit: str | None) -> None:
        self.workspace, self.unit = workspace, unit
        self.folder = workspace.trays / digest(person, unit)[:16]
        self._list = self.folder / "contents.json"

    def contents(self) -> Contents:
        try:
            fields = json.loads(self._list.read_bytes())
        except FileNotFoundError:
            return Contents()
        return Contents(**fields | {"files": [Brought(**file) for file in fields["files"]]})

    def data(self, file: Brought) -> bytes:
        return (self.folder / file.sha256).read_bytes()

    @contextmanager
    def held(self) -> Iterator[Contents]:
        """Keeps the person's other tabs out."""
        with FileLock(self.workspace.private / f"tray-{self.folder.name}.lock"):
            yield self.contents()

    @contextmanager
    def changing(self) -> Iterator[Contents]:
        """Saves the contents if the block ends well. With its last file, a tray loses the choices too."""
        with self.held() as contents:
            yield contents
            if not contents.files:
                self._list.unlink(missing_ok=True)
                shutil.rmtree(self.folder, ignore_errors=True)
                forget(self.folder)
                return
            self.workspace.write(self._list, json.dumps(asdict(contents)))
            used = {self._list.name, *(file.sha256 for file in contents.files)}
            for unused in {path.name for path in self.folder.iterdir()} - used:
                (self.folder / unused).unlink()

    def add(self, files: list[tuple[str, bytes]]) -> int:
        """All or none. Returns how many were not in the tray already."""
        with self.changing() as contents:
            there, new = {file.sha256 for file in contents.files}, {}
            for given, data in files:
                if (sha256 := hashlib.sha256(data).hexdigest()) not in there and sha256 not in new:
                    cycle, iteration, kind = named_by_folders(PureWindowsPath(given).parts[:-1])
                    place = (cycle and checked_cycle(cycle), iteration, kind)
                    contents.files.append(Brought(os.urandom(6).hex(), given, sha256, len(data), *place))
                    new[sha256] = data
            _check_room(contents.files)
            for sha256, data in new.items():
                self.workspace.write(self.folder / sha256, data)
        return len(new)


def checked_cycle(name: str) -> str:
    """It becomes part of the name of a folder in the inbox."""
    if safe_name(f"cycle-{name}") != f"cycle-{name}":
        raise InputError(
            f"“{name[:80]}” cannot name a cycle here. Use a short name of letters, digits, spaces and hyphens, such as "
            "2027-1, or give the file a cycle column."
        )
    return name


def _check_room(files: list[Brought]) -> None:
    if len(files) > limits.MAX_BROUGHT_FILES or sum(file.size for file in files) > limits.MAX_UNPACKED_BYTES:
        raise InputError(
            f"Up to {limits.MAX_BROUGHT_FILES:,} files and {limits.MAX_UNPACKED_BYTES // 10**6} MB can be brought at "
            "a time. Take in or remove those that are listed, and then bring the rest."
        )
