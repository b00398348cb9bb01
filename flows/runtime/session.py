"""What the tasks of one flow run share. It stays in this process: Prefect sees none of it."""

import time
from collections import defaultdict
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar

from ...schemas.context import Setup
from ...schemas.workspace import PRIVATE_REPORTS, Workspace, utc_now
from ...sql.store import open_store
from ..inputs.inbox import InputFile
from ..inputs.rubrics import cycle_setup
from ..request import Request, Say
from .freshness import LastRun
from .outputs import Outputs
from .workers import Workers

Result = TypeVar("Result")


@dataclass(frozen=True)
class Host:
    """What a caller that has them ready lends a flow run."""

    workers: Workers
    say: Say


@dataclass
class Session:
    workspace: Workspace
    request: Request
    setup: Setup
    workers: Workers
    say: Say
    outputs: Outputs
    last: LastRun = field(default_factory=LastRun)
    input_files: list[InputFile] = field(default_factory=list)
    started_at: datetime = field(default_factory=utc_now)
    began: float = field(default_factory=time.monotonic)
    leaves_work: bool = False  # Whether the request was too narrow for all that was due.
    # The futures that nothing has collected yet, by subject and task name.
    submitted: defaultdict[Any, dict[str, Any]] = field(default_factory=lambda: defaultdict(dict))
    task_runs: list[dict[str, Any]] = field(default_factory=list)
    _cycle_setups: dict[str, Setup] = field(default_factory=dict)

    def in_worker(self, stage: Callable[..., Result], subject: Any, *tables: Any) -> Result:
        return self.workers.call(stage, subject, self.setup_for(subject), *tables)

    def setup_for(self, subject: Any) -> Setup:
        """With its cycle's own rubric, if the subject has a cycle."""
        cycle = getattr(subject, "cycle", None)
        if cycle is not None and cycle not in self._cycle_setups:
            with open_store(self.workspace) as store:
                self._cycle_setups[cycle] = cycle_setup(store, self.setup, cycle)
        return self.setup if cycle is None else self._cycle_setups[cycle]

    def fail_file(self, path: str, cause: str) -> None:
        """The task goes on with its other files, and is marked as failed when it ends."""
        if path.startswith(f"{PRIVATE_REPORTS}/"):  # Failures reach Prefect's log, and the name is private.
            path = f"a report in {PRIVATE_REPORTS}"
        self.task_runs.append(
            {"stage": "render", "subject": path, "started_at": utc_now(), "seconds": 0.0, "attempts": 1}
            | {"outcome": "failed", "cause": cause}
        )
        FAILED_FILES.get([]).append(f"{path}: {cause}")

    @property
    def failures(self) -> list[dict[str, Any]]:
        return [task_run for task_run in self.task_runs if task_run["outcome"] == "failed"]


HOST: ContextVar[Host | None] = ContextVar("host", default=None)
SESSION: ContextVar[Session] = ContextVar("session")
FAILED_FILES: ContextVar[list[str]] = ContextVar("failed_files")  # Those of the task that is running.
