"""The flow: takes files in, brings every output up to date, and publishes the warehouse."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import UTC, datetime

from filelock import FileLock
from prefect import flow, get_run_logger
from prefect.runtime import flow_run
from prefect.task_runners import ThreadPoolTaskRunner

from ..schemas.context import Place, Setup
from ..schemas.errors import RunError
from ..schemas.failures import describe_failure
from ..schemas.workspace import Workspace, iteration_folder, utc_now
from ..sql.iterations import forget_iteration
from ..sql.signed_files import refuse_unknown_signed
from ..sql.store import open_store
from ..tasks.configuration import load_setup
from .delivery import remove_outputs
from .evaluations import evaluate_iteration
from .freshness import LastRun, conditions_key
from .inbox import Offer, list_offers
from .intake import take_in
from .notify import report_outcome
from .outputs import Outputs
from .plan import stale_iterations, stale_transcripts
from .publish import publish
from .request import Request
from .session import HOST, SESSION, Session
from .stage_tasks import TASK_THREADS
from .workers import Workers


@flow(name="peer-evaluations", task_runner=ThreadPoolTaskRunner(max_workers=TASK_THREADS), persist_result=False)  # pyright: ignore[reportArgumentType]
def peer_evaluations(workspace: str, request: Request = Request()) -> None:  # noqa: B008
    """ingest → validate → preprocess → train → extract → assemble → render, for whatever has changed."""
    space = Workspace.create(workspace)
    with FileLock(space.run_lock):
        last = LastRun.load(space)
        try:
            failed = _bring_up_to_date(space, request, last)
            last.failure = None
        except Exception as error:
            # An exception's own message may hold a remark, and Prefect would keep it.
            failed = last.failure = describe_failure(error)
        if not failed:
            last.last_success = datetime.now(UTC).isoformat(timespec="seconds")
        report_outcome(space, last)
    if failed:
        raise RunError(failed)


def _bring_up_to_date(workspace: Workspace, request: Request, last: LastRun) -> str | None:
    """Returns what failed, if anything did."""
    began, started_at = time.monotonic(), utc_now()
    setup = load_setup(workspace)
    with open_store(workspace) as store:
        refuse_unknown_signed(store)
    conditions = conditions_key(workspace, setup.settings.form.template)
    offers = _settled_offers(workspace, request, setup)
    if last.is_current(workspace, request, offers):
        return None
    last.conditions, last.left_to_do = "", asdict(replace(request, force=False))
    last.save(workspace)
    with _session(workspace, request, setup) as session:
        if request.take_in:
            take_in(session, offers, last)
        if not session.failures:
            last.left_to_do = asdict(Request(take_in=False, scheduled=request.scheduled))
        all_done = _work_on_iterations(session)
        all_done &= _work_on_transcripts(session)
        with open_store(workspace) as store:
            last.waiting = bool(store.table_rows("iterations", waiting=True))
        run = {"run_id": str(flow_run.id), "started_at": started_at, "scheduled": request.scheduled}
        publish(session, run | {"seconds": time.monotonic() - began})
    last.template = setup.settings.form.template
    if all_done and not session.failures:
        last.conditions, last.run_id, last.outputs = conditions, run["run_id"], session.outputs.paths_key()
    return "; ".join(f"{task['stage']} of {task['subject']}: {task['cause']}" for task in session.failures[:10]) or None


def _settled_offers(workspace: Workspace, request: Request, setup: Setup) -> list[Offer]:
    """A scheduled run waits once for files that are arriving, and leaves for the next run those that still are."""
    offers = list_offers(workspace, request)
    seconds = setup.settings.schedule.settle_seconds
    if not request.scheduled or all(offer.is_settled(seconds) for offer in offers):
        return offers
    time.sleep(seconds)
    return [offer for offer in list_offers(workspace, request) if offer.is_settled(seconds)]


def _work_on_iterations(session: Session) -> bool:
    """Returns False if the request left any undone."""
    request = session.request
    with open_store(session.workspace) as store:
        stale = stale_iterations(store, session.setup, session.outputs, request)
        wanted = {Place(row["cycle"], row["iteration"]) for row in store.rows("iteration_inputs")}
        for gone in {Place(row["cycle"], row["iteration"]) for row in store.table_rows("iterations")} - wanted:
            remove_outputs(session, session.outputs.under(f"out/{iteration_folder(gone.cycle, gone.iteration)}/"))
            forget_iteration(store, gone)
    chosen = [place for place in stale if request.covers_iteration(place.cycle, place.iteration)]
    for place in chosen if request.reaches("validate") else ():
        evaluate_iteration(session, place, stale[place])
    return not stale or (len(chosen) == len(stale) and request.reaches("render") and request.unit is None)


def _work_on_transcripts(session: Session) -> bool:
    """Returns False if the request left them undone."""
    request = session.request
    with open_store(session.workspace) as store:
        key = stale_transcripts(store, session.setup, session.outputs, request)
    if key and request.covers_transcripts() and request.reaches("validate"):
        from .debriefs import team_transcripts

        team_transcripts(key, return_state=True)  # The session has any failure.
    return not key or (request.covers_transcripts() and request.reaches("render"))


@contextmanager
def _session(workspace: Workspace, request: Request, setup: Setup) -> Iterator[Session]:
    lent = HOST.get()
    say = lent.say if lent else get_run_logger().info
    borrowed = lent is not None and lent.workers.compute == setup.settings.compute
    workers = lent.workers if lent and borrowed else Workers(setup.settings.compute)
    workspace.clear_scratch()
    session = Session(workspace, request, setup, workers, say, Outputs(workspace))
    token = SESSION.set(session)
    try:
        yield session
    finally:
        SESSION.reset(token)
        if not borrowed:
            workers.close()
