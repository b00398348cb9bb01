"""Runs the pipeline for the pages: when staff bring files, and after their changes, with no command to remember."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from subprocess import DEVNULL
from typing import NamedTuple

from ...flows.request import Request
from ...flows.runtime.freshness import LastRun
from ...flows.runtime.notify import reporting_stops
from ...schemas.failures import describe_failure
from ...schemas.temporary import exit_at_once, remove_abandoned_folders
from ...schemas.workspace import Workspace
from ...sql.store import open_store

QUIET_SECONDS = 3  # Changes that come this close together share a run.
ENDED_EARLY = "It was ended from outside, as happens when the computer runs out of memory"

# Windows' way of keeping Ctrl-C from a run, even one that is still starting.
OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)


class Progress(NamedTuple):
    text: str = "Starting"
    done: int = 0
    total: int = 0
    failure: str | None = None


def following_request(workspace: Workspace, *, take_in: bool = False) -> Request:
    """Like the schedule's if that is at work, so that no incomplete squad is published by the way."""
    scheduled = LastRun.load(workspace).waiting or (workspace.private / "service.json").exists()
    return Request(take_in=take_in, scheduled=scheduled)


class BackgroundRuns:
    """One run at a time, in a process of its own, so that the page stays quick and loads no Prefect."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.failure: str | None = None  # Why the last of these runs failed.
        self._failed_at = ""
        self._changed = threading.Condition()
        self._due: list[Request] = []
        self._request: Request | None = None
        self._running: subprocess.Popen[bytes] | None = None
        self._stopped = False
        # Exists from when new files are asked for until they are in, so that a restart carries on.
        self._asked_for = workspace.private / "run-asked-for"
        self._report = workspace.scratch / f"progress-{os.urandom(4).hex()}.json"
        threading.Thread(target=self._follow, daemon=True).start()

    @property
    def state(self) -> str:
        with self._changed:
            if self._due or self._running:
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
        return self._reported() if self._running else Progress()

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
            return self._changed.wait_for(lambda: not (self._due or self._running), seconds)

    def stop(self) -> None:
        """A run that is going is cut short, which loses nothing: the next one finishes its work."""
        with self._changed:
            self._stopped, running = True, self._running
            self._changed.notify_all()
        if running:
            running.kill()
            running.wait()
            remove_abandoned_folders()

    def _follow(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._due or self._stopped)
                while not (self._stopped or self.is_taking_in) and self._changed.wait(QUIET_SECONDS):
                    pass
                if self._stopped:
                    return
                self._request = self._due.pop(0)
                try:
                    running = self._running = self._start(self._request)
                except OSError as error:
                    self._end(f"It could not be started: {error.strerror}")
                    continue
            status = running.wait()
            with self._changed:
                self._end((self._reported().failure or ENDED_EARLY) if status else None)

    def _end(self, failure: str | None) -> None:
        self.failure, self._failed_at = failure, datetime.now(UTC).isoformat(timespec="seconds")
        self._running = self._request = None
        with suppress(OSError):
            self._report.unlink(missing_ok=True)
            if not (self._stopped or self.is_taking_in):
                self._asked_for.unlink(missing_ok=True)
        self._changed.notify_all()

    def _start(self, request: Request) -> "subprocess.Popen[bytes]":
        arguments = [str(self.workspace.root), json.dumps(asdict(request)), str(self._report)]
        command = [sys.executable, "-P", "-m", __name__, *arguments]
        return subprocess.Popen(
            command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True, creationflags=OWN_GROUP
        )

    def _reported(self) -> Progress:
        try:
            return Progress(*json.loads(self._report.read_bytes()))
        except OSError:
            return Progress()


def _run(root: str, request: str, report: str) -> None:
    """It reports through a file, and not a pipe, so that it can outlive a page that was killed."""
    from ...deployments.running import run_pipeline

    workspace = Workspace(Path(root))

    def say(text: str, done: int = 0, total: int = 0, failure: str | None = None) -> None:
        with suppress(OSError):
            workspace.write(Path(report), json.dumps(Progress(text, done, total, failure)))

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the page, which lets this run end.
    if sys.platform != "win32":
        os.nice(5)
    try:
        with reporting_stops(workspace):
            failure = run_pipeline(workspace, Request.from_json(json.loads(request)), say)
    except Exception as error:
        failure = describe_failure(error)
    say("Finishing", failure=failure)
    exit_at_once(1 if failure else 0)  # Prefect's exit hooks would wait for a server that has gone.


if __name__ == "__main__":
    _run(*sys.argv[1:])
