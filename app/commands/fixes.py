"""`accept`, `dropout` and `undo`."""

import argparse
from pathlib import PurePath

from ...flows.fixes import Fix, dropout_fix, name_fix, open_matters, record_fix, standing_fixes
from ...flows.request import Request
from ...schemas.errors import InputError
from ...schemas.typed_commands import command_line
from ...schemas.workspace import Workspace
from ...sql.store import Store, open_store
from ...tasks.review.set_aside import Matter
from ..cli import DONE
from ..options import add_place_options
from ..places import find_iteration, find_person
from .decisions import next_step


def accept_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the name as the sheet has it; see private/problems.xlsx")
    parser.add_argument("--as", dest="meant", metavar="WHO", help="who is meant; without it, the one who is suggested")
    parser.add_argument("--file", metavar="FILE", help="the sheet's file, if the name is in several")
    parser.add_argument("--row", type=int, metavar="N", help="the sheet's row, if the name may mean several people")
    add_place_options(parser, "of the sheet")


def accept(options: argparse.Namespace) -> int:
    workspace = Workspace.existing(options.workspace)
    with open_store(workspace) as store:
        doubt = _doubt(store, options)
        meant = find_person(store, doubt.place, options.meant) if options.meant else doubt.suggested
        if meant is None:
            raise InputError("Nobody on the roster is near that name. Say who is meant with --as.")
        fix = name_fix(store, doubt, meant)
        record_fix(store, fix)
    return _recorded(workspace, fix)


def _doubt(store: Store, options: argparse.Namespace) -> Matter:
    asked = Request(cycle=options.cycle, iteration=options.iteration)
    doubts = [
        matter
        for matter in open_matters(store)
        if matter.is_doubt
        and matter.typed.casefold() == options.name.strip().casefold()
        and asked.covers_iteration(matter.place.cycle, matter.place.iteration)
        and options.row in (None, *matter.rows)
        and (not options.file or PurePath(options.file).name == PurePath(matter.files[0]).name)
    ]
    if not doubts:
        raise InputError(f"No such sheet is set aside for that name. The names are in {store.workspace.problems}.")
    if len(doubts) > 1:
        places = "".join(f"\n  {doubt.files[0]}, row {doubt.rows[0]}" for doubt in doubts[:30])
        raise InputError(f"That name is in doubt in several places. Choose one with --file and --row:{places}")
    return doubts[0]


def dropout_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("who", metavar="WHO", help="an id, e-mail address or name")
    parser.add_argument("--after", action="store_true", help="they finished the iteration, and keep its form")
    add_place_options(parser, "(needed only if there are several; the last iteration if unnamed)")


def dropout(options: argparse.Namespace) -> int:
    workspace = Workspace.existing(options.workspace)
    with open_store(workspace) as store:
        place = find_iteration(store, options.cycle, options.iteration, latest=True)
        fix = dropout_fix(store, place, find_person(store, place, options.who), after=options.after)
        record_fix(store, fix)
    return _recorded(workspace, fix)


def _recorded(workspace: Workspace, fix: Fix) -> int:
    undoing = command_line(workspace, f"undo {fix.first['fix_id']}")
    print(f"{fix}. To take that back: {undoing}")
    return next_step(workspace)


def undo_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("number", nargs="?", type=int, metavar="N", help="the fix; without it, they are listed")


def undo(options: argparse.Namespace) -> int:
    workspace = Workspace.existing(options.workspace)
    with open_store(workspace) as store:
        fixes = {fix.first["fix_id"]: fix for fix in standing_fixes(store)}
        if options.number is None:
            lines = [f"[{number}] Cycle {fix.first['cycle']}: {fix}" for number, fix in fixes.items()]
            print("\n".join(lines) or "No name has been accepted, and no dropout marked.")
            return DONE
        if options.number not in fixes:
            raise InputError(f"No fix {options.number} stands. To list them: {command_line(workspace, 'undo')}")
        record_fix(store, fixes[options.number], undone=True)
    print(f"Undone: {fixes[options.number]}.")
    return next_step(workspace)
