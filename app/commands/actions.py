"""`actions`."""

import argparse
import datetime as dt
from pathlib import Path
from typing import Any

from ...flows.action_items import change_item, corrections, find_item
from ...schemas.errors import InputError
from ...schemas.typed_commands import command_line
from ...schemas.workspace import Workspace
from ...sql.store import open_store
from ..cli import DONE
from ..export import add_export_options, export
from ..options import some_text

STATUS_AFTER = {"close": "closed", "dismiss": "dismissed", "reopen": "open"}
FIELDS = ("description", "owner", "timeframe", "due")
LISTED = ("item_id", "status", "transcript_id", "owner", "timeframe", "due", "description")
EXPORTED = (*LISTED, "owner_id", "cycle", "team_id", "kind", "agreed", "confidence", "corrected", "words")


def actions_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "verb",
        nargs="?",
        default="list",
        choices=("list", "export", "correct", *STATUS_AFTER),
        help="list the open items (the default); export all, with every column; or change those named",
    )
    parser.add_argument("ids", nargs="*", metavar="ID", help="an item's id, or its first four or more characters")
    parser.add_argument("--all", action="store_true", help="also list closed and dismissed items")
    parser.add_argument("--transcript", metavar="ID", help="only this transcript's items")
    parser.add_argument("--private", action="store_true", help="also write private transcripts' items to the --output")
    parser.add_argument("--owner", metavar="WHO", help="with correct, the new owner or all; else only their items")
    parser.add_argument("--description", type=some_text, metavar="TEXT", help="with correct, what is to be done")
    parser.add_argument("--timeframe", metavar="TEXT", help='with correct, by when, such as "by Friday"')
    parser.add_argument("--due", type=_day, metavar="YYYY-MM-DD", help="with correct, the due date")
    add_export_options(parser)


def _day(text: str) -> dt.date:
    try:
        return dt.date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a date. Write it like 2026-10-16") from None


def actions(options: argparse.Namespace) -> int:
    workspace = Workspace.existing(options.workspace)
    asked = {field: getattr(options, field) for field in FIELDS if getattr(options, field) is not None}
    reading = options.verb in ("list", "export")
    if options.verb != "correct" and asked.keys() - ({"owner"} if reading else set()):
        raise InputError("To change an item's owner, description or time, use: peerbrief actions correct ID")
    if reading:
        return _write_items(workspace, options)
    if not options.ids or (options.verb == "correct" and not asked):
        example = "correct ID --owner WHO" if options.verb == "correct" else f"{options.verb} ID"
        raise InputError(f"Say which item, and what to change, as in: {command_line(workspace, f'actions {example}')}")
    with open_store(workspace) as store:
        items = [find_item(store, typed) for typed in options.ids]
        for item in items:
            change_item(
                store, item, corrections(store, item, asked) if asked else {"status": STATUS_AFTER[options.verb]}
            )
        workspace.mark_changed()
    for item in items:
        print(f"Item {item['item_id']} is {STATUS_AFTER.get(options.verb, 'corrected')}.")
    print(f"The next run puts that in the report and the warehouse: {command_line(workspace, 'run')}")
    return DONE


def _write_items(workspace: Workspace, options: argparse.Namespace) -> int:
    """A file gets private items only if they are asked for, and never where outputs are handed out."""
    if options.output and options.private and Path(options.output).resolve().is_relative_to(workspace.out):
        raise InputError("Private items cannot go in out/. Give --output another place.")
    with open_store(workspace) as store:
        if options.transcript and not store.table_rows("transcripts", transcript_id=options.transcript):
            raise InputError(f"No transcript has that id. To see them: {command_line(workspace, 'actions --all')}")
        items = [item for item in store.rows("action_item_list") if _is_wanted(item, options)]
        if options.ids:
            named = {find_item(store, typed)["item_id"] for typed in options.ids}
            items = [item for item in items if item["item_id"] in named]
        columns = LISTED if options.verb == "list" else EXPORTED
    written = [item for item in items if item["shared"] or options.private or not options.output]
    export(columns, [[item[column] for column in columns] for item in written], options)
    if len(written) < len(items):
        print(f"Items of private transcripts were left out: {len(items) - len(written)}. To have them, add --private.")
    return DONE


def _is_wanted(item: dict[str, Any], options: argparse.Namespace) -> bool:
    owners = {(item[column] or "").casefold() for column in ("owner", "owner_id")}
    return (
        (options.all or options.ids or options.verb == "export" or item["status"] == "open")
        and options.transcript in (None, item["transcript_id"])
        and (options.owner is None or options.owner.strip().casefold() in owners)
    )
