"""The name that someone signs in, where the command was given none and knows only their account's."""

from pathlib import Path

from ...schemas.workspace import Workspace, digest
from .access import Link


def chosen_name(workspace: Workspace, link: Link) -> str:
    return _file(workspace, link).read_text(encoding="utf-8") if has_chosen(workspace, link) else link.name


def has_chosen(workspace: Workspace, link: Link) -> bool:
    return not link.is_named and _file(workspace, link).is_file()


def choose_name(workspace: Workspace, link: Link, name: str) -> None:
    workspace.write(_file(workspace, link), name)


def _file(workspace: Workspace, link: Link) -> Path:
    return workspace.private / "signers" / f"{digest(link.name)[:16]}.txt"
