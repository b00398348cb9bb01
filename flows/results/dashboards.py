"""Brings each iteration's dashboard up to date with the warehouse."""

from ...schemas.failures import describe_failure
from ...schemas.workspace import digest, iteration_folder
from ...sql.dashboard import DashboardData, IterationState, open_dashboard_data
from ...tasks.render.dashboard import dashboard_page
from ..runtime.delivery import remove_outputs, write_output
from ..runtime.freshness import code_key
from ..runtime.session import Session

NAME = "dashboard.html"


def write_dashboards(session: Session) -> None:
    wanted = set()
    with open_dashboard_data(session.workspace) as data:
        for iteration in data.iterations():
            wanted.add(path := f"out/{iteration_folder(iteration.cycle, iteration.iteration)}/{NAME}")
            try:
                _write_if_changed(session, path, data, iteration)
            except Exception as error:
                session.fail_file(path, describe_failure(error))
    remove_outputs(session, {path for path in session.outputs.under("out/") if path.endswith(f"/{NAME}")} - wanted)


def _write_if_changed(session: Session, path: str, data: DashboardData, iteration: IterationState) -> None:
    # Transcripts belong to no iteration, and what is open is so today.
    talk = data.talk(iteration.cycle) if iteration.latest else {}
    sources = digest(code_key(), session.setup.key, iteration.state, talk)
    if session.outputs.has(path, sources):
        return
    tables = data.results(iteration.cycle, iteration.iteration)
    tables |= {name: table for name, table in talk.items() if len(table) > 1}
    page = dashboard_page(iteration.cycle, iteration.iteration, tables, session.setup.settings)
    write_output(session, path, sources, page)
