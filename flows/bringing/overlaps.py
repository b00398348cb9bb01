"""Which brought files have the same sheets as each other or as the store: the sign of a wrong iteration."""

from functools import cache

import polars as pl

from ...schemas.record import ROW_TABLES
from ...schemas.wording import counted
from ...schemas.workspace import Workspace
from ...sql.store import open_store
from .planned_file import PlannedFile
from .readings import corrects, subjects

Pairs = set[tuple[str, str]]


def leave_out_corrected(files: list[PlannedFile]) -> None:
    """Of two versions of a file in the tray, only the later goes in."""
    later: dict[tuple[object, ...], list[PlannedFile]] = {}
    for file in reversed(files):
        namesakes = later.setdefault((file.brought.given, file.brought.cycle, file.brought.iteration), [])
        if any(file.is_refused or corrects(other.reading, file.reading, file.iteration) for other in namesakes):
            unless = ", unless you give them different iterations" * file.may_say("iteration")
            file.leave_out("needless", f"A later file of this name takes its place{unless}.")
            file.is_replaced = True
        elif not file.is_refused:
            namesakes.append(file)


def find_rivals(files: list[PlannedFile]) -> dict[str, PlannedFile]:
    """By each file's id, another that has the same sheets or roster rows, if both were to go where they now would."""
    first: dict[tuple[object, ...], PlannedFile] = {}
    rivals = {}
    for file in files:
        cycles = tuple(file.goes_to("cycle"))
        for subject in subjects(file.reading, file.iteration or (None if "iteration" in file.asks else 1)):
            if subject[0] in ROW_TABLES and (other := first.setdefault((cycles, *subject), file)) is not file:
                rivals |= {file.brought.id: other, other.brought.id: file}
    return rivals


def note_overlaps(workspace: Workspace, files: list[PlannedFile], iterations: dict[str, set[int]]) -> None:
    """Says what a file would replace; or, while its iteration is open, which iterations still lack its sheets."""

    @cache
    def stored(cycle: str, iteration: int) -> Pairs:
        if iteration not in iterations.get(cycle, ()):
            return set()
        with open_store(workspace) as store:
            return set(store.frame("typed_pairs", cycle=cycle, iteration=iteration).rows())

    sheets = [(file, _pairs_by_place(file)) for file in files if file.has_sheets]
    coming: dict[tuple[str, int], Pairs] = {(cycle, n): set() for cycle in iterations for n in iterations[cycle]}
    for file, places in sheets:
        for place, pairs in () if file.asks else places.items():
            coming.setdefault(place, set()).update(pairs)
            if again := len(pairs & stored(*place)):
                file.notes.append(
                    f"Iteration {place[1]} has {counted(again, 'sheet')} of these already. "
                    "Where they differ, the later version counts."
                )
    for file, places in sheets:
        for (cycle, _), pairs in places.items() if file.asks == {"iteration"} else ():
            for place in sorted(place for place in coming if place[0] == cycle)[-3:]:
                again = len(pairs & coming[place] | pairs & stored(*place))
                how_many = "none" if not again else "all" if again == len(pairs) else f"{again:,}"
                file.notes.append(f"Iteration {place[1]} has {how_many} of these sheets so far.")


def _pairs_by_place(file: PlannedFile) -> dict[tuple[str, int], Pairs]:
    places: dict[tuple[str, int], Pairs] = {}
    for cycle, iteration, *pair in file.sheets.with_columns(pl.col("rater", "ratee").str.to_lowercase()).rows():
        places.setdefault((cycle, iteration), set()).add((pair[0], pair[1]))
    return places
