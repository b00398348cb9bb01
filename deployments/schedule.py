"""Does the work of Prefect's runner, but in this process: the runner would load every library again each time."""

import itertools
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from uuid import UUID

from filelock import FileLock
from prefect import get_client
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.filters import FlowRunFilter
from prefect.client.schemas.objects import FlowRun
from prefect.client.schemas.sorting import FlowRunSort
from prefect.states import Failed, Pending

from ..flows.inputs.inbox import list_input_files
from ..flows.request import Request, Say, in_lines
from ..flows.runtime.freshness import LastRun
from ..flows.runtime.notify import report_outcome, report_stopped
from ..schemas.errors import InputError, RunError
from ..schemas.failures import describe_failure
from ..schemas.workspace import Workspace
from .history import empty_write_ahead_log

POLL_SECONDS = 2
POLLS_PER_CHECK_IN = 10

Run = Callable[[Request, Say, FlowRun], str | None]


def follow_schedule(workspace: Workspace, deployment: UUID, run: Run, say: Callable[[str], None]) -> None:
    reported = None
    with get_client(sync_client=True) as client:
        for poll in itertools.count():
            failure = reported
            try:
                if poll % POLLS_PER_CHECK_IN == 0:  # The UI shows a deployment as ready only while this is asked.
                    client.get_scheduled_flow_runs_for_deployments([deployment], datetime.now(UTC), limit=1)
                for due in _due_runs(client):
                    if _is_tick(due) and look_finds_nothing(workspace):
                        # Deleted before any change of state, it leaves no event or log either.
                        client.delete_flow_run(due.id)
                        empty_write_ahead_log(workspace)
                        failure = None
                    else:
                        failure = _start(client, due, run, say)
            except Exception as error:  # The schedule must outlast a full disk or a busy server.
                if (failure := describe_failure(error)) != reported:
                    report_stopped(workspace, failure)
            if failure and failure != reported:
                say(f"A scheduled run failed: {failure}")
            reported = failure
            time.sleep(POLL_SECONDS)


def look_finds_nothing(workspace: Workspace) -> bool:
    """Whether a scheduled run would have nothing to do. If so, the look is recorded as a success, as a run would be."""
    request = Request(scheduled=True)
    # A fault here is left for the flow to meet, which records and reports it.
    with suppress(OSError, InputError, RunError), FileLock(workspace.run_lock):
        last = LastRun.load(workspace)
        if last.is_current(workspace, request, list_input_files(workspace, request)):
            last.last_success = datetime.now(UTC).isoformat(timespec="seconds")
            report_outcome(workspace, last)
            return True
    return False


def _due_runs(client: SyncPrefectClient) -> list[FlowRun]:
    """Of any deployment or none: the server is this workspace's alone, and a run by hand has no deployment."""
    waiting = {"state": {"type": {"any_": ["SCHEDULED"]}}, "next_scheduled_start_time": {"before_": datetime.now(UTC)}}
    due = client.read_flow_runs(
        flow_run_filter=FlowRunFilter.model_validate(waiting), sort=FlowRunSort.NEXT_SCHEDULED_START_TIME_ASC
    )
    # After a laptop's sleep many ticks are due, and one does the work of all.
    for missed in list(filter(_is_tick, due))[:-1]:
        client.delete_flow_run(missed.id)
        due.remove(missed)
    return due


def _is_tick(flow_run: FlowRun) -> bool:
    """Made by the schedule, and not one that someone has asked to retry."""
    return flow_run.auto_scheduled and not flow_run.run_count and flow_run.state_name != "AwaitingRetry"


def _start(client: SyncPrefectClient, due: FlowRun, run: Run, say: Callable[[str], None]) -> str | None:
    try:
        # A subflow's run may have no request. It then finishes what is undone, and publishes no incomplete squad.
        request = Request.from_json(due.parameters.get("request", {"take_in": False, "scheduled": True}))
    except (TypeError, ValueError):
        failure = "its parameter `request` cannot be read. Start a new run."
        client.set_flow_run_state(due.id, Failed(message=failure), force=True)
        return failure
    client.set_flow_run_state(due.id, Pending())
    flow_run = client.read_flow_run(due.id)
    # While it waited its turn, someone may have cancelled it.
    return run(request, in_lines(say), flow_run) if flow_run.state and flow_run.state.is_pending() else None
