"""Writes a run's files, and knows which files are its own and whether they are as it left them."""

import hashlib
import json
import threading
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...schemas.workspace import Workspace, digest, file_stamp


class Output(NamedTuple):
    path: str
    digest: str  # Of what it was made from.
    note: str  # Characters in it that no font has.
    sha256: str  # Of its bytes.
    stamp: list[int]  # While the file has this stamp, its bytes need not be read again.


class Outputs:
    """A file is logged before it appears, so even a killed run leaves none that a later run would not tidy."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.log = workspace.private / "outputs.jsonl"
        self._logging = threading.Lock()  # Each render task writes from its own thread.
        self.known: dict[str, Output] = {}
        for line in self.log.read_bytes().splitlines() if self.log.exists() else ():
            with suppress(ValueError, TypeError):  # A line cut short by a full disk.
                output = Output(*json.loads(line))
                self.known[output.path] = output
        # To Windows and macOS, two names that differ only in case are one file.
        self._spellings = {path.casefold(): path for path in self.known}

    def intact(self, path: str) -> Output | None:
        output, file = self.known.get(path), self.workspace.root / path
        stamp = file_stamp(file)
        if output is None or not stamp:
            return None
        if stamp != output.stamp:
            if _sha256(file) != output.sha256:
                return None
            self.known[path] = output._replace(stamp=stamp)
        return self.known[path]

    def under(self, prefix: str) -> list[str]:
        return [path for path in self.known if path.startswith(prefix)]

    def all_intact(self, prefix: str = "") -> bool:
        return all(map(self.intact, self.under(prefix)))

    def has(self, path: str, digest: str) -> bool:
        output = self.intact(path)
        return output is not None and output.digest == digest

    def paths_key(self) -> str:
        """Shows a log that was lost or cut, which would otherwise leave nothing to check."""
        return digest(sorted(self.known))

    def write(self, path: str, digest: str, content: bytes, note: str = "") -> None:
        if self.has(path, digest):
            return
        sha256 = hashlib.sha256(content).hexdigest()
        if (same := self.intact(path)) and same.sha256 == sha256:
            self._add(same._replace(digest=digest, note=note))
            return
        with self.workspace.replacing(self.workspace.root / path) as draft:
            draft.write_bytes(content)
            # Removed afterwards, the old spelling would take the new file with it.
            if (old_spelling := self._spellings.get(path.casefold(), path)) != path:
                self._remove(old_spelling)
            self._add(Output(path, digest, note, sha256, []))
        self.known[path] = self.known[path]._replace(stamp=file_stamp(self.workspace.root / path))

    def adopt(self, file: Path) -> None:
        """Logs a file that other code has just put in place."""
        sha256 = _sha256(file) or ""
        self._add(Output(self.workspace.name_of(file), sha256, "", sha256, file_stamp(file)))

    def distrust(self, paths: Collection[str]) -> None:
        """Has these files read again, though their stamps show no change."""
        for path in self.known.keys() & paths:
            self._add(self.known[path]._replace(stamp=[]))

    def remove(self, paths: Collection[str]) -> dict[str, OSError]:
        """Returns those that could not be removed, as when Windows has them open."""
        stuck = {}
        for path in paths:
            try:
                self._remove(path)
            except OSError as error:
                stuck[path] = error
        return stuck

    def compact(self) -> None:
        self.workspace.write(self.log, self.log_text())

    def log_text(self, without: Collection[str] = ()) -> str:
        return "\n".join(json.dumps(output) for path, output in self.known.items() if path not in without)

    def _add(self, output: Output) -> None:
        self.known[output.path], self._spellings[output.path.casefold()] = output, output.path
        with self._logging, self.log.open("a", encoding="utf-8") as log:
            log.write(f"\n{json.dumps(output)}")

    def _remove(self, path: str) -> None:
        if self._spellings.get(path.casefold(), path) == path:
            self.workspace.remove(self.workspace.root / path)
        self.known.pop(path, None)


def _sha256(file: Path) -> str | None:
    with suppress(OSError), file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
    return None
