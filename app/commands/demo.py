"""`demo`."""

import argparse
from pathlib import Path

from ...flows.request import Request
from ...schemas.typed_commands import command_line, shown
from ...schemas.workspace import Workspace
from ..cli import DONE
from ..demo.examples import COURSE, PLATOON, write_example
from .run import bring_up_to_date


def demo_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--course", action="store_true", help="a university class instead, in peerbrief-course")
    parser.set_defaults(workspace=Path(PLATOON.folder))  # One that was typed is a str.


def demo(options: argparse.Namespace) -> int:
    example = COURSE if options.course else PLATOON
    unnamed = isinstance(options.workspace, Path)
    workspace = Workspace.create(example.folder if unnamed else options.workspace)
    write_example(workspace, example)
    print(f"An invented, model-written {example.name} is in {shown(workspace.inbox)}")
    status = bring_up_to_date(workspace, Request())
    if status == DONE:
        print("\nOpen these:")
        for what, pattern in example.to_open.items():
            if found := sorted(workspace.out.glob(pattern)):
                print(f"  {shown(found[-1])}  ({what})")
        print("To review and sign in the browser:", command_line(workspace, "review"))
        print("Then try:", command_line(workspace, f'sql "{example.query}"'))
    return status
