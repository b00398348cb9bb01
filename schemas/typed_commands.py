"""Paths and commands as a message tells the user to type them."""

import os
import shlex
from pathlib import Path

from .workspace import Workspace


def shown(path: Path) -> str:
    """A path as the user would type it from here."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def quoted(text: str) -> str:
    """As one word of a command. The Windows command prompt knows only double quotes."""
    for_posix = shlex.quote(text)
    return '"{}"'.format(text.replace('"', '""')) if os.name == "nt" and for_posix != text else for_posix


def command_line(workspace: Workspace, words: str) -> str:
    return f"peerbrief {words} -w {quoted(shown(workspace.root))}"
