"""Opens and closes a run: its lock, its session, and the report of how it ended."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import UTC, datetime

from filelock import FileLock
from prefect import get_run_logger
from prefect.runtime import flow_run

from ...schemas.context import Setup
from ...schemas.errors import RunError
from ...schemas.failures import describe_failure
from ...schemas.workspace import Workspace
from ...sql.signed_files import refuse_unknown_signed
from ...sql.store import open_store
from ...tasks.configuration import load_setup
from ..inputs.inbox import InputFile, list_input_files
from ..request import Request, in_lines
from .freshness import LastRun, conditions_key
from .notify import report_outcome
from .outputs import Outputs
from .session import HOST, SESSION, Session
from .workers import Workers

MOST_FAILURES_TOLD = 10


@contextmanager
def open_run(folder: str, request: Request) -> Iterator[Session | None]:
    """Gives None if nothing has changed since the last run. Raises RunError at the end if anything failed."""
    logging.getLogger("prefect.task_runs").setLevel(logging.WARNING)  # The graph shows each task's state.
    workspace, session = Workspace.create(folder), None
    with FileLock(workspace.run_lock):
        last = LastRun.load(workspace)
        try:
            with _session(workspace, request, last) as session:
                yield session
            last.failure = None
        except Exception as error:
            # An exception's own message may hold a remark, and Prefect would keep it.
            last.failure = describe_failure(error)
        failures = session.failures[:MOST_FAILURES_TOLD] if session else []
        failed = last.failure or "; ".join(f"{row['stage']} of {row['subject']}: {row['cause']}" for row in failures)
        if not failed:
            last.last_success = datetime.now(UTC).isoformat(timespec="seconds")
        report_outcome(workspace, last)
    if failed:
        raise RunError(failed) from None


@contextmanager
def _session(workspace: Workspace, request: Request, last: LastRun) -> Iterator[Session | None]:
    setup = load_setup(workspace)
    with open_store(workspace) as store:
        refuse_unknown_signed(store)
    conditions = conditions_key(workspace, setup.settings.form.template)
    input_files = _settled_files(workspace, request, setup)
    if last.is_current(workspace, request, input_files):
        yield None
        return
    last.conditions, last.left_to_do = "", asdict(replace(request, force=False))
    last.save(workspace)
    workspace.clear_scratch()
    with _workers(setup) as workers:
        session = Session(workspace, request, setup, workers, _say, Outputs(workspace), last, input_files)
        token = SESSION.set(session)
        try:
            yield session
        finally:
            SESSION.reset(token)
    last.template = setup.settings.form.template
    if not (session.leaves_work or session.failures):
        last.conditions, last.run_id, last.outputs = conditions, str(flow_run.id), session.outputs.paths_key()


def _settled_files(workspace: Workspace, request: Request, setup: Setup) -> list[InputFile]:
    """A scheduled run waits once for files that are arriving, and leaves for the next run those that still are."""
    files = list_input_files(workspace, request)
    seconds = setup.settings.schedule.settle_seconds
    if not request.scheduled or all(file.is_settled(seconds) for file in files):
        return files
    time.sleep(seconds)
    return [file for file in list_input_files(workspace, request) if file.is_settled(seconds)]


@contextmanager
def _workers(setup: Setup) -> Iterator[Workers]:
    host = HOST.get()
    if host and host.workers.compute == setup.settings.compute:
        yield host.workers
        return
    workers = Workers(setup.settings.compute)
    try:
        yield workers
    finally:
        workers.close()


def _say(text: str, done: int = 0, total: int = 0) -> None:
    in_lines(get_run_logger().info)(text, done, total)
    if host := HOST.get():
        host.say(text, done, total)
