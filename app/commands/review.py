"""`review`."""

import argparse
import atexit
import signal
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING

from ...flows.inputs.words import cycle_words
from ...schemas.drafts import unit_of
from ...schemas.errors import InputError
from ...schemas.typed_commands import command_line
from ...schemas.units import is_within, unit_name
from ...schemas.workspace import Workspace
from ...sql.store import open_store, refuse_lost_store
from ...tasks.configuration import load_setup
from ..cli import DONE
from ..options import add_name_option, some_text, staff_name

if TYPE_CHECKING:
    from ..review.access import Link


def review_options(parser: argparse.ArgumentParser) -> None:
    add_name_option(parser)
    parser.add_argument("--unit", type=some_text, help="show only a company, platoon or squad, such as A/2")
    parser.add_argument(
        "--link",
        action="append",
        default=[],
        type=some_text,
        metavar="NAME[=UNIT]",
        help='a link for one person, such as "Capt Reyes=A/2"; repeat it for several',
    )
    parser.add_argument("--port", type=_port, default=0, help="the port on this machine (a free one)")
    parser.add_argument("--no-browser", action="store_true", help="only print the link")


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def review(options: argparse.Namespace) -> int:
    from ..review.access import Link

    workspace = usable_workspace(options)
    links = [Link(name, unit, is_named=bool(options.name or options.link)) for name, unit in _people(options)]
    _check_units(workspace, [link.unit for link in links if link.unit])

    @contextmanager
    def offering(port: int) -> Iterator[None]:
        for link in links:
            print(f"{link.name}{f' ({link.unit})' if link.unit else ''}: {link.address(port)}", flush=True)
        print("Ready. A link lets its holder sign in that name. Press Ctrl-C to stop.", flush=True)
        if sys.stdout.isatty() and len(links) == 1 and not options.no_browser:
            threading.Thread(target=webbrowser.open, args=(links[0].address(port),), daemon=True).start()
        yield

    return serve_pages(workspace, links, options.port, offering)


def usable_workspace(options: argparse.Namespace) -> Workspace:
    workspace = Workspace.at(options.workspace)
    if workspace.root.is_file():
        raise InputError(f"{options.workspace} is a file, and a workspace is a folder. Check -w.")
    if workspace.private.is_dir():  # Any other is made only once files are brought.
        Workspace.create(workspace.root)
    refuse_lost_store(workspace)
    load_setup(workspace)  # A fault in the settings is wrong usage, and is found before anything starts.
    return workspace


def serve_pages(
    workspace: Workspace, links: "list[Link]", port: int, offering: Callable[[int], AbstractContextManager[None]]
) -> int:
    """Until a signal or the page's Stop. `offering` is given the port, and lasts while the pages answer."""
    stop, received = threading.Event(), []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda number, _: (received.append(number), stop.set()))

    from ..review.background_runs import BackgroundRuns
    from ..review.server import serving

    background_runs = BackgroundRuns(workspace)
    atexit.register(background_runs.stop)  # However this command ends, no run outlives it.
    background_runs.catch_up()
    with serving(workspace, links, port, background_runs, stop) as port, offering(port):
        while not stop.wait(0.2):
            pass
    if (first := [*received]) in ([], [signal.SIGINT]) and background_runs.state == "updating":
        print("\nPutting your last changes into out/ and the warehouse. Ctrl-C leaves that for later.", flush=True)
        while received == first and not background_runs.wait(0.2):
            pass
    if background_runs.state != "current":
        print(f"Everything is saved. To bring out/ and the warehouse up to date: {command_line(workspace, 'run')}")
    background_runs.stop()
    return DONE


def _check_units(workspace: Workspace, typed: list[str]) -> None:
    if not typed:
        return
    if not workspace.store.exists():
        raise InputError(f"{workspace.root} has no roster yet, and so no units. Leave the unit out, or check -w.")
    with open_store(workspace) as store:
        units = {unit_of(row) for row in store.rows("review_squads")}
        words = cycle_words(store)[None]
    for name in typed:
        if not any(is_within(unit, name) for unit in units):
            known = ", ".join(sorted({unit_name(unit[:2]) or unit_name(unit) for unit in units})) or "none"
            level = "squads" if units and not any(unit[1] for unit in units) else "platoons"
            raise InputError(words(f"No squad is in {{unit}}. The {level} are: {{known}}.", unit=name, known=known))


def _people(options: argparse.Namespace) -> list[tuple[str, str | None]]:
    people = [(staff_name(options), options.unit)] if options.name or not options.link else []
    for typed in options.link:
        name, limited, unit = map(str.strip, typed.partition("="))
        if not name or (limited and not unit):
            raise InputError(f'--link {typed} lacks a name or a unit. Write it like "Capt Reyes=A/2".')
        people.append((name, unit or options.unit))
    return people
