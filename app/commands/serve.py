"""`serve`."""

import argparse
import signal
import threading

from ...flows.runtime.notify import reporting_stops
from ...schemas.workspace import Workspace
from ..cli import DONE
from ..needs import require_pango


def serve(options: argparse.Namespace) -> int:
    from ...deployments.service import serve as serve_workspace
    from ...schemas.settings import load_settings

    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    workspace = Workspace.create(options.workspace)
    with reporting_stops(workspace):
        require_pango(load_settings(workspace.settings))
        serve_workspace(workspace, print, stop)
    return DONE
