"""One request by one staff member. Routes reach the store only through here, or talks.py."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, Request

from ...flows.inputs.rubrics import cycle_rubric
from ...schemas.context import Place, Setup
from ...schemas.drafts import Row
from ...schemas.errors import InputError
from ...schemas.rubric import Rubric
from ...schemas.sheets import SQUAD_KEY
from ...sql.review import add_concern_action, add_staff_record
from ...sql.store import open_store
from ...tasks.configuration import load_setup
from ...tasks.review.form import Form
from ...tasks.review.squad_file import SquadFile
from .access import Link
from .records import Records
from .signer import chosen_name
from .workspaces import Workspaces


class NotFound(InputError):
    """Worded the same whether a thing does not exist or is another unit's."""

    def __init__(self) -> None:
        super().__init__("There is no such page for your link. Its address may be mistyped, or out of date.")


class NothingYet(InputError):
    def __init__(self) -> None:
        super().__init__("This page fills once a roster, sheets or transcripts have been taken in.")


class StaffRequest:
    def __init__(self, request: Request) -> None:
        self.workspaces: Workspaces = request.app.state.workspaces
        self.given_link: Link = request.state.link
        self.visiting = self.workspaces.known(request.query_params.get("as", "").partition("-")[2])
        self.workspace = self.workspaces.workspace(self.visiting)
        self.background_runs = self.workspaces.background_runs(self.visiting)
        name = chosen_name(self.workspace, self.given_link)
        self.link = replace(self.given_link, name=name, tag=self.tag_for(self.visiting))
        self.several_links: bool = request.app.state.several_links
        # One of several people, or someone who was handed a link, must not end everyone's work.
        self.may_stop = bool(request.app.state.stop) and not (self.several_links or self.link.unit)
        self.path, self.asked = request.url.path, request.query_params

    def tag_for(self, workspace: str) -> str:
        """What keeps a tab with this person, in one of `Workspaces`."""
        return f"{self.given_link.tag}-{workspace}" if workspace else self.given_link.tag

    @cached_property
    def setup(self) -> Setup:
        return load_setup(self.workspace)

    def rubric_of(self, place: Place | None) -> Rubric:
        if place is None:
            return self.setup.settings.rubric
        with open_store(self.workspace) as store:
            return cycle_rubric(store, self.setup.settings.rubric, place.cycle)

    @property
    def place(self) -> Place:
        return Place(self.asked.get("cycle", ""), self.number("iteration"))

    def iteration_among(self, iterations: Collection[Place]) -> Place | None:
        """The one that the address names, or else the last."""
        if "cycle" not in self.asked:
            return next(reversed(list(iterations)), None)
        if self.place not in iterations:
            raise NotFound
        return self.place

    def number(self, name: str) -> int:
        text = self.asked.get(name, "")
        return int(text) if text.isdecimal() and len(text) < 10 else 0

    def address(self, path: str, place: Place | Mapping[str, Any] | None = None, **more: Any) -> str:
        """It keeps the tab with this person. Names go in the query, as they may hold any character."""
        where = place.columns() if isinstance(place, Place) else place or {}
        names = ("cycle", "iteration") if "id" in more else ("cycle", "iteration", *SQUAD_KEY)
        query = {name: where[name] for name in names if name in where} | more | {"as": self.link.tag}
        return f"{path}?{urlencode(query)}"

    @contextmanager
    def records(self) -> Iterator[Records]:
        with open_store(self.workspace) as store:
            yield Records(store, self.workspace, self.link)

    def squad_in(self, records: Records) -> SquadFile:
        """The squad that the address names, or that of the candidate whom it names."""
        place, candidate = self.place, self.asked.get("id")
        if candidate is None:
            unit = tuple(self.asked.get(level, "") for level in SQUAD_KEY)
            file = records.squad(Place(place.cycle, place.iteration, unit), self.setup)
        else:
            file = records.squad_with(place, candidate, self.setup)
        if file is None or not (file.people or file.members) or candidate not in (None, *file.people):
            raise NotFound
        return file

    def squad(self) -> SquadFile:
        with self.records() as records:
            return self.squad_in(records)

    def form(self) -> Form:
        if "id" not in self.asked:
            raise NotFound
        return Form(self.squad(), self.asked["id"])

    def concern(self, concern_id: str) -> Row:
        with self.records() as records:
            for row in records.concerns():
                if row["concern_id"] == concern_id:
                    return row
        raise NotFound

    def record(self, table: str, /, **values: Any) -> None:
        """Adds a row in this person's name."""
        with open_store(self.workspace) as store:
            add_staff_record(store, table, self.link.name, **values)

    def record_receipt(self, **values: Any) -> None:
        """A run follows, as the warehouse tells what was delivered."""
        with open_store(self.workspace) as store:
            add_staff_record(store, "receipts", self.link.name, **values)
            self.workspace.mark_changed()
        self.background_runs.ask()

    def record_concern_action(self, reports: list[Row], text: str) -> None:
        with open_store(self.workspace) as store:
            for concern in reports:
                add_concern_action(store, concern, text, self.link.name)
            self.workspace.mark_changed()


FromStaff = Annotated[StaffRequest, Depends(StaffRequest)]
