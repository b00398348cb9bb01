"""`bank add` and `bank show`."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from ...reports.bank import BankSentence, bin_names, build_bank, load_bank, read_unit_file, unit_file_content
from ...schemas.errors import InputError, RunError
from ...schemas.settings import Settings, load_settings
from ...schemas.typed_commands import command_line, quoted, shown
from ...schemas.workspace import Workspace
from ...sql.warehouse import query_warehouse
from ...tasks.assemble.paragraph.sources import why_unused
from ..cli import DONE

if TYPE_CHECKING:
    from ...tasks.assemble.bank_update import Proposal

UNSURE_FILE = "bank-unsure.csv"


def bank_options(parser: argparse.ArgumentParser) -> None:
    steps = parser.add_subparsers(dest="step", required=True)
    add = steps.add_parser("add", help="sort the unit's own sentences into the bank's bins")
    add.add_argument("file", type=Path, metavar="FILE", help="one sentence a line, or a CSV with text and maybe bin")
    add.add_argument("--yes", action="store_true", help="accept the uncertain bins too")
    add.add_argument("--cull-own", action="store_true", help="cull the unit's own sentences from overfull bins too")
    show = steps.add_parser("show", help="count each bin's sentences, or list one bin's")
    show.add_argument("bin", nargs="?", metavar="BIN", help="such as tact-negative")
    for step in (add, show):
        step.add_argument("-w", "--workspace", default=argparse.SUPPRESS, metavar="DIR", help="the workspace (.)")


def bank(options: argparse.Namespace) -> int:
    if options.step == "add":
        _add(Workspace.create(options.workspace), options)
    else:
        _show(Workspace.existing(options.workspace), options.bin)
    return DONE


def _add(workspace: Workspace, options: argparse.Namespace) -> None:
    from ...tasks.assemble import bank_update  # Loads scikit-learn, which `show` and `--help` do not need.

    settings = load_settings(workspace.settings)
    sentences = bank_update.read_new_sentences(options.file, settings)
    before = read_unit_file(workspace.bank)
    current = build_bank(before)
    sorter = bank_update.train_sorter(current, settings, _publishable_remarks(workspace))
    proposals = bank_update.propose_bins(sentences, current, sorter)

    asking = sys.stdin.isatty() and not options.yes
    added = [proposal.sentence for proposal in proposals if proposal.sure or options.yes]
    unsure = [proposal for proposal in proposals if not (proposal.sure or options.yes)]
    if asking:
        added += filter(None, (_ask_for_bin(proposal, sorter.bins) for proposal in unsure))
    rows = bank_update.with_rows(before, added)

    surplus = bank_update.find_surplus(build_bank(rows), settings, sorter)
    own_surplus = [sentence for sentence in surplus if sentence.own]
    cull_own = options.cull_own or (asking and bool(own_surplus) and _ask_to_cull(own_surplus))
    culled = [sentence for sentence in surplus if cull_own or not sentence.own]
    rows = bank_update.with_rows(rows, [replace(sentence, culled=True) for sentence in culled])
    if rows != before:
        _write(workspace, workspace.bank, rows)

    print(f"Added {len(added)} of {len(sentences)} sentences to {shown(workspace.bank)}.")
    _list(added, settings)
    if repeats := len(sentences) - len(proposals):
        print(f"Already in the bank, or repeated: {repeats}.")
    if culled:
        print(f"\nCulled to keep bins at {settings.paragraph.bin_size}; to restore one, clear its status in the file:")
        _list(culled, settings)
    if own_surplus and not cull_own:
        print("\nThese of your own overfill their bins, and were kept. To cull them, repeat this with --cull-own:")
        _list(own_surplus, settings)
    if unsure and not asking:
        _leave_for_confirmation(workspace, unsure, rows)
    if rows != before:
        print(f"\nTo bring the drafts up to date: {command_line(workspace, 'run')}")


def _publishable_remarks(workspace: Workspace) -> pl.DataFrame | None:
    if not workspace.warehouse.exists() or ("remarks",) not in query_warehouse(workspace, "SHOW TABLES")[1]:
        return None
    columns, rows = query_warehouse(workspace, "SELECT DISTINCT trait, side, text FROM remarks")
    return pl.DataFrame(rows, dict.fromkeys(columns, pl.String), orient="row")


def _ask_for_bin(proposal: "Proposal", bins: list[str]) -> BankSentence | None:
    guess = proposal.sentence.bin
    print(f"\n{proposal.sentence.text}")
    while True:
        answer = _ask(f"  {guess} ({proposal.confidence:.0%} sure)? Enter or y for yes, n to skip, or another bin: ")
        if answer in ("n", "no"):
            return None
        if answer in ("", "y", "yes", *bins):
            return replace(proposal.sentence, bin=answer if answer in bins else guess)
        print(f"  The bins are: {', '.join(bins)}")


def _ask_to_cull(sentences: list[BankSentence]) -> bool:
    print("\nThese of your own overfill their bins:", *(f"  {s.bin}: {s.text}" for s in sentences), sep="\n")
    return _ask("Cull them? They stay in the file, marked culled. [y/N] ") in ("y", "yes")


def _ask(question: str) -> str:
    try:
        return input(question).strip().lower()
    except EOFError:
        return "n"


def _leave_for_confirmation(workspace: Workspace, unsure: list["Proposal"], settled: list[BankSentence]) -> None:
    path = workspace.root / UNSURE_FILE
    # Sentences that already wait there stay, with any bin that staff have corrected.
    waiting = {row.text: row for row in [*(proposal.sentence for proposal in unsure), *read_unit_file(path)]}
    _write(workspace, path, [waiting[text] for text in sorted(waiting.keys() - {row.text for row in settled})])
    print(f"\nNot added, because the bin is uncertain: {len(unsure)}.")
    for proposal in unsure:
        print(f"  {proposal.sentence.bin}? ({proposal.confidence:.0%}) {proposal.sentence.text}")
    confirm = command_line(workspace, f"bank add {quoted(shown(path))}")
    print(f"To confirm them, correct the bins in {shown(path)}, then: {confirm}")
    print("To accept every guess, repeat this with --yes.")


def _write(workspace: Workspace, path: Path, rows: list[BankSentence]) -> None:
    try:
        workspace.write(path, unit_file_content(rows))
    except PermissionError:
        raise RunError(f"{shown(path)} cannot be replaced. Close the program that has it open and try again.") from None


def _list(sentences: list[BankSentence], settings: Settings) -> None:
    for sentence in sentences:
        print(f"  {sentence.bin} ({'own' if sentence.own else 'shipped'}): {sentence.text}")
        if reason := why_unused(sentence, settings):
            print(f"    Kept off forms until it is reworded: {reason}.")


def _show(workspace: Workspace, bin_name: str | None) -> None:
    settings, current = load_settings(workspace.settings), load_bank(workspace.bank)
    names = bin_names(settings.rubric.traits)
    strays = sorted({sentence.bin for sentence in current.sentences if sentence.own} - set(names))
    if bin_name is not None:
        if bin_name.lower() not in names + strays:
            raise InputError(f"There is no bin {bin_name!r}. The bins are: {', '.join(names)}")
        print(f"{bin_name.lower()}: {len(current.bins.get(bin_name.lower(), ()))} sentences")
        _list(list(current.bins.get(bin_name.lower(), ())), settings)
        return
    width = max(map(len, names + strays))
    print(f"{'bin':<{width}}  shipped  own")
    for name in names + strays:
        sentences = current.bins.get(name, ())
        own, unused = sum(s.own for s in sentences), sum(bool(why_unused(s, settings)) for s in sentences)
        note = "not a bin of the rubric, so never used" if name in strays else ""
        note = note or (f"{unused} to reword" if unused else "" if sentences else "takes general sentences")
        print(f"{name:<{width}}  {len(sentences) - own:>7}  {own:>3}  {note}".rstrip())
    print(f"\nThe unit's own sentences go in {shown(workspace.bank)}. To list a bin's: peerbrief bank show BIN")
