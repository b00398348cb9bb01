"""Says what a run would do."""

from ..schemas.workspace import Workspace
from ..sql.store import open_store
from ..tasks.configuration import load_setup
from .inputs.inbox import list_input_files
from .request import Request
from .runtime.freshness import LastRun
from .runtime.outputs import Outputs
from .runtime.plan import stale_iterations, stale_transcripts


def describe_plan(workspace: Workspace, request: Request) -> list[str]:
    last, setup = LastRun.load(workspace), load_setup(workspace)
    lines = [
        setup.settings.rubric.words("Would read {file}, and redo the squads that it changes.", file=input_file.name)
        for input_file in list_input_files(workspace, request)
        if not last.has_seen(input_file)
    ]
    if workspace.store.exists():
        with open_store(workspace) as store:
            stale = stale_iterations(store, setup, Outputs(workspace), request)
            if request.covers_transcripts() and stale_transcripts(store, setup, Outputs(workspace), request):
                lines.append(f"Would bring the transcripts up to date, as far as {request.stage}.")
        lines += [
            f"Would bring {place} up to date, as far as {request.stage}."
            for place in stale
            if request.covers_iteration(place.cycle, place.iteration)
        ]
    return lines or ["Would do nothing: there is no new file, and every form is up to date."]
