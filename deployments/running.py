"""Runs the flow for a command: through `peerbrief serve` if that is up, or else with a server of its own."""

import gc
import importlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from filelock import FileLock, Timeout

from ..flows.request import Request, Say
from ..flows.runtime.idle_server import dismiss_idle_server
from ..flows.runtime.notify import report_stopped
from ..schemas.errors import RunError
from ..schemas.workspace import Workspace
from .prefect_internals import load_settings_in, run_in_this_process, send_last_events
from .relay import FROZEN, GREETING_SECONDS, SILENT_SECONDS, run_through_service

if TYPE_CHECKING:
    from prefect import Flow
    from prefect.client.schemas.objects import FlowRun

    from ..flows.runtime.session import Host
    from ..flows.runtime.workers import Workers
    from .server import LocalServer


def run_pipeline(workspace: Workspace, request: Request, say: Say) -> str | None:
    """Returns why the flow failed, if it did."""
    with Runner(workspace) as runner:
        return runner.run(request, say)


class Runner(ExitStack):
    """A server and workers that it has had to start stay up for further runs, until it is closed."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._hosted: tuple[LocalServer, Workers] | None = None

    @property
    def is_hosting(self) -> bool:
        return self._hosted is not None and self._hosted[0].process.poll() is None

    def run(self, request: Request, say: Say) -> str | None:
        """Returns why the flow failed, if it did."""
        if self._hosted is None:
            if (reply := self._relay_or_lock(request, say)) is not None:
                return reply["failure"]
            self.workspace.service_address.unlink(missing_ok=True)  # Left by a service that was killed.
            say("Starting")
            self._hosted = self.enter_context(hosting(self.workspace))
        from ..flows.runtime.session import Host

        server, workers = self._hosted
        failure = run_flow(self.workspace, request, Host(workers, say))
        if failure and server.froze:
            report_stopped(self.workspace, failure := server.why_stopped())
        return failure

    def _relay_or_lock(self, request: Request, say: Say) -> dict[str, Any] | None:
        """The service's reply, or None once this process holds the server's lock."""
        lock, waited, unanswered_seconds = FileLock(self.workspace.server_lock), False, 0
        while True:
            try:
                if (reply := run_through_service(self.workspace, request, say)) is not None:
                    return reply
            except TimeoutError:  # It is frozen, unless its lock is free: then something else has its port.
                unanswered_seconds += GREETING_SECONDS
            dismiss_idle_server(self.workspace)
            try:
                self.enter_context(lock.acquire(timeout=0.2))
            except Timeout:
                if unanswered_seconds >= SILENT_SECONDS:
                    raise RunError(FROZEN) from None
                if not waited:
                    say("Waiting for another run in this workspace")
                waited = True
            else:
                return None


@contextmanager
def hosting(workspace: Workspace, *, with_ui: bool = False, port: int = 0) -> "Iterator[tuple[LocalServer, Workers]]":
    """A server and workers. They and this process all load their libraries at the same time."""
    from ..flows.runtime.workers import Workers, limit_threads, return_freed_memory, start_loading
    from ..schemas.settings import load_settings
    from .server import LocalServer

    limit_threads()
    return_freed_memory()
    server = LocalServer(workspace, with_ui=with_ui, port=port)
    workers, orderly = None, False
    try:
        start_loading()
        gc.disable()
        load_settings_in(server.home)  # It changes the current folder, so no other thread may be at work yet.
        workers = Workers(load_settings(workspace.settings).compute)
        warming = workers.warm_up()
        importlib.import_module("..flows.pipeline", __package__)
        gc.freeze()
        gc.enable()
        server.wait_until_ready()
        if with_ui:
            warming.join()
        yield server, workers
        orderly = True
    finally:
        if workers is not None:
            workers.close()
        if orderly and server.process.poll() is None:
            send_last_events()
        server.stop(at_once=not orderly)


def run_flow(workspace: Workspace, request: Request, host: "Host", flow_run: "FlowRun | None" = None) -> str | None:
    """Runs the flow in this process, as a new flow run or as one that was scheduled or is retried."""
    from ..flows.runtime.session import HOST
    from ..schemas.failures import describe_failure
    from .history import forget_old_runs

    forget_old_runs()
    token = HOST.set(host)
    try:
        run_in_this_process(_flow_of(flow_run), flow_run, {"workspace": str(workspace.root), "request": request})
    except RunError as error:
        return str(error)
    except Exception as error:
        failure = (
            f"Prefect's server stopped answering ({describe_failure(error)}). If the disk is full, free some space"
        )
        report_stopped(workspace, failure)
        return failure
    finally:
        HOST.reset(token)
    return None


def _flow_of(flow_run: "FlowRun | None") -> "Flow[..., None]":
    from prefect import get_client

    from ..flows.debriefs import team_transcripts
    from ..flows.pipeline import peer_evaluations

    if flow_run is None:
        return peer_evaluations
    flows = {"peer-evaluations": peer_evaluations, "team-transcripts": team_transcripts}
    with get_client(sync_client=True) as client:
        return flows.get(client.read_flow(flow_run.flow_id).name, peer_evaluations)
