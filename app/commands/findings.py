"""`actions` and `points`."""

import argparse
import sys
from pathlib import Path
from typing import Any

from ...flows.findings import correct, find_one, items_calendar, list_findings, point_kind, set_status
from ...schemas.errors import InputError
from ...schemas.findings import ITEM, POINT, POINT_KINDS, STATUS_AFTER, Finding
from ...schemas.typed_commands import command_line
from ...schemas.wording import counted
from ...schemas.workspace import Workspace
from ...sql.store import Store, open_store
from ..cli import DONE
from ..export import CALENDAR, add_export_options, chosen_format, export, put_out

Row = dict[str, Any]

# The one field that also narrows a list, and an example of correcting it.
NARROWS = {ITEM: ("owner", "--owner WHO"), POINT: ("kind", "--kind decision")}


def actions_options(parser: argparse.ArgumentParser) -> None:
    _add_shared_options(parser, ITEM)
    parser.add_argument("--owner", metavar="WHO", help="with correct, the new owner or all; else only their items")
    parser.add_argument("--description", metavar="TEXT", help="with correct, what is to be done")
    parser.add_argument("--timeframe", metavar="TEXT", help='with correct, by when, such as "by Friday"')
    parser.add_argument("--due", metavar="YYYY-MM-DD", help="with correct, the due date")
    add_export_options(parser, CALENDAR)


def points_options(parser: argparse.ArgumentParser) -> None:
    _add_shared_options(parser, POINT)
    parser.add_argument("--kind", help=f"{', '.join(POINT_KINDS)}: with correct, the new kind; else only that kind")
    parser.add_argument("--text", help="with correct, what was decided or learnt")
    add_export_options(parser)


def actions(options: argparse.Namespace) -> int:
    return _list_or_change(ITEM, options)


def points(options: argparse.Namespace) -> int:
    return _list_or_change(POINT, options)


def _add_shared_options(parser: argparse.ArgumentParser, finding: Finding) -> None:
    noun, verbs = finding.noun, [verb for verb, status in STATUS_AFTER.items() if status in finding.states]
    parser.add_argument(
        "verb",
        nargs="?",
        default="list",
        choices=("list", "export", "correct", *verbs),
        help=f"list the open {noun}s (the default); export all, with every column; or change those named",
    )
    parser.add_argument("ids", nargs="*", metavar="ID", help=f"the {noun}'s id, or its first four or more characters")
    parser.add_argument("--all", action="store_true", help=f"also list {' and '.join(finding.states[1:])} {noun}s")
    parser.add_argument("--transcript", metavar="ID", help=f"only this transcript's {noun}s")
    parser.add_argument("--private", action="store_true", help=f"also write private transcripts' {noun}s to a file")


def _list_or_change(finding: Finding, options: argparse.Namespace) -> int:
    workspace = Workspace.existing(options.workspace)
    asked = {field: getattr(options, field) for field in finding.fields if getattr(options, field) is not None}
    reading, (narrowing, correction) = options.verb in ("list", "export"), NARROWS[finding]
    if options.verb != "correct" and (stray := sorted(asked.keys() - ({narrowing} if reading else set()))):
        raise InputError(f"To change the {stray[0]}, use: peerbrief {finding.command} correct ID --{stray[0]} …")
    if reading:
        return _write(workspace, finding, options)
    if not options.ids or (options.verb == "correct" and not asked):
        example = f"{finding.command} {options.verb} ID" + f" {correction}" * (options.verb == "correct")
        raise InputError(f"Say which {finding.noun}, and what to change, as in: {command_line(workspace, example)}")
    with open_store(workspace) as store:
        changed = [
            correct(store, finding, id_, asked)
            if asked
            else set_status(store, finding, id_, STATUS_AFTER[options.verb])
            for id_ in options.ids
        ]
    for row in changed:
        print(f"{finding.noun.capitalize()} {row[finding.id]} is {STATUS_AFTER.get(options.verb, 'corrected')}.")
    print(f"The next run puts that in the report and the warehouse: {command_line(workspace, 'run')}")
    return DONE


def _write(workspace: Workspace, finding: Finding, options: argparse.Namespace) -> int:
    """A file gets private ones only if they are asked for, and never where outputs are handed out."""
    if options.output and options.private and Path(options.output).resolve().is_relative_to(workspace.out):
        raise InputError(f"Private {finding.noun}s cannot go in out/. Give --output another place.")
    if finding is ITEM and chosen_format(options) == CALENDAR:
        return _write_calendar(workspace, options)
    with open_store(workspace) as store:
        rows = _wanted(store, finding, options)
    written = [row for row in rows if row["shared"] or options.private or not options.output]
    columns = finding.exported if options.verb == "export" else finding.listed
    export(columns, [[row[column] for column in columns] for row in written], options)
    if left_out := len(rows) - len(written):
        nouns = f"{finding.noun.capitalize()}s"
        print(f"{nouns} of private transcripts were left out: {left_out}. To have them, add --private.")
    return DONE


def _write_calendar(workspace: Workspace, options: argparse.Namespace) -> int:
    """Even on the screen a calendar is meant for a file, so private items are in it only if they are asked for."""
    with open_store(workspace) as store:
        items = [item for item in _wanted(store, ITEM, options) if item["status"] == "open"]
        calendar = items_calendar(store, items, private=options.private)
    dated = [item for item in items if item["due"]]
    written = [item for item in dated if item["shared"] or options.private]
    notes = []
    if private := len(dated) - len(written):
        notes.append(f"Items of private transcripts were left out: {private}. To have them, add --private.")
    if undated := len(items) - len(dated):
        correction = command_line(workspace, "actions correct ID --due 2026-10-16")
        notes.append(f"Items with no due date were left out: {undated}. To give one a date: {correction}")
    if calendar is None:
        raise InputError("\n".join(["There is no open item to put in a calendar.", *notes]))
    put_out(calendar, counted(len(written), "event"), options)
    for note in notes:
        print(note, file=sys.stdout if options.output else sys.stderr)
    return DONE


def _wanted(store: Store, finding: Finding, options: argparse.Namespace) -> list[Row]:
    if options.transcript and not store.table_rows("transcripts", transcript_id=options.transcript):
        listing = command_line(store.workspace, f"{finding.command} --all")
        raise InputError(f"No transcript has that id. To see them: {listing}")
    rows = [row for row in list_findings(store, finding) if options.transcript in (None, row["transcript_id"])]
    if options.ids:
        named = {find_one(store, finding, typed)[finding.id] for typed in options.ids}
        rows = [row for row in rows if row[finding.id] in named]
    elif options.verb == "list" and not options.all:
        rows = [row for row in rows if row["status"] == "open"]
    if finding is POINT and options.kind is not None:
        kind = point_kind(options.kind)
        return [row for row in rows if row["kind"] == kind]
    if finding is ITEM and options.owner is not None:
        owner = options.owner.strip().casefold()
        return [row for row in rows if owner in {(row[column] or "").casefold() for column in ("owner", "owner_id")}]
    return rows
