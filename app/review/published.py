"""What the last run published, as one link may have it. None of it is given out once something has changed since."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...flows.results.dashboards import draw_dashboard
from ...flows.runtime.freshness import LastRun
from ...schemas.drafts import unit_of
from ...schemas.errors import InputError
from ...sql.dashboard import DashboardData, IterationState, open_dashboard_data
from ...sql.unit_warehouse import Part
from .staff_request import NotFound, StaffRequest
from .talks import open_talks

NO_RESULTS = "This iteration has no results yet."


def why_behind(request: StaffRequest) -> str:
    """For what is known to lack the latest changes."""
    state = request.background_runs.state
    if state == "updating":
        return "A run is bringing in the latest changes."
    if state == "failed" or LastRun.load(request.workspace).failure:
        return "The last run did not finish. The home page says why."
    return "Something has changed since the last run."


def is_current(request: StaffRequest) -> bool:
    return LastRun.load(request.workspace).has_published_all(request.workspace)


def not_ready(request: StaffRequest) -> InputError:
    return InputError(f"That would be out of date. {why_behind(request)} Try again after the next run ends.")


def warehouse_part(request: StaffRequest) -> Part | None:
    """None is the whole."""
    if not is_current(request):
        raise not_ready(request)
    if request.link.unit is None:
        return None
    with request.records() as records:
        squads = {(row["cycle"], *unit_of(row)) for row in records.squads()}
    with open_talks(request) as talks:
        return Part(squads, list(talks.by_id))


@contextmanager
def iteration_data(request: StaffRequest) -> Iterator[tuple[DashboardData, IterationState]]:
    place = request.place
    with request.records() as records:
        if not any((row["cycle"], row["iteration"]) == (place.cycle, place.iteration) for row in records.squads()):
            raise NotFound
    with open_dashboard_data(request.workspace, warehouse_part(request)) as data:
        for iteration in data.iterations():
            if (iteration.cycle, iteration.iteration) == (place.cycle, place.iteration):
                yield data, iteration
                return
    raise InputError(f"{NO_RESULTS} Bring its sheets first.")


def dashboard(request: StaffRequest) -> bytes:
    settings = request.setup.settings.model_copy(update={"rubric": request.rubric_of(request.place)})
    with iteration_data(request) as (data, iteration):
        return draw_dashboard(data, iteration, settings)
