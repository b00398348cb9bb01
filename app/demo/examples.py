"""The demos, and what keeps them out of a workspace with real data."""

from collections.abc import Callable
from typing import NamedTuple

from ...schemas.errors import InputError
from ...schemas.typed_commands import shown
from ...schemas.workspace import Workspace
from .course_files import write_course
from .platoon import write_platoon
from .talks import write_talks


class Example(NamedTuple):
    name: str
    folder: str  # Where it goes unless another is named.
    mark: str  # What private/demo holds in its workspace.
    write: Callable[[Workspace], None]
    to_open: dict[str, str]
    query: str


def _write_platoon(workspace: Workspace) -> None:
    write_platoon(workspace.inbox)
    write_talks(workspace.inbox)


PLATOON = Example(
    "platoon",
    "peerbrief-demo",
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
    "peerbrief-course",
    "course",
    write_course,
    {
        "a student's form": "*/*/forms/*.pdf",
        "a team's print packet": "*/*/packets/*.pdf",
        "the instructor's dashboard": "*/*/dashboard.html",
        "the gradebook": "*/*/gradebook.csv",
    },
    "SELECT last_name, question, gain FROM score_changes",
)


def write_example(workspace: Workspace, example: Example) -> None:
    _claim(workspace, example)
    example.write(workspace)


def _claim(workspace: Workspace, example: Example) -> None:
    marker = workspace.demo_mark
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
