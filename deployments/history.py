"""Keeps Prefect's history of runs true, and to a bounded size."""

import sqlite3
from contextlib import closing, suppress

from prefect import get_client
from prefect.client.schemas.filters import FlowRunFilter
from prefect.client.schemas.sorting import FlowRunSort
from prefect.states import Crashed

from ..schemas.workspace import Workspace

# A count, not an age: a fault that lasts makes a failed run every minute.
RUNS_KEPT = 500
DELETED_AT_ONCE = 50


def forget_old_runs() -> None:
    """A run's states, tasks and logs go with it, but not its artifacts. What is not deleted now will be next time."""
    begun = FlowRunFilter.model_validate({"state": {"type": {"not_any_": ["SCHEDULED"]}}})
    with suppress(Exception), get_client(sync_client=True) as client:
        for old in client.read_flow_runs(
            flow_run_filter=begun, sort=FlowRunSort.EXPECTED_START_TIME_DESC, offset=RUNS_KEPT, limit=DELETED_AT_ONCE
        ):
            for artifact in client.read_artifacts(
                flow_run_filter=FlowRunFilter.model_validate({"id": {"any_": [old.id]}})
            ):
                client.delete_artifact(artifact.id)
            client.delete_flow_run(old.id)


def mark_killed_runs() -> None:
    """For when the server has just started, so that nothing can be running. Only a run that has ended has Retry."""
    going = FlowRunFilter.model_validate({"state": {"type": {"any_": ["PENDING", "RUNNING", "CANCELLING"]}}})
    with get_client(sync_client=True) as client:
        for killed in client.read_flow_runs(flow_run_filter=going):
            client.set_flow_run_state(killed.id, Crashed(message="Its process was stopped."), force=True)


def empty_write_ahead_log(workspace: Workspace) -> None:
    """Left alone, SQLite lets it reach 4 MB. If the server is writing just now, the next look does it."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(workspace.prefect / "prefect.db", timeout=0)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
