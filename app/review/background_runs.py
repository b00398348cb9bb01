"""Runs the pipeline after staff's changes, so that out/ and the warehouse follow with no command to remember."""

import json
import os
import signal
import subprocess
import sys
import threading
from dataclasses import asdict
from pathlib import Path
from subprocess import DEVNULL

from ...flows.request import Request, in_lines
from ...flows.runtime.freshness import LastRun
from ...flows.runtime.notify import reporting_stops
from ...schemas.temporary import exit_at_once, remove_abandoned_folders
from ...schemas.workspace import Workspace

QUIET_SECONDS = 3  # Changes that come this close together share a run.


def following_request(workspace: Workspace, *, take_in: bool = False) -> Request:
    """Like the schedule's if that is at work, so that no incomplete squad is published by the way."""
    scheduled = LastRun.load(workspace).waiting or (workspace.private / "service.json").exists()
    return Request(take_in=take_in, scheduled=scheduled)


class BackgroundRuns:
    """One run at a time, in a process of its own, so that the page stays quick and loads no Prefect."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.failed = workspace, False
        self._changed = threading.Condition()
        self._due: list[Request] = []
        self._running: subprocess.Popen[bytes] | None = None
        self._stopped = False
        threading.Thread(target=self._follow, daemon=True).start()

    @property
    def state(self) -> str:
        with self._changed:
            return "updating" if self._due or self._running else "failed" if self.failed else "current"

    def ask(self, request: Request | None = None) -> None:
        request = request or following_request(self.workspace)
        with self._changed:
            if request not in self._due:
                self._due.append(request)
            self._changed.notify_all()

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
                while not self._stopped and self._changed.wait(QUIET_SECONDS):
                    pass
                if self._stopped:
                    return
                running = self._running = self._start(self._due.pop(0))
            status = running.wait()
            with self._changed:
                self._running, self.failed = None, status != 0
                self._changed.notify_all()

    def _start(self, request: Request) -> "subprocess.Popen[bytes]":
        command = [sys.executable, "-P", "-m", __name__, str(self.workspace.root), json.dumps(asdict(request))]
        return subprocess.Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True)


def _run(root: str, request: str) -> None:
    from ...deployments.running import run_pipeline

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the page, which lets this run end.
    if sys.platform != "win32":
        os.nice(5)
    with reporting_stops(workspace := Workspace(Path(root))):
        failure = run_pipeline(workspace, Request.from_json(json.loads(request)), in_lines(print))
    exit_at_once(1 if failure else 0)  # Prefect's exit hooks would wait for a server that has gone.


if __name__ == "__main__":
    _run(*sys.argv[1:])
