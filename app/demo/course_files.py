"""The class that `peerbrief demo --course` runs. Its people are invented and their answers model-written."""

from pathlib import Path

from ...schemas.workspace import Workspace

COURSE = Path(__file__).with_name("course")


def write_course(workspace: Workspace) -> None:
    """The folder is laid out as a workspace. A file that is there already stays, so that it can be experimented on."""
    for source in sorted(COURSE.rglob("*.*")):
        if not (target := workspace.root / source.relative_to(COURSE)).exists():
            workspace.write(target, source.read_bytes())
