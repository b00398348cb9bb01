"""`demo`."""

import argparse

from ...flows.request import Request
from ...schemas.errors import InputError
from ...schemas.typed_commands import command_line, shown
from ...schemas.workspace import Workspace
from ..cli import DONE
from .run import bring_up_to_date


def demo_options(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(workspace="peerbrief-demo")


def demo(options: argparse.Namespace) -> int:
    from ..demo import write_platoon, write_talks

    workspace = Workspace.create(options.workspace)
    marker = workspace.private / "demo"
    if not marker.exists() and (workspace.store.exists() or any(workspace.inbox.iterdir())):
        raise InputError(
            f"{shown(workspace.root)} has real data, which the demo must not mix with. Give -w a new folder."
        )
    marker.touch()
    write_platoon(workspace.inbox)
    write_talks(workspace.inbox)
    print(f"An invented, model-written platoon is in {shown(workspace.inbox)}")
    status = bring_up_to_date(workspace, Request())
    if status == DONE:
        print("\nOpen these:")
        for what, pattern in (
            ("a candidate's form", "*/*/forms/*.pdf"),
            ("a squad's print packet", "*/*/packets/*.pdf"),
            ("the commander's dashboard", "*/*/dashboard.html"),
            ("a squad's debrief report", "debriefs/first-*.pdf"),
        ):
            if found := sorted(workspace.out.glob(pattern)):
                print(f"  {shown(found[-1])}  ({what})")
        print("Then try:", command_line(workspace, 'sql "SELECT last_name, iteration, rank FROM results"'))
    return status
