"""`withdraw`, `acknowledge`, `close` and `reopen`."""

import argparse

from ...flows.inputs.inbox import list_input_files
from ...flows.inputs.stored_files import find_versions
from ...flows.inputs.words import cycle_words
from ...flows.request import Request, in_lines
from ...flows.runtime.freshness import LastRun
from ...schemas.context import Place
from ...schemas.errors import InputError, RunError
from ...schemas.typed_commands import command_line
from ...schemas.workspace import Workspace, utc_now
from ...sql.decisions import add_withdrawal, set_closed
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
        what = _withdraw_file(store, workspace, options) if options.file else _withdraw_sheets(store, options)
        words = cycle_words(store)[options.cycle]
        workspace.mark_changed()
    print(f"Withdrew {what}.", words("If that touches a closed squad, it takes effect when the squad is reopened."))
    return _next_step(workspace)


def _withdraw_file(store: Store, workspace: Workspace, options: argparse.Namespace) -> str:
    withdrawn = {row["file_id"] for row in store.table_rows("withdrawals")}
    versions = [file for file in find_versions(store, workspace, options.file) if file["file_id"] not in withdrawn]
    if not versions:
        raise InputError(f"{options.file} is withdrawn already.")
    chosen = versions[-1:] if options.latest else versions[:-1] if options.earlier else versions
    if not chosen:
        raise InputError(f"{options.file} has no earlier version, so nothing was withdrawn.")
    for file in chosen:
        add_withdrawal(store, options.reason, file_id=file["file_id"])
    which = "the latest version of " if options.latest else "the earlier versions of " if options.earlier else ""
    return which + versions[0]["path"]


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
    return f"what {rater} wrote on {', '.join(sorted(ratees & written))} in {place}"


def _rated_by(store: Store, place: Place, rater: str) -> set[str]:
    import polars as pl

    from ...schemas.record import ROW_TABLES
    from ...sql.iterations import load_roster
    from ...tasks.ingest.roster.pairs import Pairs
    from ...tasks.validate.iteration import people_at

    typed = pl.concat(store.table(name, **place.columns()).select("rater", "ratee") for name in ROW_TABLES[1:])
    pairs = Pairs(people_at(load_roster(store, place.cycle), place.iteration)).identify(typed)
    return set(pairs.filter(rater_id=rater)["candidate_id"].drop_nulls())


def acknowledge_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="+", metavar="ID", help="a problem's id, from `status` or private/problems.xlsx")
    parser.add_argument("--reason", required=True, type=some_text, help="why it cannot be mended")


def acknowledge(options: argparse.Namespace) -> int:
    workspace = Workspace.existing(options.workspace)
    ids = {typed.strip("[]").lower() for typed in options.ids}
    with open_store(workspace) as store:
        if unknown := ids - {problem["problem_id"] for problem in store.rows("problems")}:
            raise InputError(f"No problem has the id {min(unknown)}. To list them: {command_line(workspace, 'status')}")
        for problem_id in ids:
            store.add_row("acknowledgements", problem_id=problem_id, reason=options.reason, made_at=utc_now())
        workspace.mark_changed()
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
    # Sheets that are in the inbox came before the closing, so they count.
    if not all(map(LastRun.load(workspace).has_seen, list_input_files(workspace, Request()))):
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
            already = "" if set_closed(store, squad, closed) else " already"
            print(f"{'Closed' if closed else 'Open'}{already}: {words.place(place.cycle, place.iteration, squad.unit)}")
        workspace.mark_changed()
    return _next_step(workspace)


def _next_step(workspace: Workspace) -> int:
    print(f"The next run acts on it: {command_line(workspace, 'run')}")
    return DONE
