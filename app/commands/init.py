"""`init`."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from ...flows.inputs.inbox import InputFile, list_input_files, numbered_paths, place_folders
from ...flows.request import Request
from ...schemas.errors import InputError
from ...schemas.settings import Input, load_settings
from ...schemas.typed_commands import command_line, shown
from ...schemas.workspace import Workspace
from ..cli import DONE
from ..settings_text import commented_settings, fitted_settings, with_rubric

if TYPE_CHECKING:
    from ...tasks.ingest.fitting.doubts import Doubt
    from ...tasks.ingest.fitting.fit import Fit


def init_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--from",
        dest="files",
        nargs="+",
        default=[],
        metavar="FILE",
        help="a roster and surveys to fit the settings to",
    )
    parser.add_argument(
        "--answer",
        action="append",
        default=[],
        metavar="TEXT",
        help="the answer to a question; once for each, in order",
    )


def init(options: argparse.Namespace) -> int:
    if options.files:
        return _init_from(options)
    workspace = Workspace.create(options.workspace)
    if workspace.settings.exists():
        raise InputError(f"{shown(workspace.settings)} exists already. Edit it, or move it away to get a new one.")
    workspace.write(workspace.settings, commented_settings())
    print(f"Wrote {shown(workspace.settings)}. Put a roster and sheets in {shown(workspace.inbox)}, then:")
    print(f"  {command_line(workspace, 'run')}")
    return DONE


def _init_from(options: argparse.Namespace) -> int:
    workspace = Workspace.at(options.workspace)
    named = [Path(file).expanduser().resolve() for file in options.files]
    listed = list_input_files(workspace, Request(files=tuple(map(str, named))))
    files = {file: file.read()[0] for file in listed if any(map(file.path.is_relative_to, named))}
    settings = load_settings(workspace.settings)
    fit = _settled_fit({shown(file.path): data for file, data in files.items()}, settings.input, list(options.answer))
    text = fitted_settings(fit.rubric)
    if workspace.settings.exists():
        before = workspace.settings.read_text(encoding="utf-8-sig")
        if settings.rubric.model_fields_set and settings.rubric != fit.rubric:
            raise InputError(
                f"{shown(workspace.settings)} has a rubric already, and was left as it is. Move the file away and try "
                f"again, or copy into it what you need of this:\n\n{text}"
            )
        text = before if settings.rubric == fit.rubric else with_rubric(before, text)
    copies = _inbox_copies(workspace, files)
    workspace = Workspace.create(options.workspace)
    workspace.write(workspace.settings, text)
    for path, data in copies.items():
        workspace.write(path, data)
    print(*fit.account, sep="\n")
    for doubt in fit.doubts:
        print(f"{doubt.question} Assumed: {doubt.assumed}. If that is wrong, change `{doubt.setting}` in the settings.")
    print(f"\nWrote {shown(workspace.settings)}. The files are in {shown(workspace.inbox)}. To make the forms:")
    print(f"  {command_line(workspace, 'run')}")
    return DONE


def _settled_fit(files: dict[str, bytes], mapped: Input, given: list[str]) -> "Fit":
    from ...tasks.ingest.fitting.fit import fit_settings

    answers: dict[str, str] = {}
    while True:
        fit = fit_settings(files, answers, mapped)
        needed = [doubt for doubt in fit.doubts if doubt.assumed is None]
        doubt = next(iter(needed + fit.doubts), None)
        if doubt and given:
            answer = given.pop(0)
            if not doubt.read(answer):
                raise InputError(f'"{answer}" does not answer this:\n{_worded(doubt)}')
        elif doubt and sys.stdin and sys.stdin.isatty():
            answer = _ask(doubt)
        elif needed:
            raise InputError(
                "The files leave this open, and a wrong guess would give wrong numbers. Nothing was written.\n"
                + "".join(f"{_worded(doubt)}\n" for doubt in needed)
                + 'Run the command at a terminal, or add --answer "..." for each question, in this order.'
            )
        else:
            return fit
        answers[doubt.question] = answer


def _ask(doubt: "Doubt") -> str:
    while True:
        try:
            answer = (
                input(f"{_worded(doubt)}\n{f'[{doubt.assumed}] ' if doubt.assumed else ''}> ") or doubt.assumed or ""
            )
        except EOFError:
            raise InputError("The question was not answered, so nothing was written.") from None
        if doubt.read(answer):
            return answer


def _worded(doubt: "Doubt") -> str:
    if not doubt.is_order:
        return f"{doubt.question} Answer one of: {', '.join(doubt.choices)}."
    choices = "".join(f"\n  {number}  {choice}" for number, choice in enumerate(doubt.choices, 1))
    return f"{doubt.question} Answer with all their numbers, with spaces between.{choices}"


def _inbox_copies(workspace: Workspace, files: dict[InputFile, bytes]) -> dict[Path, bytes]:
    """Each in the subfolders that give it its place, and never over another file."""
    copies: dict[Path, bytes] = {}
    for file, data in files.items():
        if not file.path.is_relative_to(workspace.inbox):
            folder = workspace.inbox.joinpath(*place_folders(file.cycle, file.iteration, file.kind))
            for path in numbered_paths(folder / file.path.name):
                if (path.read_bytes() if path.exists() else copies.get(path, data)) == data:
                    copies[path] = data
                    break
    return copies
