"""Starting a run from the page, following it, and the account of one that failed."""

import threading

from fastapi import APIRouter

from ...flows.inputs.words import workspace_words
from ...flows.runtime.freshness import LastRun, following_request
from ...schemas.drafts import Row
from ...schemas.problems import listed
from ..status import failures_by_cause
from .staff_request import FromStaff, NothingYet, StaffRequest

MOST_FAILURES = 10
router = APIRouter()
_asking = threading.Lock()


@router.post("/run")
def run(request: FromStaff) -> Row:
    """As `peerbrief run`. A second click, or another tab's, joins the run that is going."""
    if not request.workspace.private.is_dir():
        raise NothingYet
    with _asking:
        if not request.background_runs.is_taking_in:
            request.background_runs.ask(following_request(request.workspace, take_in=True))
    return {"message": "The run has begun."}


@router.get("/state")
def state(request: FromStaff) -> Row:
    return {"state": request.background_runs.state}


@router.get("/run/progress")
def progress(request: FromStaff) -> Row:
    runs = request.background_runs
    return {"state": runs.state, "going": runs.is_taking_in} | runs.progress._asdict()


def failure_account(request: StaffRequest, failed_tasks: list[Row]) -> list[str]:
    """Empty if the last run went well. A failure may name any unit's form, so a limited link gets no detail."""
    runs = request.background_runs
    if runs.state == "updating":
        return []
    if stopped := LastRun.load(request.workspace).failure:
        lines = [stopped]
    elif failed_tasks:
        causes = failures_by_cause(failed_tasks, workspace_words(request.workspace))
        lines = [
            f"{listed(list(dict.fromkeys(subject for _, subject in tasks)), 3)}: {cause}"
            for cause, tasks in causes.items()
        ]
    else:
        lines = [runs.failure] if runs.state == "failed" and runs.failure else []
    if lines and request.link.unit:
        return ["Someone whose link has no unit can see why."]
    lines = [f"{line.rstrip('.')}." for line in lines]
    more = len(lines) - MOST_FAILURES
    return lines[:MOST_FAILURES] + [f"And {more:,} more."] * (more > 0)
