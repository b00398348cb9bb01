"""The process that makes the pages' runs, so that the pages stay quick and load no Prefect.

It takes a request a line, and answers each with a line. Starting takes longer than a correction does, so it stays for
a while after a run. If the page is killed, it finishes the run that is going.
"""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple

from ...deployments.pipes import moved_off
from ...deployments.running import Runner
from ...flows.inputs.inbox import list_input_files
from ...flows.request import Request, Say
from ...flows.runtime.freshness import LastRun
from ...flows.runtime.idle_server import claim_idle_server
from ...flows.runtime.notify import reporting_stops
from ...schemas.failures import describe_failure
from ...schemas.temporary import exit_at_once, remove_abandoned_folders
from ...schemas.workspace import Workspace

IDLE_SECONDS = 600
LOOK_SECONDS = 0.1
LEAVING_SECONDS = 5
ENDED_EARLY = "It was ended from outside, as happens when the computer runs out of memory"

# Windows' way of keeping Ctrl-C from a run, even one that is still starting.
OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)


class Progress(NamedTuple):
    text: str = "Starting"
    done: int = 0
    total: int = 0


class Left(Exception):
    """The process had ended, or was ending, before it began the run."""


class RunProcess:
    """The page's end of it."""

    def __init__(self, workspace: Workspace) -> None:
        self.progress: Progress | None = None  # What the run that is going last said.
        self._has_run = False
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(workspace.root)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=OWN_GROUP,
        )

    def run(self, request: Request) -> str | None:
        """Returns why the run failed, if it did. Only a process that has made a run before raises Left."""
        assert self._process.stdin is not None and self._process.stdout is not None
        may_have_left, self._has_run = self._has_run, True
        try:
            with suppress(OSError, ValueError):
                self._process.stdin.write(json.dumps(asdict(request)).encode() + b"\n")
                self._process.stdin.flush()
                for message in map(json.loads, self._process.stdout):
                    if "failure" in message:
                        return message["failure"]
                    self.progress, may_have_left = Progress(*message["progress"]), False
        finally:
            self.progress = None
        if may_have_left:
            raise Left
        return ENDED_EARLY

    def end(self, *, at_once: bool) -> None:
        assert self._process.stdin is not None and self._process.stdout is not None
        with suppress(OSError, subprocess.TimeoutExpired):
            self._process.stdin.close()
            self._process.wait(0 if at_once else LEAVING_SECONDS)
        self._process.kill()
        self._process.wait()
        self._process.stdout.close()
        remove_abandoned_folders()


def main(workspace: Workspace) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the page, which lets a run end.
    if sys.platform != "win32":
        os.nice(5)
    from_page, to_page, lines = os.fdopen(moved_off(0), "rb"), moved_off(1), SimpleQueue[bytes]()
    telling = threading.Lock()

    def listen() -> None:
        for line in from_page:
            lines.put(line)
        lines.put(b"")

    def tell(**message: object) -> None:
        with telling, suppress(OSError):
            os.write(to_page, json.dumps(message).encode() + b"\n")

    def say(text: str, done: int = 0, total: int = 0) -> None:
        tell(progress=[text, done, total])

    threading.Thread(target=listen, daemon=True).start()
    line, failure = lines.get(), None
    with Runner(workspace) as runner:
        while line:
            failure = _run(runner, Request.from_json(json.loads(line)), say)
            if failure or not runner.is_hosting:
                break
            workspace.idle_server.touch()
            tell(failure=None)
            line = _next_line(runner, lines)
    if line:
        tell(failure=failure)
    exit_at_once(0)  # Prefect's exit hooks would wait for a server that has gone.


def _run(runner: Runner, request: Request, say: Say) -> str | None:
    workspace = runner.workspace
    say(Progress().text)
    try:
        with reporting_stops(workspace):
            # A change that came while the last run was starting is in that run.
            if LastRun.load(workspace).is_current(workspace, request, list_input_files(workspace, request)):
                return None
            return runner.run(request, say)
    except Exception as error:
        return describe_failure(error)


def _next_line(runner: Runner, lines: SimpleQueue[bytes]) -> bytes:
    """Empty once the page has gone, the time is up, or something else needs the workspace's server."""
    line = b""
    for _ in range(round(IDLE_SECONDS / LOOK_SECONDS)):
        with suppress(Empty):
            line = lines.get(timeout=LOOK_SECONDS)
            break
        if not runner.workspace.idle_server.exists():
            break
    return line if claim_idle_server(runner.workspace) and runner.is_hosting else b""


if __name__ == "__main__":
    main(Workspace(Path(sys.argv[1])))
