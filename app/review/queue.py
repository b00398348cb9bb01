"""The queue: an iteration's squads, with those that most need a person first."""

from dataclasses import dataclass
from itertools import groupby

from ...schemas.context import Place, Setup
from ...schemas.drafts import Row, unit_of
from .paging import unit_order
from .records import Records


@dataclass
class QueuedSquad:
    place: Place
    people: list[Row]
    state: Row

    def count(self, flag: str) -> int:
        return sum(bool(person[flag]) for person in self.people)

    @property
    def owing(self) -> int:
        """The raters whom it still waits for. A closed squad waits for none."""
        state = self.state
        return state["candidates"] - state["submitted"] if state.get("candidates") and not state["closed"] else 0

    @property
    def urgency(self) -> tuple[bool, ...]:
        """Only whether, not how many, so that a squad keeps its place while its forms are signed."""
        due = [person for person in self.people if person["to_sign"]]
        return (
            self.count("risk_to_life") > 0,
            self.count("open_concerns") > 0,
            any(person["below_standard"] or person["free_rider"] for person in due),
            any(person["thin"] or person["divided"] for person in due),
            bool(due),
        )


def visible_squads(records: Records) -> dict[Place, dict[tuple[str, ...], Row]]:
    """By iteration, oldest first."""
    found: dict[Place, dict[tuple[str, ...], Row]] = {}
    for row in records.squads():
        found.setdefault(Place(row["cycle"], row["iteration"]), {})[unit_of(row)] = row
    return found


def queued_squads(
    records: Records, setup: Setup, place: Place, squads: dict[tuple[str, ...], Row]
) -> list[QueuedSquad]:
    people = records.queue(place, setup)
    queue = [
        QueuedSquad(Place(place.cycle, place.iteration, unit), list(rows), squads.get(unit, {}))
        for unit, rows in groupby(people, unit_of)
    ]
    queue.sort(key=lambda squad: unit_order(squad.place.unit))
    return sorted(queue, key=lambda squad: squad.urgency, reverse=True)
