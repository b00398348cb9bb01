"""Withdrawing, acknowledging, closing and reopening, for the commands and the Mend page. The next run acts on each."""

from collections.abc import Collection
from typing import Literal

from ..schemas.context import Place
from ..schemas.errors import InputError
from ..schemas.record import Acknowledgements
from ..schemas.typed_commands import command_line
from ..schemas.workspace import Workspace, utc_now
from ..sql.decisions import add_withdrawal, set_closed
from ..sql.store import Store
from .inputs.inbox import list_input_files
from .inputs.stored_files import find_versions
from .request import Request
from .runtime.freshness import LastRun

Versions = Literal["all", "latest", "earlier"]
_NAMED = {"all": "", "latest": "the latest version of ", "earlier": "the earlier versions of "}


def withdraw_file(store: Store, name: str, which: Versions, reason: str, who: str | None = None) -> str:
    """Says what it withdrew."""
    withdrawn = {row["file_id"] for row in store.table_rows("withdrawals")}
    versions = [file for file in find_versions(store, store.workspace, name) if file["file_id"] not in withdrawn]
    if not versions:
        raise InputError(f"{name} is withdrawn already.")
    chosen = {"all": versions, "latest": versions[-1:], "earlier": versions[:-1]}[which]
    if not chosen:
        raise InputError(f"{name} has no earlier version, so nothing was withdrawn.")
    for file in chosen:
        add_withdrawal(store, reason, who, file_id=file["file_id"])
    store.workspace.mark_changed()
    return _NAMED[which] + versions[0]["path"]


def acknowledge_problems(store: Store, ids: Collection[str], reason: str, who: str | None = None) -> None:
    problems = {problem["problem_id"]: problem for problem in store.rows("problems")}
    if unknown := set(ids) - problems.keys():
        listing = command_line(store.workspace, "status")
        raise InputError(f"No problem has the id {min(unknown)}. To list them: {listing}")
    latest = dict(store.table("files").sort("file_id").select("path", "file_id").iter_rows())
    made = {"reason": reason, "made_by": who, "made_at": utc_now()}
    about = (
        {"problem_id": id_, "cycle": problems[id_]["cycle"], "file_id": latest.get(problems[id_]["file"])}
        for id_ in ids
    )
    store.append("acknowledgements", Acknowledgements.of(row | made for row in about))
    store.workspace.mark_changed()


def has_waiting_files(workspace: Workspace) -> bool:
    """Sheets that are in the inbox came before a closing or a signing, so they must be taken in first."""
    return not all(map(LastRun.load(workspace).has_seen, list_input_files(workspace, Request())))


def close_squad(store: Store, squad: Place, closed: bool, who: str | None = None) -> bool:
    """Closes or reopens it. Returns False if it was so already."""
    changed = set_closed(store, squad, closed, who)
    store.workspace.mark_changed()
    return changed
