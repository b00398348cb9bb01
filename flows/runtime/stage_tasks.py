"""Turns a plain function into a Prefect task that is cached, retried where that can help, and timed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from prefect import Task, allow_failure, task
from prefect.cache_policies import NO_CACHE
from prefect.client.schemas.objects import State, TaskRun
from prefect.context import TaskRunContext
from prefect.futures import PrefectFuture

from ...schemas.errors import RunError
from ...schemas.failures import StageError, describe_failure, guarded
from ...schemas.workspace import utc_now
from .cache import ParquetTables, content_key
from .session import FAILED_FILES, SESSION

RETRIES = 2
# A task's thread mostly waits, for an earlier task or for a worker.
TASK_THREADS = 32

Future = PrefectFuture[Any]
Earlier = Future | State | None


class FilesFailed(StageError):
    """A task ran to its end, but some of its files are not as they should be."""

    def __init__(self, causes: list[str], result: Any) -> None:
        super().__init__("; ".join(causes[:10]))
        self.result = result


@dataclass(frozen=True)
class StageTask:
    """`function` is a stage that a worker runs or, if `local`, a step in this process that may open the store."""

    name: str
    stage: str  # Which of the seven it counts as, for --stage and the warehouse.
    function: Callable[..., Any]
    local: bool = False
    cached: bool = True
    keyed_by: int | None = None  # How many of its tables the cache looks at, if the rest follow from those.

    def submit(self, subject: Any, *tables: Any, after: Iterable[Earlier] = ()) -> Future | None:
        """None if the request stops before this stage.

        `subject` is what the task works on, such as a Place. Any of the tables may be an earlier task's future. The
        task follows those in `after` whether or not they failed.
        """
        session = SESSION.get()
        if not session.request.reaches(self.stage):
            return None
        prefect_task = _prefect_task(self, session.workspace.cache, session.request.force)
        future = prefect_task.submit(subject, *tables, wait_for=edges_from(after))
        session.submitted[subject][self.name] = future
        return future


def run_step(name: str, subject: Any, step: Callable[[], None], after: Iterable[Earlier]) -> State:
    """Runs a step on the store as a task, and waits for it. Any failure but that of single files ends the run."""

    @task(name=name, task_run_name=f"{name}: {subject}", cache_policy=NO_CACHE, persist_result=False)
    def run() -> None:
        _with_files_checked(partial(guarded, step))

    state = run(return_state=True, wait_for=edges_from(after))
    error = state.result(raise_on_failure=False)
    if isinstance(error, BaseException) and not isinstance(error, FilesFailed):
        raise error
    return state


def edges_from(earlier: Iterable[Earlier]) -> list[Any]:
    """For Prefect's `wait_for`. A task that never ran, as one before it failed, would hold up the next for ever."""
    return [allow_failure(each) for each in earlier if each is not None and _state_of(each).is_final()]


def result_of(future: Future | None) -> Any:
    """A task's result, or None if it was not asked for, or if it or a task before it failed."""
    if future is None:
        return None
    result = future.result(raise_on_failure=False) if _state_of(future).is_final() else None
    if isinstance(result, FilesFailed):
        return result.result
    return result if future.state.is_completed() else None


def collect(subject: Any) -> tuple[dict[str, Any], Future | None]:
    """Waits for the subject's tasks. Returns each one's result by its name, and the last task that ran."""
    futures = SESSION.get().submitted.pop(subject, {})
    results = {name: result_of(future) for name, future in futures.items()}
    return results, next((future for future in reversed(futures.values()) if future.state.is_final()), None)


def _state_of(earlier: Future | State) -> State:
    if isinstance(earlier, State):
        return earlier
    earlier.wait()
    return earlier.state


@lru_cache(maxsize=64)
def _prefect_task(work: StageTask, cache: Path, force: bool) -> Task[..., Any]:
    """Results hold remarks, so they are kept in the workspace's private/ whatever Prefect's own settings say."""
    caching: dict[str, Any] = {"cache_policy": NO_CACHE, "persist_result": False}
    if work.cached:
        caching = {"cache_key_fn": _key_of(work), "refresh_cache": force, "persist_result": True}
        caching |= {"result_storage": cache, "result_serializer": ParquetTables()}

    def record(task: Task[..., Any], task_run: TaskRun, state: State) -> None:
        _record(work.stage, task_run, state)

    @task(
        name=work.name,
        task_run_name=f"{work.name}: {{subject}}",
        retries=RETRIES,
        retry_delay_seconds=0.5,
        retry_condition_fn=_may_pass,
        on_completion=[record],
        on_failure=[record],
        **caching,
    )
    def run(subject: Any, *tables: Any) -> Any:
        call = guarded if work.local else SESSION.get().in_worker
        return _with_files_checked(partial(call, work.function, subject, *tables))

    return run


def _with_files_checked(work: Callable[[], Any]) -> Any:
    causes: list[str] = []
    token = FAILED_FILES.set(causes)
    try:
        result = work()
    except OSError as error:
        raise RunError(describe_failure(error)) from None
    finally:
        FAILED_FILES.reset(token)
    if causes:
        raise FilesFailed(causes, result)
    return result


def _key_of(work: StageTask) -> Callable[[TaskRunContext, dict[str, Any]], str]:
    def key(context: TaskRunContext, parameters: dict[str, Any]) -> str:
        function, subject = (work.function.__module__, work.function.__name__), parameters["subject"]
        tables = parameters["tables"][: work.keyed_by]
        return f"{work.name}-{content_key(function, subject, SESSION.get().setup_for(subject).key, tables)}"

    return key


def _may_pass(task: Task[..., Any], task_run: TaskRun, state: State) -> bool:
    """A lost worker or a busy disk may pass. The same input would break the same code again."""
    return not isinstance(state.data, StageError)


def _record(stage: str, task_run: TaskRun, state: State) -> None:
    if state.is_failed() and isinstance(state.result(raise_on_failure=False), FilesFailed):
        return  # Each file has its own row.
    started = datetime.fromtimestamp((task_run.start_time or state.timestamp).timestamp(), UTC).replace(tzinfo=None)
    SESSION.get().task_runs.append(
        {
            "stage": stage,
            "subject": task_run.name.partition(": ")[2],
            "started_at": started,
            "seconds": (utc_now() - started).total_seconds(),
            "attempts": task_run.run_count,
            "outcome": "failed" if state.is_failed() else "cached" if state.name == "Cached" else "completed",
            "cause": (state.message or "").split(": ", 1)[-1] if state.is_failed() else None,
        }
    )
