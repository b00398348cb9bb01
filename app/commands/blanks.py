"""`blanks`."""

import argparse
from pathlib import Path

from ...flows.blanks import make_blanks
from ...schemas.errors import InputError
from ...schemas.settings import Settings
from ...schemas.typed_commands import command_line, shown
from ...schemas.workspace import Workspace, iteration_folder
from ...tasks.ingest.files import TABLES, read_file
from ...tasks.render.blanks import UNDRAWN_NOTE
from ..cli import DONE
from ..options import add_place_options


def blanks_options(parser: argparse.ArgumentParser) -> None:
    add_place_options(parser, "to collect (the newest roster's cycle, and its next iteration)")
    parser.add_argument("--paper", action="store_true", help="paper sheets to print, and one workbook for the clerk")


def blanks(options: argparse.Namespace) -> int:
    workspace = Workspace.existing(options.workspace)
    cycle, iteration, settings, files = make_blanks(workspace, options.cycle, options.iteration, paper=options.paper)
    words = settings.rubric.words
    folder = workspace.root / "blanks" / iteration_folder(cycle, iteration)
    if filled := [name for name in files if _is_filled_in(folder / name, settings)]:
        raise InputError(
            f"{shown(folder / filled[0])} has been filled in, and would be overwritten. "
            f"Move filled workbooks to {shown(workspace.inbox)}, then try again."
        )
    if note := files.pop(UNDRAWN_NOTE, None):
        print(note.decode(), end="")
    for name, content in files.items():
        workspace.write(folder / name, content)
    made = words("paper sheets for each squad and the clerk's workbook") if options.paper else f"{len(files)} workbooks"
    print(f"Wrote {made} for cycle {cycle}, iteration {iteration}, in {shown(folder)}")
    print(f"Put what is filled in into {shown(workspace.inbox)}, then: {command_line(workspace, 'run')}")
    return DONE


def _is_filled_in(path: Path, settings: Settings) -> bool:
    if path.suffix != ".xlsx" or not path.exists():
        return False
    try:
        tables = read_file(path.name, path.read_bytes(), settings)
    except InputError:
        return True  # Someone has worked on it.
    return any(len(tables[name]) for name in TABLES)
