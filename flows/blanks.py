"""Blank sheets for an iteration, for the command and the page alike."""

from collections.abc import Callable
from typing import NamedTuple

from ..schemas.errors import InputError
from ..schemas.settings import Settings, load_settings
from ..schemas.sheets import SQUAD_KEY
from ..schemas.typed_commands import command_line
from ..schemas.workspace import Workspace
from ..sql.iterations import load_roster
from ..sql.store import Store, open_store
from ..tasks.render.blanks import blank_workbooks, paper_sheets
from ..tasks.validate.iteration import roster_at
from .inputs.rubrics import cycle_rubric


class Blanks(NamedTuple):
    cycle: str
    iteration: int
    settings: Settings  # With the cycle's rubric.
    files: dict[str, bytes]


def make_blanks(
    workspace: Workspace,
    cycle: str | None,
    iteration: int | None,
    *,
    paper: bool,
    covers: Callable[[tuple[str, ...]], bool] = lambda squad: True,
) -> Blanks:
    """By default for the newest roster's cycle, its next iteration and every squad."""
    settings = load_settings(workspace.settings)
    with open_store(workspace) as store:
        cycle = _cycle_to_collect(store, cycle)
        iteration = iteration or next_iteration(store, cycle)
        record = load_roster(store, cycle)
        settings = settings.model_copy(update={"rubric": cycle_rubric(store, settings.rubric, cycle)})
    members = roster_at(record, iteration)
    members = members.filter([covers(squad) for squad in members.select(SQUAD_KEY).rows()])
    files = (paper_sheets if paper else blank_workbooks)(members, cycle, iteration, settings)
    if not files:
        wording = "No squad of cycle {cycle} has two active candidates in iteration {iteration}. Check the roster."
        raise InputError(settings.rubric.words(wording, cycle=cycle, iteration=iteration))
    return Blanks(cycle, iteration, settings, files)


def next_iteration(store: Store, cycle: str) -> int:
    """The one after the cycle's last with sheets."""
    placed = store.frame("placements").join(store.table("withdrawals"), on="file_id", how="anti").filter(cycle=cycle)
    return max(placed["iteration"], default=0) + 1


def _cycle_to_collect(store: Store, typed: str | None) -> str:
    rosters = store.table("roster_rows").join(store.table("withdrawals"), on="file_id", how="anti")
    cycles = rosters.sort("file_id", "row")["cycle"]
    if cycles.is_empty():
        raise InputError(f"There is no roster yet. Take one in with: {command_line(store.workspace, 'run ROSTER')}")
    spelt = {name.casefold(): name for name in cycles.unique()}
    chosen: str = spelt.get(typed.casefold(), typed) if typed else cycles[-1]
    if chosen not in cycles:
        known = ", ".join(cycles.unique().sort())
        raise InputError(f"Cycle {chosen} has no roster. Take one in, or give --cycle one of: {known}")
    return chosen
