"""`peerbrief serve`: Prefect's server and UI, a scheduled deployment, and warm workers for every run."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING
from uuid import UUID

from filelock import FileLock, Timeout

from ..flows.request import Request, Say
from ..flows.runtime.idle_server import dismiss_idle_server
from ..schemas.errors import InputError, RunError
from ..schemas.settings import load_settings
from ..schemas.workspace import Workspace
from .relay import relaying
from .running import hosting, run_flow
from .server import USER

if TYPE_CHECKING:
    from prefect.client.schemas.objects import FlowRun

DEPLOYMENT = "inbox"


def serve(workspace: Workspace, say: Callable[[str], None], stop: threading.Event) -> None:
    """Returns once `stop` is set. A run that is going is cut short, and the next one finishes its work."""
    schedule = load_settings(workspace.settings).schedule
    dismiss_idle_server(workspace)
    try:
        lock = FileLock(workspace.server_lock).acquire(timeout=1)
    except Timeout:
        raise InputError(f"{workspace.root} is being served or run already. Stop that, or let it end, first.") from None
    with lock, hosting(workspace, with_ui=True, port=schedule.port) as (server, workers):
        from ..flows.runtime.session import Host
        from .history import mark_killed_runs
        from .schedule import follow_schedule

        def run(request: Request, progress: Say, flow_run: "FlowRun | None" = None) -> str | None:
            return run_flow(workspace, request, Host(workers, progress), flow_run)

        mark_killed_runs()
        deployment = _deploy(workspace, schedule.cron)
        # Finishes what a stopped run left, and has this process and the server ready for the first real run.
        run(Request(take_in=False, scheduled=True), lambda text, done=0, total=0: None)
        with relaying(workspace, run):
            threading.Thread(target=follow_schedule, args=(workspace, deployment, run, say), daemon=True).start()
            say(f"Ready. Watching {workspace.inbox} on the schedule '{schedule.cron}'.")
            say(f"Prefect's UI is at {server.url}. Its password is '{USER}:' plus the text of private/server-secret.")
            while not stop.wait(0.2):
                if server.process.poll() is not None:
                    raise RunError(f"{server.why_stopped()}. Start `peerbrief serve` again.")


def _deploy(workspace: Workspace, cron: str) -> UUID:
    from prefect.schedules import Cron
    from prefect.types.entrypoint import EntrypointType
    from tzlocal import get_localzone_name

    from ..flows.pipeline import peer_evaluations

    try:
        deployment = peer_evaluations.to_deployment(
            DEPLOYMENT,
            schedule=Cron(cron, timezone=get_localzone_name() or "UTC"),
            parameters={"workspace": str(workspace.root), "request": {"scheduled": True}},
            entrypoint_type=EntrypointType.MODULE_PATH,
        )
    except ValueError:
        raise InputError(
            f"schedule.cron in {workspace.settings} is no cron schedule. Use one like '*/5 * * * *'."
        ) from None
    return deployment.apply()  # pyright: ignore[reportAttributeAccessIssue, reportReturnType]
