"""Each cycle keeps the rubric that it was run under, when the settings move on to another."""

from dataclasses import replace

import polars as pl

from ...schemas.context import Setup
from ...schemas.problems import problem
from ...schemas.rubric import Rubric
from ...schemas.sheets import Problems
from ...schemas.typed_commands import quoted
from ...schemas.workspace import digest
from ...sql.store import Store
from ...tasks.validate.understanding import understood


def cycle_setup(store: Store, setup: Setup, cycle: str) -> Setup:
    """The workspace's, with the rubric that holds for the cycle."""
    rubric = cycle_rubric(store, setup.settings.rubric, cycle)
    if rubric == setup.settings.rubric:
        return setup
    settings = setup.settings.model_copy(update={"rubric": rubric})
    return replace(setup, settings=settings, key=digest(setup.key, rubric.model_dump_json()))


def cycle_rubric(store: Store, current: Rubric, cycle: str) -> Rubric:
    """The newest cycle follows the settings, unless they would lose some of its answers. Others take only spellings."""
    kept = kept_rubrics(store).get(cycle, current)
    if kept == current:
        return current
    if _is_newest(store, cycle):
        answers = store.frame("cycle_answers", cycle=cycle)
        if understood(answers, current) >= understood(answers, kept):
            return current
    spellings = {word: name for word, name in current.spellings.items() if name in (*kept.traits, *kept.marks)}
    return kept.model_copy(update={"spellings": kept.spellings | spellings})


def rubric_notices(store: Store, current: Rubric, own: Rubric, cycle: str) -> pl.DataFrame:
    """Staff expect a change of the settings to reach the newest cycle, so they are told when it does not."""
    if own == current or not _is_newest(store, cycle):
        return Problems.of()
    cause = (
        f"Cycle {cycle} keeps the rubric that it was run under, as the settings' would set aside some of its answers."
    )
    remedy = (
        f"Nothing, if the change is for a new cycle. If it is for this one: peerbrief rubric --adopt {quoted(cycle)}"
    )
    return Problems.of([problem("rubric_kept", cause, remedy, severity="notice")])


def _is_newest(store: Store, cycle: str) -> bool:
    return {"cycle": cycle} in store.rows("newest_cycle")


def kept_rubrics(store: Store) -> dict[str, Rubric]:
    return {row["cycle"]: Rubric.model_validate_json(row["rubric"]) for row in store.table_rows("rubrics")}


def keep_rubric(store: Store, cycle: str, rubric: Rubric) -> None:
    store.delete("rubrics", cycle=cycle)
    store.add_row("rubrics", cycle=cycle, rubric=rubric.model_dump_json())
