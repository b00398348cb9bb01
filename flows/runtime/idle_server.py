"""The staff's pages keep their server up between runs, but only until anything else needs the workspace's."""

from contextlib import suppress

from filelock import FileLock, Timeout

from ...schemas.workspace import Workspace

LEAVING_SECONDS = 15


def claim_idle_server(workspace: Workspace) -> bool:
    """Of its owner and all who would dismiss it, only one succeeds."""
    try:
        workspace.idle_server.unlink()
    except (FileNotFoundError, PermissionError):  # Windows gives the second while another process deletes it.
        return False
    return True


def dismiss_idle_server(workspace: Workspace) -> None:
    """Call it before asking for the server's lock."""
    if claim_idle_server(workspace):
        with suppress(Timeout), FileLock(workspace.server_lock, timeout=LEAVING_SECONDS):
            pass
