"""Paths and commands as a message tells the user to type them."""

import shlex
from pathlib import Path

from .workspace import Workspace


def shown(path: Path) -> str:
    """A path as the user would type it from here."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def command_line(workspace: Workspace, words: str) -> str:
    return f"peerbrief {words} -w {shlex.quote(shown(workspace.root))}"
