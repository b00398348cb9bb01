"""`concerns`."""

import argparse

from ...flows.inputs.words import cycle_words
from ...schemas.concerns import Concern, describe_matter, group_matters
from ...schemas.errors import InputError
from ...schemas.typed_commands import command_line, shown
from ...schemas.wording import counted
from ...schemas.workspace import Workspace
from ...sql.review import add_concern_action
from ...sql.store import open_store
from ..cli import DONE
from ..options import add_name_option, some_text, staff_name


def concerns_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", metavar="ID", help="the ids of concerns; without any, list them all")
    parser.add_argument("--done", type=some_text, metavar="TEXT", help="what was done about them, which closes them")
    add_name_option(parser)


def concerns(options: argparse.Namespace) -> int:
    if bool(options.ids) != bool(options.done):
        raise InputError("To close a concern, give both its ID and --done TEXT.")
    workspace = Workspace.existing(options.workspace)
    if options.ids:
        return _close(
            workspace, {typed.strip("[]").lower() for typed in options.ids}, options.done, staff_name(options)
        )
    with open_store(workspace) as store:
        rows, words = store.rows("review_concerns"), cycle_words(store)
    for reports in group_matters(rows):
        print(words[reports[0]["cycle"]](describe_matter(reports)), *map(_report_line, reports), sep="\n")
    if all(row["actions"] for row in rows):
        print("No concern is open.")
    else:
        print(f"Read them in {shown(workspace.concerns)}, then: {command_line(workspace, 'concerns ID --done TEXT')}")
    return DONE


def _close(workspace: Workspace, ids: set[str], done: str, who: str) -> int:
    with open_store(workspace) as store:
        chosen = [row for row in store.rows("review_concerns") if row["concern_id"] in ids]
        if unknown := ids - {row["concern_id"] for row in chosen}:
            raise InputError(
                f"No concern has the id {min(unknown)}. To list them: {command_line(workspace, 'concerns')}"
            )
        for concern in chosen:
            add_concern_action(store, concern, done, who)
        workspace.mark_changed()
    print("Recorded.", "The concern is closed." if len(ids) == 1 else f"{counted(len(ids), 'concern')} are closed.")
    return DONE


def _report_line(row: Concern) -> str:
    about = f"{row['candidate_id']} {row['about']}" if row["candidate_id"] else "someone not on the roster"
    waiting = "OPEN" if row["level"] == "concern" else row["level"]
    state = f"closed by {row['actions'][0]['made_by']}" if row["actions"] else waiting
    when = f"Cycle {row['cycle']}, iteration {row['iteration'] or 'unknown'}"
    return f"  [{row['concern_id']}] {when}, about {about}: {state}"
