"""Reads files on the workers, with the rosters and rubrics that help to understand them."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from ...schemas.errors import InputError
from ...schemas.settings import Settings
from ...schemas.table import Tables
from ...schemas.workspace import Workspace
from ...sql.store import open_store
from ...tasks import stages
from ...tasks.ingest.tables.known import Known
from ..runtime.session import Session
from .new_files import Incoming
from .rubrics import kept_rubrics


def read_files(session: Session, files: list[Incoming]) -> list[tuple[Incoming, Tables | InputError]]:
    results = read_with_rosters(session.workspace, session.setup.settings, files, partial(_read_on_workers, session))
    return list(zip(files, results, strict=True))


def read_with_rosters(
    workspace: Workspace,
    settings: Settings,
    files: list[Incoming],
    read: Callable[[list[Incoming], Known], list[Tables | InputError]],
) -> list[Tables | InputError]:
    """A file that needs the rosters' names is read a second time if a roster came with it."""
    if not files:
        return []
    with open_store(workspace) as store:
        rubrics = [rubric for rubric in kept_rubrics(store).values() if rubric != settings.rubric]
        known = Known(rubrics=tuple(rubrics)).with_rosters([store.table("roster_rows")])
    results = read(files, known)
    rosters = [r["roster_rows"] for r in results if not isinstance(r, InputError) and r["roster_rows"].height]
    if rosters:
        unsure = [at for at, result in enumerate(results) if isinstance(result, InputError) or "by_names" in result]
        for at, result in zip(unsure, read([files[at] for at in unsure], known.with_rosters(rosters)), strict=True):
            results[at] = result
    return results


def _read_on_workers(session: Session, files: list[Incoming], known: Known) -> list[Tables | InputError]:
    if not files:
        return []
    count = min(len(files), session.workers.count)
    shares = [[(file.source.name, file.data) for file in files[start::count]] for start in range(count)]
    read = partial(session.workers.call, stages.ingest, session.setup)
    with ThreadPoolExecutor(count) as threads:
        results = list(threads.map(read, shares, [known] * count))
    return [results[index % count][index // count] for index in range(len(files))]
