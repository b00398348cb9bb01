"""`init`."""

import argparse

from ...schemas.errors import InputError
from ...schemas.typed_commands import command_line, shown
from ...schemas.workspace import Workspace
from ..cli import DONE
from ..settings_text import commented_settings


def init(options: argparse.Namespace) -> int:
    workspace = Workspace.create(options.workspace)
    if workspace.settings.exists():
        raise InputError(f"{shown(workspace.settings)} exists already. Edit it, or move it away to get a new one.")
    workspace.write(workspace.settings, commented_settings())
    print(f"Wrote {shown(workspace.settings)}. Put a roster and sheets in {shown(workspace.inbox)}, then:")
    print(f"  {command_line(workspace, 'run')}")
    return DONE
