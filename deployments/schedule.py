"""Does the work of Prefect's runner, but in this process: the runner would load every library again each time."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from uuid import UUID

from filelock import FileLock
from prefect import get_client
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.objects import FlowRun
from prefect.states import Pending

from ..flows.freshness import LastRun
from ..flows.inbox import list_offers
from ..flows.notify import notify
from ..flows.request import Request
from ..schemas.errors import InputError
from ..schemas.failures import describe_failure
from ..schemas.workspace import Workspace
from .relay import Say

POLL_SECONDS = 2

Run = Callable[[Request, Say, FlowRun], str | None]


def follow_schedule(workspace: Workspace, deployment: UUID, run: Run, say: Say) -> None:
    reported = None
    with get_client(sync_client=True) as client:
        while True:
            failure = reported
            try:
                for due in _due_runs(client, deployment):
                    if _is_tick(due) and look_finds_nothing(workspace):
                        # Deleted before any change of state, it leaves no event or log either.
                        client.delete_flow_run(due.id)
                        failure = None
                    else:
                        failure = _start(client, due, run, say)
            except Exception as error:  # The schedule must outlast a full disk or a busy server.
                failure = describe_failure(error)
            if failure and failure != reported:
                say(f"A scheduled run failed: {failure}")
            reported = failure
            time.sleep(POLL_SECONDS)


def look_finds_nothing(workspace: Workspace) -> bool:
    """Whether a scheduled run would have nothing to do. If so, the look is recorded as a success, as a run would be."""
    request = Request(scheduled=True)
    # A fault here is left for the flow to meet, which records and reports it.
    with suppress(OSError, InputError), FileLock(workspace.run_lock):
        last = LastRun.load(workspace)
        if last.is_current(workspace, request, list_offers(workspace, request)):
            last.failure, last.last_success = None, datetime.now(UTC).isoformat(timespec="seconds")
            notify(workspace, last)
            last.save(workspace)
            return True
    return False


def _due_runs(client: SyncPrefectClient, deployment: UUID) -> list[FlowRun]:
    scheduled = client.get_scheduled_flow_runs_for_deployments([deployment], datetime.now(UTC))
    due = [client.read_flow_run(flow_run.id) for flow_run in scheduled]
    # After a laptop's sleep many ticks are due, and one does the work of all.
    for missed in list(filter(_is_tick, due))[:-1]:
        client.delete_flow_run(missed.id)
        due.remove(missed)
    return due


def _is_tick(flow_run: FlowRun) -> bool:
    """Made by the schedule, and not one that someone has asked to retry."""
    return flow_run.auto_scheduled and not flow_run.run_count and flow_run.state_name != "AwaitingRetry"


def _start(client: SyncPrefectClient, due: FlowRun, run: Run, say: Say) -> str | None:
    client.set_flow_run_state(due.id, Pending())
    return run(Request.from_json(due.parameters.get("request", {})), say, client.read_flow_run(due.id))
