"""Brings each iteration's dashboard and gradebook up to date with the warehouse."""

from typing import Any

from ...schemas.failures import describe_failure
from ...schemas.settings import Settings
from ...schemas.workspace import DASHBOARD, GRADEBOOK, digest, iteration_folder
from ...sql.dashboard import DashboardData, IterationState, open_dashboard_data
from ...tasks.render.dashboard import dashboard_page
from ...tasks.render.gradebook import gradebook
from ..runtime.delivery import remove_outputs, write_output
from ..runtime.freshness import code_key
from ..runtime.session import Session


def write_dashboards(session: Session) -> None:
    wanted = set()
    with open_dashboard_data(session.workspace) as data:
        for iteration in data.iterations():
            folder, has_scales = (
                f"out/{iteration_folder(iteration.cycle, iteration.iteration)}",
                session.setup_for(iteration).settings.rubric.scales,
            )
            for name, write in ((DASHBOARD, _write_dashboard), (GRADEBOOK, _write_gradebook))[: 1 + bool(has_scales)]:
                wanted.add(path := f"{folder}/{name}")
                try:
                    write(session, path, data, iteration)
                except Exception as error:
                    session.fail_file(path, describe_failure(error))
    ours = {path for path in session.outputs.under("out/") if path.endswith((f"/{DASHBOARD}", f"/{GRADEBOOK}"))}
    remove_outputs(session, ours - wanted)


def _write_gradebook(session: Session, path: str, data: DashboardData, iteration: IterationState) -> None:
    setup = session.setup_for(iteration)
    if not session.outputs.has(path, sources := digest(code_key(), setup.key, iteration.state)):
        people = data.gradebook(iteration.cycle, iteration.iteration)
        write_output(session, path, sources, gradebook(people, setup.settings.rubric))


def _write_dashboard(session: Session, path: str, data: DashboardData, iteration: IterationState) -> None:
    setup = session.setup_for(iteration)
    if not session.outputs.has(path, sources := digest(code_key(), setup.key, iteration.state, _talk(data, iteration))):
        write_output(session, path, sources, draw_dashboard(data, iteration, setup.settings))


def draw_dashboard(data: DashboardData, iteration: IterationState, settings: Settings) -> bytes:
    tables = data.results(iteration.cycle, iteration.iteration)
    tables |= {name: table for name, table in _talk(data, iteration).items() if len(table) > 1}
    return dashboard_page(iteration.cycle, iteration.iteration, tables, settings)


def _talk(data: DashboardData, iteration: IterationState) -> dict[str, list[Any]]:
    """Transcripts belong to no iteration, and what is open is so today."""
    return data.talk(iteration.cycle) if iteration.latest else {}
