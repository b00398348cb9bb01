"""Runs the pipeline for the pages: when staff bring files, and after their changes, with no command to remember."""

import threading
from contextlib import suppress
from datetime import UTC, datetime

from ...flows.request import Request
from ...flows.runtime.freshness import LastRun, following_request
from ...schemas.workspace import Workspace
from ...sql.store import open_store
from .run_process import ENDED_EARLY, Left, Progress, RunProcess

QUIET_SECONDS = 1  # Changes that come this close together share a run.


class BackgroundRuns:
    """One run at a time."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.failure: str | None = None  # Why the last of these runs failed.
        self._failed_at = ""
        self._changed = threading.Condition()
        self._due: list[Request] = []
        self._request: Request | None = None  # Of the run that is going.
        self._process: RunProcess | None = None
        self._stopped = False
        # Exists from when new files are asked for until they are in, so that a restart carries on.
        self._asked_for = workspace.private / "run-asked-for"
        threading.Thread(target=self._follow, daemon=True).start()

    @property
    def state(self) -> str:
        with self._changed:
            if self._due or self._request:
                return "updating"
            if self.failure and (LastRun.load(self.workspace).last_success or "") > self._failed_at:
                self.failure = None  # A command or the schedule has done the work since.
            return "failed" if self.failure else "current"

    @property
    def is_taking_in(self) -> bool:
        """Whether a run that someone waits for is due or going, and not only one that follows an edit."""
        with self._changed:
            return any(request and request.take_in for request in [*self._due, self._request])

    @property
    def progress(self) -> Progress:
        """What the run that is going last said."""
        return (self._process and self._process.progress) or Progress()

    def ask(self, request: Request | None = None) -> None:
        request = request or following_request(self.workspace)
        with self._changed:
            if request.take_in:
                self._asked_for.touch()
            if request not in self._due:
                self._due.append(request)
            self._changed.notify_all()

    def catch_up(self) -> None:
        """Asks for what the last review left undone. Other new files, and a review not yet begun, wait for a person."""
        if self._asked_for.exists():
            self.ask(following_request(self.workspace, take_in=True))
        elif self.workspace.store.exists():
            with open_store(self.workspace) as store:
                begun = any(row["signed"] for row in store.rows("iteration_status")) or store.table("edits").height
            request = following_request(self.workspace)
            if begun and not LastRun.load(self.workspace).is_current(self.workspace, request, []):
                self.ask(request)

    def wait(self, seconds: float) -> bool:
        """Returns whether all is done."""
        with self._changed:
            return self._changed.wait_for(lambda: not (self._due or self._request), seconds)

    def stop(self) -> None:
        """A run that is going is cut short, which loses nothing: the next one finishes its work."""
        with self._changed:
            self._stopped, is_going = True, self._request is not None
            self._changed.notify_all()
        if self._process is not None:
            self._process.end(at_once=is_going)

    def _follow(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._due or self._stopped)
                while not (self._stopped or self.is_taking_in) and self._changed.wait(QUIET_SECONDS):
                    pass
                if self._stopped:
                    return
                request = self._request = self._due.pop(0)
            failure = self._run(request)
            with self._changed:
                self._end(failure)

    def _end(self, failure: str | None) -> None:
        self.failure, self._failed_at = failure, datetime.now(UTC).isoformat(timespec="seconds")
        self._request = None
        with suppress(OSError):
            if not (self._stopped or self.is_taking_in):
                self._asked_for.unlink(missing_ok=True)
        self._changed.notify_all()

    def _run(self, request: Request) -> str | None:
        """Returns why it failed, if it did."""
        if self._process is not None:
            with suppress(Left):
                return self._process.run(request)
            self._process.end(at_once=False)
        with self._changed:
            if self._stopped:
                return ENDED_EARLY
            try:
                self._process = RunProcess(self.workspace)
            except OSError as error:
                return f"It could not be started: {error.strerror}"
        return self._process.run(request)
