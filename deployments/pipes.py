"""A child process's pipes to its parent."""

import os
from pathlib import Path


def moved_off(descriptor: int) -> int:
    """Takes a pipe off a standard stream, where libraries and further children would use it too.

    On Windows a library that looks at standard input as it loads waits for ever behind a thread that reads it.
    """
    moved = os.dup(descriptor)
    with Path(os.devnull).open("r+b") as nothing:
        os.dup2(nothing.fileno(), descriptor)
    return moved
