"""Finds the iteration, squads and people that a command's words mean."""

from ..flows.inputs.words import cycle_words
from ..flows.request import Request
from ..schemas.context import Place
from ..schemas.errors import InputError
from ..schemas.typed_commands import quoted
from ..schemas.units import unit_name
from ..schemas.workspace import Workspace
from ..sql.store import Store, open_store


def find_iteration(store: Store, cycle: str | None, iteration: int | None, *, latest: bool = False) -> Place:
    """The one iteration that fits. With `latest`, an unnamed iteration is its cycle's last."""
    every = [Place(row["cycle"], row["iteration"]) for row in store.rows("iteration_inputs") if row["iteration"]]
    fitting = [
        place
        for place in every
        if Request(cycle=cycle, iteration=iteration).covers_iteration(place.cycle, place.iteration)
    ]
    if latest:
        fitting = list({place.cycle: place for place in fitting}.values())
    if len(fitting) != 1:
        known = "; ".join(map(str, every)) or "none"
        raise InputError(f"Say which iteration with --cycle and --iteration. The workspace has: {known}.")
    return fitting[0]


def find_squads(store: Store, place: Place, unit: str | None) -> list[Place]:
    rows = store.table_rows("squads", **place.columns())
    units = sorted((row["company"], row["platoon"], row["squad"]) for row in rows)
    chosen = [Place(place.cycle, place.iteration, squad) for squad in units if Request(unit=unit).covers_unit(squad)]
    if not chosen:
        known = ", ".join(map(unit_name, units)) or "none"
        wording = "No squad of {place} is in {unit}. Its squads are: {known}."
        raise InputError(cycle_words(store)[place.cycle](wording, place=place, unit=unit or "the roster", known=known))
    return chosen


def example_unit(workspace: Workspace) -> str:
    """As it is typed. Where there are fewer than three levels, it is one of the workspace's own."""
    with open_store(workspace) as store:
        squads = store.table_rows("squads", company="")
    return quoted(min((unit_name((row["platoon"], row["squad"])) for row in squads), default="A/2/1"))


def check_narrowing(workspace: Workspace, request: Request) -> None:
    """A mistyped unit or iteration would otherwise do nothing, and say that it was done."""
    if request.unit or request.cycle or request.iteration:
        with open_store(workspace) as store:
            squads = [
                row for row in store.table_rows("squads") if request.covers_iteration(row["cycle"], row["iteration"])
            ]
            unplaced = any(row["iteration"] == 0 for row in store.table_rows("iterations"))
            words = cycle_words(store)[request.cycle]
        units = [(row["company"], row["platoon"], row["squad"]) for row in squads]
        if not any(map(request.covers_unit, units)) and not unplaced:
            raise InputError(
                words("No squad fits that cycle, iteration and unit. To see what there is: peerbrief status")
            )


def find_person(store: Store, place: Place, typed: str) -> str:
    """The id of the one person that an id, e-mail address or name means."""
    from ..sql.iterations import load_roster
    from ..tasks.validate.iteration import people_at

    matches = people_at(load_roster(store, place.cycle), place.iteration).match(typed)
    if len(matches) != 1:
        who = f"may be {' or '.join(matches)}" if matches else f"is not on the roster of {place}"
        raise InputError(f"{typed} {who}. " + cycle_words(store)[place.cycle]("Give the candidate's id."))
    return matches[0]
