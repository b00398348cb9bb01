"""Every use of Prefect beyond its public interface.

pyproject.toml bounds Prefect's version, and tests/deployments/test_prefect_internals.py fails if one of these breaks.
Each imports Prefect when called, as its settings must be in place first.
"""

import importlib
from contextlib import chdir
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..schemas.errors import RunError

if TYPE_CHECKING:
    from fastapi import FastAPI
    from prefect import Flow
    from prefect.client.schemas.objects import FlowRun

DRAIN_SECONDS = 5


def load_settings_in(folder: Path) -> None:
    """Prefect reads prefect.toml, pyproject.toml and .env from the current folder, once, as this module loads."""
    with chdir(folder):
        importlib.import_module("prefect.context")


def server_app(*, with_ui: bool) -> "FastAPI":
    """What `prefect server start` serves. That command takes no open socket, and outlives its parent."""
    from prefect.server.api.server import create_app

    return create_app(ephemeral=not with_ui)


def run_in_this_process(flow: "Flow[..., Any]", flow_run: "FlowRun | None", parameters: dict[str, Any]) -> None:
    """Calling a flow always makes a new run; only the engine takes one that exists."""
    from prefect.exceptions import Abort, Pause
    from prefect.flow_engine import run_flow

    try:
        run_flow(flow, flow_run, parameters)
    except (Abort, Pause):  # They are no Exception, and would end the schedule's thread.
        raise RunError("it was cancelled or paused in Prefect") from None


def send_last_events() -> None:
    """Prefect does this in its exit hooks, by when our server has stopped."""
    from prefect.events.worker import EventsWorker
    from prefect.logging.handlers import APILogWorker

    EventsWorker.drain_all(timeout=DRAIN_SECONDS)
    APILogWorker.drain_all(timeout=DRAIN_SECONDS)
