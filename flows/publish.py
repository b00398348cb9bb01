"""The end of a run: staff's lists and briefs, the log of the run, the warehouse and the dashboards."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from prefect.artifacts import create_table_artifact
from prefect.runtime import flow_run

from ..schemas.errors import RunError
from ..schemas.progress import TaskRuns
from ..schemas.workspace import digest, iteration_folder
from ..sql.store import open_store
from ..sql.warehouse import publish_warehouse
from ..tasks.render.staff_lists import concerns_text, problems_text, problems_workbook
from .inputs.words import cycle_words
from .request import STAGES
from .results.briefs import write_briefs
from .results.dashboards import write_dashboards
from .runtime.delivery import remove_outputs, write_output
from .runtime.pruning import prune_cache
from .runtime.session import Session
from .runtime.stage_tasks import Earlier, run_step


def publish(session: Session, after: Iterable[Earlier]) -> None:
    run = {"run_id": str(flow_run.id), "started_at": session.started_at, "scheduled": session.request.scheduled}
    run_step(
        "publish",
        "the workspace",
        lambda: _publish(session, run | {"seconds": time.monotonic() - session.began}),
        after,
    )
    create_table_artifact(_counts(session), key="counts", description="What this run did")


def _counts(session: Session) -> list[dict[str, Any]]:
    """Only numbers, as Prefect keeps them and ops read them."""
    with open_store(session.workspace) as store:
        [totals] = store.rows("run_counts")
    tasks = Counter((row["stage"], row["outcome"]) for row in session.task_runs)
    ordered = sorted(tasks, key=lambda key: (STAGES.index(key[0]), key[1]))
    counts = totals | {f"{stage} tasks {outcome}": tasks[stage, outcome] for stage, outcome in ordered}
    return [{"what": what, "count": count} for what, count in counts.items()]


def _publish(session: Session, run: dict[str, Any]) -> None:
    with open_store(session.workspace) as store:
        session.last.waiting = bool(store.table_rows("iterations", waiting=True))
    _write_staff_lists(session)
    write_briefs(session)
    prune_cache(session.workspace, session.setup.settings.compute.cache_mb)
    session.say("Publishing the warehouse")
    if _publish_warehouse(session, run):
        failures = len(session.failures)
        write_dashboards(session)
        if len(session.failures) > failures:  # The warehouse's log says that the run went well.
            _publish_warehouse(session, run)
    session.outputs.compact()


def _publish_warehouse(session: Session, run: dict[str, Any]) -> bool:
    _log_run(session, run)
    try:
        publish_warehouse(session.workspace)
        session.outputs.adopt(session.workspace.warehouse)
    except RunError as error:
        session.fail_file(session.workspace.warehouse.name, str(error))
        _log_run(session, run)
        return False
    return True


def _write_staff_lists(session: Session) -> None:
    workspace = session.workspace
    with open_store(workspace) as store:
        problems, missing, concerns = store.rows("problems"), store.rows("missing_raters"), store.rows("concerns")
        formless, words = store.rows("formless_candidates"), cycle_words(store)
    files = {workspace.name_of(workspace.problems): problems_workbook(problems, missing, formless, words)}
    if concerns:
        files[workspace.name_of(workspace.concerns)] = concerns_text(concerns, words).encode()
    by_folder: defaultdict[str, tuple[list[Any], ...]] = defaultdict(lambda: ([], [], []))
    for index, rows in enumerate(([row for row in problems if not row["acknowledged"]], missing, formless)):
        for row in rows:
            if row["iteration"]:
                by_folder[iteration_folder(row["cycle"], row["iteration"])][index].append(row)
    for folder, (own_problems, own_missing, own_formless) in by_folder.items():
        files[f"out/{folder}/problems.txt"] = problems_text(own_problems, own_missing, own_formless, words).encode()
    listed = (problems, missing, formless, session.setup.key)
    for path, content in files.items():
        # A workbook's bytes hold the time that it was made.
        write_output(session, path, digest(listed if path.endswith(".xlsx") else content), content)
    lists = {path for path in session.outputs.known if path.endswith(("/problems.txt", "/concerns.txt"))}
    remove_outputs(session, lists - files.keys())


def _log_run(session: Session, run: dict[str, Any]) -> None:
    with open_store(session.workspace) as store:
        for table in ("runs", "task_runs"):  # Prefect's retry of a flow run keeps its id.
            store.delete(table, run_id=run["run_id"])
        store.add_row("runs", **run, outcome="failed" if session.failures else "completed")
        store.append("task_runs", TaskRuns.of(task | {"run_id": run["run_id"]} for task in session.task_runs))
