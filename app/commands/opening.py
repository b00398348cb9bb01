"""`open`: what a double-click does."""

import argparse
import threading
import time
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from filelock import FileLock, Timeout

from ...schemas.errors import RunError
from ...schemas.workspace import Workspace
from ..cli import DONE
from ..options import add_name_option, staff_name

# Not in Documents, which OneDrive would copy off the laptop, and lock while it does so.
OWN_WORKSPACE = "~/peerbrief-workspace"
START_SECONDS = 300


def open_options(parser: argparse.ArgumentParser) -> None:
    add_name_option(parser)
    parser.set_defaults(workspace=OWN_WORKSPACE)


def open(options: argparse.Namespace) -> int:
    """Serves the pages, unless an earlier `open` does. That one may still be starting, or be stopping."""
    workspace = Workspace.create(options.workspace)
    lock, give_up = FileLock(workspace.private / "page.lock"), time.monotonic() + START_SECONDS
    print(f"Opening peerbrief in your browser. Your files are in {workspace.root}")
    while time.monotonic() < give_up:
        try:
            lock.acquire(timeout=0.5)
        except Timeout:
            with suppress(FileNotFoundError):
                _show(workspace.page_link.read_text(encoding="utf-8"))
                return DONE
        else:
            try:
                return _serve(workspace, options)
            finally:
                lock.release()
    raise RunError("peerbrief is open already, but shows no page. Close its other window, and try again.")


def _serve(workspace: Workspace, options: argparse.Namespace) -> int:
    workspace.page_link.unlink(missing_ok=True)  # Left when its window was closed.
    from ..review.access import Link
    from .review import serve_pages, usable_workspace

    link = Link(staff_name(options), is_named=bool(options.name))

    @contextmanager
    def offering(port: int) -> Iterator[None]:
        workspace.write(workspace.page_link, link.address(port))
        try:
            threading.Thread(target=_show, args=(link.address(port),), daemon=True).start()
            print("Ready. Leave this window open. When you are done, choose Stop on the page.")
            yield
        finally:
            workspace.page_link.unlink(missing_ok=True)

    return serve_pages(usable_workspace(options), [link], 0, offering)


def _show(address: str) -> None:
    print(f"If no page opens, put this in your browser: {address}")
    webbrowser.open(address)
