"""`demo`."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ...flows.request import Request
from ...schemas.errors import InputError
from ...schemas.typed_commands import command_line, shown
from ...schemas.workspace import Workspace
from ..cli import DONE
from .run import bring_up_to_date


class Example(NamedTuple):
    name: str
    mark: str  # What private/demo holds in its workspace.
    write: Callable[[Workspace], None]
    to_open: dict[str, str]
    query: str


def _write_platoon(workspace: Workspace) -> None:
    from ..demo import write_platoon, write_talks

    write_platoon(workspace.inbox)
    write_talks(workspace.inbox)


def _write_course(workspace: Workspace) -> None:
    from ..demo.course_files import write_course

    write_course(workspace)


PLATOON = Example(
    "platoon",
    "",
    _write_platoon,
    {
        "a candidate's form": "*/*/forms/*.pdf",
        "a squad's print packet": "*/*/packets/*.pdf",
        "the commander's dashboard": "*/*/dashboard.html",
        "a squad's debrief report": "debriefs/first-*.pdf",
    },
    "SELECT last_name, iteration, rank FROM results",
)
COURSE = Example(
    "class",
    "course",
    _write_course,
    {
        "a student's form": "*/*/forms/*.pdf",
        "a team's print packet": "*/*/packets/*.pdf",
        "the instructor's dashboard": "*/*/dashboard.html",
        "the gradebook": "*/*/gradebook.csv",
    },
    "SELECT last_name, question, gain FROM score_changes",
)


def demo_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--course", action="store_true", help="a university class instead, in peerbrief-course")
    parser.set_defaults(workspace=Path("peerbrief-demo"))  # One that was typed is a str.


def demo(options: argparse.Namespace) -> int:
    example = COURSE if options.course else PLATOON
    unnamed = isinstance(options.workspace, Path)
    workspace = Workspace.create("peerbrief-course" if options.course and unnamed else options.workspace)
    _claim(workspace, example)
    example.write(workspace)
    print(f"An invented, model-written {example.name} is in {shown(workspace.inbox)}")
    status = bring_up_to_date(workspace, Request())
    if status == DONE:
        print("\nOpen these:")
        for what, pattern in example.to_open.items():
            if found := sorted(workspace.out.glob(pattern)):
                print(f"  {shown(found[-1])}  ({what})")
        print("Then try:", command_line(workspace, f'sql "{example.query}"'))
    return status


def _claim(workspace: Workspace, example: Example) -> None:
    marker = workspace.private / "demo"
    if marker.exists():
        if marker.read_text(encoding="utf-8") != example.mark:
            raise InputError(f"{shown(workspace.root)} has the other demo. Give -w a new folder.")
    elif workspace.store.exists() or any(workspace.inbox.iterdir()):
        raise InputError(
            f"{shown(workspace.root)} has real data, which the demo must not mix with. Give -w a new folder."
        )
    elif example is COURSE and workspace.settings.exists():
        raise InputError(f"{shown(workspace.root)} has settings, and this demo needs its own. Give -w a new folder.")
    workspace.write(marker, example.mark)
