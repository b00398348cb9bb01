"""Keeps Python's cycle collector out of the way while a file is read."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """A long file's rows and cues set off searches of the whole heap, which free nothing, as all are still in use."""
    if not gc.isenabled():  # Whoever turned it off, in this thread or another, turns it on.
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
