"""`cache`, `backup`, `restore` and `purge`."""

import argparse
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from ...flows.request import Request, in_lines
from ...flows.runtime.freshness import following_request
from ...flows.runtime.pruning import prune_cache
from ...flows.upkeep.backup import backup_name, write_backup
from ...flows.upkeep.restore import restore_backup
from ...flows.upkeep.verify import verify_signed
from ...schemas.errors import InputError, RunError
from ...schemas.settings import load_settings
from ...schemas.typed_commands import command_line, shown
from ...schemas.wording import counted
from ...schemas.workspace import Workspace
from ...sql.store import open_store
from ..cli import DONE, FAILED


def cache_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("verb", choices=["prune"], help="remove the oldest entries")
    parser.add_argument("--max-mb", type=float, metavar="MB", help="the size to keep (compute.cache_mb); 0 empties it")


def cache(options: argparse.Namespace) -> int:
    workspace = Workspace.existing(options.workspace)
    megabytes = load_settings(workspace.settings).compute.cache_mb if options.max_mb is None else options.max_mb
    with FileLock(workspace.run_lock):
        freed, kept = prune_cache(workspace, megabytes)
    print(f"Freed {freed / 1e6:.1f} MB. The cache holds {kept / 1e6:.1f} MB.")
    return DONE


def backup_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="the zip to write (in private/backups)")


def backup(options: argparse.Namespace) -> int:
    workspace = Workspace.existing(options.workspace)
    name = backup_name()
    target = (options.file or workspace.backups / name).expanduser().resolve()
    target = target / name if target.is_dir() else target
    write_backup(workspace, target)
    _, faults = verify_signed(workspace, copies=False)
    if faults:
        print(f"Wrote {shown(target)}, but it is not a whole backup. Keep the earlier ones.", *faults, sep="\n")
        print(f"For what to do: {command_line(workspace, 'verify')}")
        return FAILED
    print(f"Wrote {shown(target)}. It says who wrote each remark: keep it as safe as private/, and on another disk.")
    return DONE


def restore_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a zip that `backup` wrote")


def restore(options: argparse.Namespace) -> int:
    workspace = restore_backup(options.file, Path(options.workspace).expanduser().resolve())
    print(f"Restored {shown(workspace.root)}. To check it: {command_line(workspace, 'status')}")
    return DONE


def purge_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--file", metavar="FILE", help="a file that was taken in, with all its versions")
    parser.add_argument("--person", metavar="WHO", help="a candidate, with all that was written by and about them")
    parser.add_argument("--cycle", metavar="NAME", help="a whole cycle; with --person, the cycle that they are in")
    parser.add_argument("--yes", action="store_true", help="erase; without it, only say what would be erased")


def purge(options: argparse.Namespace) -> int:
    from ...flows.purge import purge_workspace
    from .run import bring_up_to_date

    if bool(options.file) == bool(options.person or options.cycle):
        raise InputError("Say what to erase: --file, --person or --cycle.")
    workspace = Workspace.existing(options.workspace)
    if options.yes:
        _screen_what_is_waiting(workspace)
    report = purge_workspace(workspace, options.file, options.person, options.cycle, erase=options.yes)
    print(f"{'Erased' if options.yes else 'Would erase'} {report.what}:")
    print(*(f"  {counted(count, 'row')} of {table}" for table, count in report.rows.items() if count), sep="\n")
    print(f"  {report.files:,} stored copies and outputs, and the cache. Outputs for everyone else are made again.")
    if report.signed:
        print(f"  {counted(report.signed, 'signed PDF')}, which cannot be made again.")
    for line in report.concerns:
        print(line)
    print("Out of reach, for you to erase:", *(f"  {copy}" for copy in report.unreachable), sep="\n")
    if not options.yes:
        print("Nothing has been erased. To erase for good, add --yes.")
        return DONE
    return FAILED if bring_up_to_date(workspace, Request(take_in=False, scheduled=report.scheduled)) == FAILED else DONE


def _screen_what_is_waiting(workspace: Workspace) -> None:
    """A concern outlives a purge only once it has been found."""
    from ...deployments.running import run_pipeline

    with open_store(workspace) as store:
        if not store.rows("unscreened_files"):
            return
    run_pipeline(workspace, replace(following_request(workspace), stage="preprocess"), in_lines(print))
    with open_store(workspace) as store:
        if store.rows("unscreened_files"):
            raise RunError(
                "Nothing was erased, as some sheets could not be screened for concerns first. "
                f"To see why: {command_line(workspace, 'status')}"
            )
