"""Which iterations have work to do, and whether the transcripts have."""

from collections.abc import Iterator
from functools import cache

from ...schemas.context import Place, Setup
from ...schemas.workspace import PRIVATE_REPORTS, SHARED_REPORTS, digest, iteration_folder
from ...sql.iterations import forget_iteration
from ...sql.store import Store, open_store
from ..inputs.rubrics import cycle_setup
from ..request import Request
from .delivery import remove_outputs
from .freshness import code_key
from .outputs import Outputs
from .session import Session


def stale_iterations(store: Store, setup: Setup, outputs: Outputs, request: Request) -> dict[Place, str]:
    """Each with the key to store once it is done. Narrowing is left to the caller."""
    stale = {}
    logged = outputs.known.keys()
    unlogged = {
        (row["cycle"], row["iteration"]) for row in store.rows("iteration_status") if set(row["forms"]) - logged
    }
    key_of = cache(lambda cycle: cycle_setup(store, setup, cycle).key)
    for row in store.rows("iteration_inputs"):
        key = digest(code_key(), key_of(row["cycle"]), row["inputs"])
        if (
            (request.force and request.covers_iteration(row["cycle"], row["iteration"]))
            or row["key"] != key
            or (row["cycle"], row["iteration"]) in unlogged
            or (row["waiting"] and not request.scheduled)
            or not outputs.all_intact(f"out/{iteration_folder(row['cycle'], row['iteration'])}/")
        ):
            stale[Place(row["cycle"], row["iteration"])] = key
    return stale


def stale_transcripts(store: Store, setup: Setup, outputs: Outputs, request: Request) -> str | None:
    """The key to store once they are done; None if they are up to date, or there are none."""
    for row in store.rows("transcript_inputs"):
        due = {path for audience in store.rows("transcript_status") for path in audience["reports"]}
        key = digest(code_key(), setup.key, row["inputs"])
        if request.force or row["key"] != key or not all(map(outputs.intact, known_reports(outputs) | due)):
            return key
    return None


def known_reports(outputs: Outputs) -> set[str]:
    return {path for path in outputs.known if path.rpartition("/")[0] in (SHARED_REPORTS, PRIVATE_REPORTS)}


def iterations_due(session: Session) -> Iterator[tuple[Place, str]]:
    """The stale iterations that the request covers, with their keys. Store each one's results before taking the next.

    A form recalls earlier results, so those may make a later iteration stale. Results that have no record are removed.
    """
    request = session.request
    with open_store(session.workspace) as store:
        wanted = [Place(row["cycle"], row["iteration"]) for row in store.rows("iteration_inputs")]
        for gone in {Place(row["cycle"], row["iteration"]) for row in store.table_rows("iterations")} - set(wanted):
            remove_outputs(session, session.outputs.under(f"out/{iteration_folder(gone.cycle, gone.iteration)}/"))
            forget_iteration(store, gone)
    stale = None
    for place in wanted:
        if stale is None:
            with open_store(session.workspace) as store:
                stale = stale_iterations(store, session.setup, session.outputs, request)
        if place in stale:
            covered = request.covers_iteration(place.cycle, place.iteration)
            session.leaves_work |= not (covered and request.reaches("render") and request.unit is None)
            if covered and request.reaches("validate"):
                yield place, stale[place]
                stale = None


def transcripts_due(session: Session) -> str | None:
    """Their key, if they are stale and the request covers them."""
    request = session.request
    with open_store(session.workspace) as store:
        key = stale_transcripts(store, session.setup, session.outputs, request)
    session.leaves_work |= bool(key) and not (request.covers_transcripts() and request.reaches("render"))
    return key if request.covers_transcripts() and request.reaches("validate") else None
