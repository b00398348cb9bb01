"""`behaviours`."""

import argparse

from ...reports.catalogue import catalogue_content, read_own_behaviours, shipped_catalogue
from ...schemas.typed_commands import command_line, shown
from ...schemas.workspace import Workspace
from ..cli import DONE


def behaviours(options: argparse.Namespace) -> int:
    workspace, shipped = Workspace.create(options.workspace), shipped_catalogue()
    if not workspace.behaviours.exists():
        workspace.write(workspace.behaviours, catalogue_content(shipped.values()))
        print(f"Wrote {len(shipped)} behaviours to {shown(workspace.behaviours)}. Reword, cull or add rows, then:")
    else:
        own = read_own_behaviours(workspace.behaviours)
        for each in own:
            print(f"{'Culled' if each.culled else 'Changed' if each.id in shipped else 'Added'}: {each.statement}")
        print(f"{shown(workspace.behaviours)} has no fault{'' if own else ', and changes nothing'}. To use it:")
    print(f"  {command_line(workspace, 'run')}")
    return DONE
