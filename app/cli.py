"""The command line. Only the chosen command's module is imported, so each starts as fast as its own work allows."""

import argparse
import importlib
import io
import sys
from collections.abc import Sequence
from contextlib import suppress

from ..schemas.errors import InputError, RunError
from ..schemas.temporary import exit_at_once
from ..schemas.workspace import Workspace

# A command's module in app/commands has a function of its name, and may have `<name>_options(parser)`.
COMMANDS = {
    "demo": ("demo", "write an example platoon and run all of it"),
    "run": ("run", "take in files and the inbox, and bring every output up to date"),
    "status": ("status", "what is done, missing, set aside or failed, and what to do next"),
    "review": ("review", "open the pages on which staff bring files, and review and sign the forms"),
    "open": ("opening", "open those pages on your own workspace, or show them again if they are open"),
    "sign": ("signing", "sign a form or a unit's forms, and close their squads"),
    "concerns": ("concerns", "list the concerns, or record what was done about one"),
    "verify": ("signing", "check that every signed form is as it was signed"),
    "sql": ("sql", "query the warehouse"),
    "blanks": ("blanks", "write a workbook for each rater to fill in, or paper sheets"),
    "init": ("init", "start a workspace, with commented settings or with those that fit your own files"),
    "accept": ("fixes", "say who is meant by a name that a sheet has wrong"),
    "dropout": ("fixes", "record that a candidate has left"),
    "undo": ("fixes", "list the accepted names and dropouts, or take one back"),
    "withdraw": ("decisions", "take back a file or a sheet"),
    "acknowledge": ("decisions", "stop reporting a problem that cannot be mended"),
    "close": ("decisions", "take no more sheets for a squad, so that the schedule publishes it"),
    "reopen": ("decisions", "let a closed squad take sheets again"),
    "actions": ("findings", "list, correct, close or export the action items of transcripts"),
    "points": ("findings", "list, correct, dismiss or export the decisions and lessons of transcripts"),
    "bank": ("bank", "add the unit's own sentences to the sentence bank, or show it"),
    "rubric": ("rubric", "show what each cycle asks, or put a cycle under the present settings"),
    "behaviours": ("behaviours", "write out the catalogue of themes for editing, or check the edits"),
    "retry": ("run", "redo only what failed"),
    "serve": ("serve", "run Prefect's server, and pick up the inbox on a schedule"),
    "cache": ("upkeep", "bound the size of the cache"),
    "backup": ("upkeep", "write the workspace to one zip"),
    "restore": ("upkeep", "make a workspace from a backup"),
    "purge": ("upkeep", "erase a file, a person or a cycle for good"),
}

DONE, FAILED, WRONG_USAGE, SET_ASIDE, INTERRUPTED = 0, 1, 2, 3, 130


def build_parser(commands: Sequence[str] = tuple(COMMANDS)) -> argparse.ArgumentParser:
    """Only `commands` get their options, as that means importing them."""
    parser = argparse.ArgumentParser(
        prog="peerbrief",
        description="Anonymous counseling forms from peer evaluations. To see it work: peerbrief demo",
        epilog="Exit status: 0 done; 1 a task failed, and a rerun may help; 2 wrong usage or nothing readable; "
        "3 finished, but some input was set aside.",
    )
    choices = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, (module_name, summary) in COMMANDS.items():
        command = choices.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name in commands:
            module = importlib.import_module(f".commands.{module_name}", __package__)
            command.add_argument("-w", "--workspace", default=".", metavar="DIR", help="the workspace (%(default)s)")
            command.set_defaults(action=getattr(module, name), parser=command)
            if add_options := getattr(module, f"{name}_options", None):
                add_options(command)
    return parser


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """Options may stand between a command's other arguments, which argparse by itself leaves over."""
    parser = build_parser(arguments[:1])
    options, left_over = parser.parse_known_args(arguments)
    if not left_over:
        return options
    with suppress(TypeError):  # A command with steps of its own cannot be read that way.
        return options.parser.parse_intermixed_args(arguments[1:], argparse.Namespace(command=options.command))
    return parser.parse_args(arguments)


def execute(arguments: Sequence[str]) -> int:
    options = parse(arguments)
    try:
        _finish_what_was_cut_short(options)
        return options.action(options)
    except (InputError, RunError) as error:
        print(f"peerbrief: {error}", file=sys.stderr)
        return WRONG_USAGE if isinstance(error, InputError) else FAILED
    except BrokenPipeError:
        return DONE
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(f"peerbrief: {where}{error.strerror}. Mend that, and try again.", file=sys.stderr)
        return FAILED
    except KeyboardInterrupt:
        print("\nStopped. Nothing is lost: the next run carries on.", file=sys.stderr)
        return INTERRUPTED


def _finish_what_was_cut_short(options: argparse.Namespace) -> None:
    workspace = Workspace.at(options.workspace)
    if workspace.restoring.exists():
        from ..flows.upkeep.restore import undo_restore

        if undo_restore(workspace) and options.command != "restore":
            raise InputError(
                f"A restore into {workspace.root} was cut short, and is now undone. Give `peerbrief restore` again."
            )
    if workspace.journal.exists():
        from ..sql.store import open_store

        with open_store(workspace):  # Which finishes or undoes what the journal says.
            pass


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    status = execute(sys.argv[1:])
    if "prefect" in sys.modules:
        # Everything is closed by now, and Prefect's exit hooks would wait for a server that has gone.
        sys.stdout.flush()
        exit_at_once(status)
    sys.exit(status)
