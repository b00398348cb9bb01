"""`run` and `retry`."""

import argparse
import time
from pathlib import Path

from ...flows.inputs.inbox import list_input_files
from ...flows.request import KINDS, STAGES, Request
from ...flows.runtime.freshness import LastRun
from ...flows.runtime.notify import reporting_stops
from ...schemas.errors import InputError, RunError, StoreError
from ...schemas.typed_commands import shown
from ...schemas.workspace import Workspace
from ...sql.store import open_store, refuse_lost_store
from ..cli import DONE, FAILED, SET_ASIDE, WRONG_USAGE
from ..needs import require_pango
from ..options import add_place_options
from ..places import check_narrowing
from ..progress import showing_progress
from ..status import describe_status, read_status


def run_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="rosters, sheets, transcripts or folders of them")
    add_place_options(parser, "of FILEs that do not say; with no FILE, also the only one to work on")
    parser.add_argument(
        "--kind",
        choices=KINDS,
        help="what the transcripts among FILEs are; only a debrief or an exercise leaves private/",
    )
    parser.add_argument("--unit", help="make forms only for a company, platoon or squad, such as A or A/2/1")
    parser.add_argument("--stage", choices=STAGES, default=STAGES[-1], help="stop after this stage")
    parser.add_argument("--force", action="store_true", help="redo the work, using nothing from the cache")
    parser.add_argument("--dry-run", action="store_true", help="say what would be done, and change nothing")


def run(options: argparse.Namespace) -> int:
    if options.kind and not options.files:
        raise InputError(
            f"--kind needs the FILEs that it is meant for. Name them, or move them to inbox/{options.kind}/."
        )
    request = Request(
        files=tuple(str(Path(file).expanduser().resolve()) for file in options.files),
        cycle=options.cycle,
        iteration=options.iteration,
        kind=options.kind,
        unit=options.unit,
        stage=options.stage,
        force=options.force,
    )
    if options.dry_run:
        from ...flows.dry_run import describe_plan

        print("\n".join(describe_plan(Workspace.at(options.workspace), request)))
        return DONE
    return bring_up_to_date(Workspace.create(options.workspace), request)


def retry(options: argparse.Namespace) -> int:
    workspace = Workspace.existing(options.workspace)
    return bring_up_to_date(workspace, Request.from_json(LastRun.load(workspace).left_to_do))


def bring_up_to_date(workspace: Workspace, request: Request) -> int:
    """Runs the flow if anything has changed, prints a summary, and returns the exit status."""
    with reporting_stops(workspace):
        return _run_and_report(workspace, request)


def _run_and_report(workspace: Workspace, request: Request) -> int:
    began = time.monotonic()
    refuse_lost_store(workspace)
    input_files = list_input_files(workspace, request)
    if not input_files and not workspace.store.exists():
        raise InputError(
            f"There is nothing to read. Name a roster, sheets or transcripts, or put them in {shown(workspace.inbox)}."
        )
    if not request.files and workspace.store.exists() and all(map(LastRun.load(workspace).has_seen, input_files)):
        check_narrowing(workspace, request)
    named = {workspace.name_of(Path(file)) for file in request.files}
    last = LastRun.load(workspace)
    brought = [
        input_file.name for input_file in input_files if input_file.name in named or not last.has_seen(input_file)
    ]
    failure = None
    if last.is_current(workspace, request, input_files):
        heading = "Nothing has changed."
    else:
        from ...deployments.running import run_pipeline
        from ...schemas.settings import load_settings

        # A fault there is wrong usage, and is found before anything starts.
        settings = load_settings(workspace.settings)
        if request.reaches("render"):
            require_pango(settings)
        with showing_progress() as say:
            failure = run_pipeline(workspace, request, say)
        heading = f"{'Ended' if failure else 'Done'} in {time.monotonic() - began:.1f} s."
    status = read_status(workspace)
    if status["store_unusable"]:
        raise StoreError(status["failures"][0]["cause"])
    if failure and not status["failures"]:
        raise RunError(f"The run stopped: {failure}. Nothing is lost: run again.")
    print(heading, describe_status(status, workspace, most=10), sep="\n")
    for name in _withdrawn(workspace, brought):
        print(f"\nNot used: {name} is the same as a file that was withdrawn. To use it, change it and save it again.")
    if status["failures"]:
        return FAILED
    refused = set(LastRun.load(workspace).refused)
    if not status["files"] or (named and named <= refused):
        return WRONG_USAGE
    return SET_ASIDE if any(problem["severity"] == "set_aside" for problem in status["problems"]) else DONE


def _withdrawn(workspace: Workspace, names: list[str]) -> list[str]:
    """Those whose bytes are in the store only as withdrawn files."""
    if not names:
        return []
    with open_store(workspace) as store:
        gone, files = {row["file_id"] for row in store.table_rows("withdrawals")}, store.table_rows("files")
    hashes = {file["sha256"] for file in files} - {file["sha256"] for file in files if file["file_id"] not in gone}
    seen = LastRun.load(workspace).seen
    return [name for name in names if name in seen and seen[name][1] in hashes]
