"""Tells that a run would change nothing, without loading Prefect or a data library."""

import hashlib
import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from ...schemas.errors import InputError
from ...schemas.workspace import Workspace, digest
from ...sql.store import open_store
from ..inputs.inbox import InputFile
from ..request import Request
from .outputs import Outputs

PACKAGE = Path(__file__).parents[2]
SHAPES_RESULTS = ("schemas", "sql", "reports", "tasks", "flows")
RESERVE_BYTES = 1 << 19


def code_files() -> Iterator[Path]:
    """Every file of ours that a stage could read."""
    for top in SHAPES_RESULTS:
        for folder, subfolders, files in os.walk(PACKAGE / top):
            subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
            yield from (Path(folder, name) for name in sorted(files))


@cache
def code_key() -> str:
    """Changes with our code, templates and models, and with any installed library's version."""
    hasher = hashlib.sha256()
    for path in code_files():
        hasher.update(path.relative_to(PACKAGE).as_posix().encode() + path.read_bytes())
    libraries = {found.name for entry in sys.path if entry for found in Path(entry).glob("*.dist-info")}
    return digest(hasher.hexdigest(), sorted(libraries), sys.version)


def conditions_key(workspace: Workspace, template: str | None) -> str:
    """Everything but input files that can make a run necessary."""
    files = [*workspace.own_files, workspace.revision, *([workspace.root / template] if template else [])]
    return digest(code_key(), [file.read_bytes() if file.is_file() else None for file in files])


@dataclass
class LastRun:
    """What the last run saw. `conditions` is empty while a run is going, and after one that left work undone."""

    conditions: str = ""
    run_id: str | None = None  # A store that does not end with this run was put back from an older copy.
    outputs: str = ""
    template: str | None = None
    waiting: bool = False
    seen: dict[str, tuple[list[int], str | None, str | None]] = field(default_factory=dict)  # Stamp, hash, place asked.
    reading: str = ""  # The key of the settings that the seen files were read under.
    refused: list[str] = field(default_factory=list)
    left_to_do: dict[str, Any] = field(default_factory=dict)  # The Request that `retry` makes.
    last_success: str | None = None
    failure: str | None = None  # Why the run as a whole stopped.
    notified: list[str] = field(default_factory=list)
    notify_command: list[str] = field(default_factory=list)
    notify_failure: str | None = None

    @classmethod
    def load(cls, workspace: Workspace) -> "LastRun":
        with suppress(OSError, ValueError, TypeError):
            return cls(**json.loads((workspace.private / "last-run.json").read_bytes()))
        return cls()

    def save(self, workspace: Workspace) -> None:
        """On a full disk it takes the room of a reserve, so that monitoring still learns of the failure."""
        file, reserve = workspace.private / "last-run.json", workspace.private / "reserve"
        try:
            workspace.write(file, json.dumps(asdict(self)))
        except OSError:
            reserve.unlink(missing_ok=True)
            workspace.write(file, json.dumps(asdict(self)))
        if not (self.failure or reserve.exists()):
            with suppress(OSError):
                workspace.write(reserve, os.urandom(RESERVE_BYTES))

    def has_seen(self, input_file: InputFile) -> bool:
        return (
            input_file.name in self.seen
            and self.seen[input_file.name][2] == input_file.asked
            and self.has_read(input_file)
        )

    def has_read(self, input_file: InputFile) -> bool:
        """Whether the last run had these bytes, whatever place it was asked to give them."""
        if input_file.name not in self.seen:
            return False
        stamp, sha256, _ = self.seen[input_file.name]
        with suppress(InputError):
            return stamp == input_file.stamp() or sha256 == input_file.read()[1]
        return False

    def is_current(self, workspace: Workspace, request: Request, input_files: list[InputFile]) -> bool:
        return (
            not (request.force or self.failure)
            and (request.scheduled or not self.waiting)
            and self.conditions == conditions_key(workspace, self.template)
            and all(map(self.has_seen, input_files))
            and (not request.take_in or set(self.refused) <= {input_file.name for input_file in input_files})
            and self._outputs_are_intact(workspace)
            and self._store_is_the_same(workspace)
        )

    def has_published_all(self, workspace: Workspace) -> bool:
        """Of what was taken in, and but for the squads that the schedule holds back."""
        return self.is_current(workspace, Request(scheduled=True, take_in=False), [])

    def _outputs_are_intact(self, workspace: Workspace) -> bool:
        outputs = Outputs(workspace)
        # An analyst who writes to the warehouse leaves the changes in a log beside it.
        altered = workspace.warehouse.with_suffix(".duckdb.wal").exists()
        return not altered and outputs.paths_key() == self.outputs and outputs.all_intact()

    def _store_is_the_same(self, workspace: Workspace) -> bool:
        with open_store(workspace) as store:
            return store.rows("last_run") == [{"run_id": self.run_id}]


def following_request(workspace: Workspace, *, take_in: bool = False) -> Request:
    """Like the schedule's if that is at work, so that no incomplete squad is published by the way."""
    scheduled = LastRun.load(workspace).waiting or workspace.service_address.exists()
    return Request(take_in=take_in, scheduled=scheduled)
