"""`blanks`."""

import argparse
from pathlib import Path

from ...flows.inputs.rubrics import cycle_rubric
from ...schemas.errors import InputError
from ...schemas.settings import Settings, load_settings
from ...schemas.table import Tables
from ...schemas.typed_commands import command_line, shown
from ...schemas.workspace import Workspace, iteration_folder
from ...sql.iterations import load_roster
from ...sql.store import open_store
from ...tasks.ingest.files import TABLES, read_file
from ...tasks.render.blanks import UNDRAWN_NOTE, blank_workbooks, paper_sheets
from ...tasks.validate.iteration import roster_at
from ..cli import DONE
from ..options import add_place_options


def blanks_options(parser: argparse.ArgumentParser) -> None:
    add_place_options(parser, "to collect (the newest roster's cycle, and its next iteration)")
    parser.add_argument("--paper", action="store_true", help="paper sheets to print, and one workbook for the clerk")


def blanks(options: argparse.Namespace) -> int:
    workspace = Workspace.existing(options.workspace)
    settings = load_settings(workspace.settings)
    record, cycle, next_iteration = _roster_to_collect(workspace, options.cycle)
    with open_store(workspace) as store:
        settings = settings.model_copy(update={"rubric": cycle_rubric(store, settings.rubric, cycle)})
    words = settings.rubric.words
    iteration = options.iteration or next_iteration
    write = paper_sheets if options.paper else blank_workbooks
    files = write(roster_at(record, iteration), cycle, iteration, settings)
    if not files:
        wording = "No squad of cycle {cycle} has two active candidates in iteration {iteration}. Check the roster."
        raise InputError(words(wording, cycle=cycle, iteration=iteration))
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


def _roster_to_collect(workspace: Workspace, cycle: str | None) -> tuple[Tables, str, int]:
    """What the roster of a cycle is read from, the cycle, and the iteration after its last with sheets."""
    with open_store(workspace) as store:
        withdrawals = store.table("withdrawals")
        rosters = store.table("roster_rows").join(withdrawals, on="file_id", how="anti").sort("file_id", "row")
        if rosters.is_empty():
            raise InputError(f"There is no roster yet. Take one in with: {command_line(workspace, 'run ROSTER')}")
        spelt = {name.casefold(): name for name in rosters["cycle"].unique()}
        chosen: str = spelt.get(cycle.casefold(), cycle) if cycle else rosters["cycle"][-1]
        if chosen not in rosters["cycle"]:
            cycles = ", ".join(rosters["cycle"].unique().sort())
            raise InputError(f"Cycle {chosen} has no roster. Take one in, or give --cycle one of: {cycles}")
        placed = store.frame("placements").join(withdrawals, on="file_id", how="anti").filter(cycle=chosen)
        return load_roster(store, chosen), chosen, max(placed["iteration"], default=0) + 1


def _is_filled_in(path: Path, settings: Settings) -> bool:
    if path.suffix != ".xlsx" or not path.exists():
        return False
    try:
        tables = read_file(path.name, path.read_bytes(), settings)
    except InputError:
        return True  # Someone has worked on it.
    return any(len(tables[name]) for name in TABLES)
