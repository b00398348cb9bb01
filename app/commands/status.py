"""`status`."""

import argparse
import json

from ...schemas.errors import StoreError
from ...schemas.typed_commands import command_line, shown
from ...schemas.workspace import Workspace
from ..cli import DONE
from ..status import describe_status, read_status


def status_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="for a monitoring script")


def status(options: argparse.Namespace) -> int:
    workspace = Workspace.existing(options.workspace)
    current = read_status(workspace)
    if options.json:
        print(json.dumps(current, indent=2))
    elif current["store_unusable"]:
        raise StoreError(current["failures"][0]["cause"])
    elif current["files"] or current["failures"] or current["problems"] or current["new_files"]:
        print(describe_status(current, workspace))
        print(f"\nLast successful run: {current['last_success'] or 'none'}")
    else:
        next_step = command_line(workspace, "run")
        print(f"Nothing has been taken in. Put a roster and sheets in {shown(workspace.inbox)}, then: {next_step}")
    return DONE
