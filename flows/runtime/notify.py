"""Tells the unit's own command about failures and concerns that it has not been told of. No remark goes with them."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from filelock import FileLock

from ...schemas.concerns import group_matters, is_risk_to_life, urgency_of
from ...schemas.errors import InputError, RunError
from ...schemas.failures import describe_failure
from ...schemas.workspace import Workspace, digest
from ...sql.store import open_store
from .freshness import LastRun

TIMEOUT_SECONDS = 60


def report_outcome(workspace: Workspace, last: LastRun) -> None:
    """Tells the hook and `status` how a run ended. Neither needs free space, as a full disk may be why it did."""
    notify(workspace, last)
    with suppress(OSError):
        last.save(workspace)


def report_stopped(workspace: Workspace, cause: str) -> None:
    """For a run that Prefect could not start or finish, so that the flow itself reported nothing."""
    with suppress(OSError), FileLock(workspace.run_lock, timeout=0):  # A run that is going will report for itself.
        report_outcome(workspace, replace(LastRun.load(workspace), failure=cause))


@contextmanager
def reporting_stops(workspace: Workspace) -> Iterator[None]:
    try:
        yield
    except (RunError, OSError) as error:
        report_stopped(workspace, describe_failure(error))
        raise


def notify(workspace: Workspace, last: LastRun) -> None:
    """A hook that fails is tried again by the next run."""
    from ...schemas.settings import load_settings  # Loads pydantic, which a run with nothing to do need not wait for.

    try:
        command = load_settings(workspace.settings).schedule.notify
    except InputError:
        command = tuple(last.notify_command)  # Broken settings are a failure worth hearing of.
    last.notify_command = list(command)
    if not command:
        return
    try:
        with open_store(workspace) as store:
            failures, concerns = store.rows("failures"), store.rows("concerns")
    except (InputError, RunError, OSError):
        failures, concerns = [], []
    concerns = [concern for concern in concerns if concern["level"] == "concern"]
    if last.failure:
        failures = [{"stage": "run", "subject": "the workspace", "cause": last.failure}]
    keys = {digest(failure)[:8] for failure in failures} | {concern["concern_id"] for concern in concerns}
    if keys - set(last.notified):
        message = {
            "risk_to_life": sum(map(is_risk_to_life, concerns)),
            "workspace": str(workspace.root),
            "failures": failures,
            "concerns": len(concerns),
            "new_concerns": sum(concern["concern_id"] not in last.notified for concern in concerns),
            "matters": [
                {"topic": first["topic"], "urgency": urgency_of(first), "reports": 1 + len(more)}
                for first, *more in group_matters(concerns)
            ],
            "concerns_file": str(workspace.concerns) if concerns else None,
        }
        try:
            subprocess.run(
                command,
                input=json.dumps(message).encode(),
                cwd=workspace.root,
                timeout=TIMEOUT_SECONDS,
                check=True,
                capture_output=True,
            )
        except (OSError, subprocess.SubprocessError) as error:
            last.notify_failure = f"The command in schedule.notify failed: {error}"
            return
    last.notified, last.notify_failure = sorted(keys), None
