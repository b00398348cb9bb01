"""Shows how a run is going: a bar at a terminal, and plain lines anywhere else."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from ..flows.request import Say, in_lines

_COUNTING = "{desc} {n_fmt}/{total_fmt} |{bar}| {elapsed}, {remaining} left"


@contextmanager
def showing_progress() -> Iterator[Say]:
    if not sys.stdout.isatty():
        yield in_lines(partial(print, flush=True))
        return
    from tqdm import tqdm

    with tqdm(file=sys.stdout, leave=False, bar_format="{desc}") as bar:

        def say(text: str, done: int = 0, total: int = 0) -> None:
            bar.bar_format = _COUNTING if total else "{desc}"
            if (text, total or None) != (bar.desc, bar.total):
                bar.total = total or None
                bar.set_description_str(text, refresh=False)
                bar.reset()
            bar.update(done - bar.n)

        yield say
