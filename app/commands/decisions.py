"""`withdraw`, `acknowledge`, `close` and `reopen`."""

import argparse

from ...flows.decisions import acknowledge_problems, close_squad, has_waiting_files, withdraw_file
from ...flows.inputs.words import cycle_words
from ...flows.request import Request, in_lines
from ...schemas.context import Place
from ...schemas.errors import InputError, RunError
from ...schemas.typed_commands import command_line
from ...schemas.workspace import Workspace
from ...sql.decisions import add_withdrawal
from ...sql.store import Store, open_store
from ..cli import DONE
from ..options import add_place_options, some_text
from ..places import find_iteration, find_person, find_squads


def withdraw_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="a file that was taken in, with all its versions")
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--latest", action="store_true", help="only FILE's latest version, so the one before counts")
    only.add_argument("--earlier", action="store_true", help="all but FILE's latest version, so it alone counts")
    parser.add_argument("--rater", metavar="WHO", help="instead of a file, the sheet that this candidate wrote")
    parser.add_argument("--ratee", metavar="WHO", help="whom that sheet is about; without it, all the rater's sheets")
    add_place_options(parser, "of the sheet")
    parser.add_argument("--reason", required=True, type=some_text, help="why, for the record")


def withdraw(options: argparse.Namespace) -> int:
    if bool(options.file) == bool(options.rater) or (options.file and options.ratee):
        raise InputError("Name either a FILE, or a sheet with --rater and --ratee.")
    workspace = Workspace.existing(options.workspace)
    with open_store(workspace) as store:
        if options.file:
            which = "latest" if options.latest else "earlier" if options.earlier else "all"
            what = withdraw_file(store, options.file, which, options.reason)
        else:
            what = _withdraw_sheets(store, options)
        words = cycle_words(store)[options.cycle]
    print(f"Withdrew {what}.", words("If that touches a closed squad, it takes effect when the squad is reopened."))
    return next_step(workspace)


def _withdraw_sheets(store: Store, options: argparse.Namespace) -> str:
    place = find_iteration(store, options.cycle, options.iteration)
    rater = find_person(store, place, options.rater)
    written = _rated_by(store, place, rater)
    if options.ratee:
        ratees = {find_person(store, place, options.ratee)}
    else:
        # Squadmates too, in case a sheet with a misspelt name is matched to one later.
        ratees = written | {
            row["candidate_id"] for row in store.rows("squadmates", **place.columns(), candidate_id=rater)
        }
    if not ratees & written:
        about = f" about {min(ratees)}" if options.ratee else ""
        raise InputError(
            f"No sheet by {rater}{about} has been taken in for {place}, so nothing was withdrawn. "
            "Check the people and the iteration; if the file is new, run it first."
        )
    for ratee in sorted(ratees):
        add_withdrawal(store, options.reason, **place.columns(), rater_id=rater, ratee_id=ratee)
    store.workspace.mark_changed()
    return f"what {rater} wrote on {', '.join(sorted(ratees & written))} in {place}"


def _rated_by(store: Store, place: Place, rater: str) -> set[str]:
    from ...sql.iterations import load_roster, typed_names
    from ...tasks.ingest.roster.pairs import Pairs
    from ...tasks.validate.fixes import with_matched_names
    from ...tasks.validate.iteration import people_at

    record = load_roster(store, place.cycle)
    typed = with_matched_names(typed_names(store, place), record, place.iteration)
    pairs = Pairs(people_at(record, place.iteration)).identify(typed)
    return set(pairs.filter(rater_id=rater)["candidate_id"].drop_nulls())


def acknowledge_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="+", metavar="ID", help="a problem's id, from `status` or private/problems.xlsx")
    parser.add_argument("--reason", required=True, type=some_text, help="why it cannot be mended")


def acknowledge(options: argparse.Namespace) -> int:
    workspace = Workspace.existing(options.workspace)
    ids = {typed.strip("[]").lower() for typed in options.ids}
    with open_store(workspace) as store:
        acknowledge_problems(store, ids, options.reason)
    print("Acknowledged. What was set aside stays so, but is no longer reported.")
    return DONE


def close_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "unit", nargs="?", metavar="UNIT", help='a company, platoon or squad, such as A/2/1 or "Team 1"; else all'
    )
    add_place_options(parser, "(needed only if there are several; the last iteration if unnamed)")


reopen_options = close_options


def close(options: argparse.Namespace) -> int:
    workspace = Workspace.existing(options.workspace)
    if has_waiting_files(workspace):
        from ...deployments.running import run_pipeline

        if failure := run_pipeline(workspace, Request(stage="validate"), in_lines(print)):
            raise RunError(f"The inbox could not be taken in first: {failure}. Nothing was closed.")
    return _set_closed(workspace, options, closed=True)


def reopen(options: argparse.Namespace) -> int:
    return _set_closed(Workspace.existing(options.workspace), options, closed=False)


def _set_closed(workspace: Workspace, options: argparse.Namespace, *, closed: bool) -> int:
    with open_store(workspace) as store:
        place = find_iteration(store, options.cycle, options.iteration, latest=True)
        words = cycle_words(store)[place.cycle]
        for squad in find_squads(store, place, options.unit):
            already = "" if close_squad(store, squad, closed) else " already"
            print(f"{'Closed' if closed else 'Open'}{already}: {words.place(place.cycle, place.iteration, squad.unit)}")
    return next_step(workspace)


def next_step(workspace: Workspace) -> int:
    print(f"The next run acts on it: {command_line(workspace, 'run')}")
    return DONE
