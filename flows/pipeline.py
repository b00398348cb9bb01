"""The flow: takes files in, brings every output up to date, and publishes the warehouse."""

from prefect import flow
from prefect.task_runners import ThreadPoolTaskRunner

from .debriefs import team_transcripts
from .evaluations import evaluate_iteration
from .intake import take_in
from .publish import publish
from .request import Request
from .runtime.plan import iterations_due, transcripts_due
from .runtime.run import open_run
from .runtime.stage_tasks import TASK_THREADS, edges_from


@flow(name="peer-evaluations", task_runner=ThreadPoolTaskRunner(max_workers=TASK_THREADS), persist_result=False)  # pyright: ignore[reportArgumentType]
def peer_evaluations(workspace: str, request: Request = Request()) -> None:  # noqa: B008
    """ingest → validate → preprocess → train → extract → assemble → render, for whatever has changed."""
    with open_run(workspace, request) as session:
        if session is None:
            return
        ingested = take_in(session)
        stored = [evaluate_iteration(session, place, key, ingested) for place, key in iterations_due(session)]
        if transcripts_due(session):
            stored.append(team_transcripts(workspace, request, return_state=True, wait_for=edges_from([ingested])))
        publish(session, after=stored or [ingested])
