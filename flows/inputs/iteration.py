"""A validated iteration, and which of its squads each stage works on."""

import polars as pl

from ...schemas.context import Place
from ...schemas.stage_tables import Recalled, Sheets, Signed, Validated
from ..runtime.session import Session
from .earlier import EarlierIterations
from .squads import Squad, split_squads
from .staff_changes import StaffChanges


class IterationInputs:
    def __init__(
        self,
        session: Session,
        place: Place,
        valid: Validated,
        closures: pl.DataFrame,
        changes: StaffChanges,
        earlier: EarlierIterations,
    ) -> None:
        self.earlier = earlier
        self.workspace, self.place, self.valid, self.changes = session.workspace, place, valid, changes
        self.squads = split_squads(valid, closures, place)
        self.with_sheets = [squad for squad in self.squads if squad.has_sheets]
        # Two versions of a result show what the rater between them said, so the schedule waits for a whole squad.
        self.waiting = {
            squad.place
            for squad in self.with_sheets
            if session.request.scheduled and not (squad.is_ready or changes.has_only_new_edits(squad))
        }
        self.to_draft = [
            squad
            for squad in self.with_sheets
            if squad.place not in self.waiting and session.request.covers_unit(squad.place.unit)
        ]
        # What training learns is published, so it leaves out provisional squads.
        self.final = [squad for squad in self.with_sheets if squad.is_ready]
        # Signed forms outlast their squad's sheets, and the squad itself.
        units = changes.signed_units() - {squad.place.unit for squad in self.with_sheets}
        self.only_signed = [Place(place.cycle, place.iteration, unit) for unit in sorted(units)]

    def final_numbers(self) -> Sheets:
        """Without remarks, which training gets once they are screened."""
        parts = zip(*(squad.sheets._replace(remarks=squad.sheets.remarks.clear()) for squad in self.final), strict=True)
        return Sheets(*map(pl.concat, parts))

    def recalled_for(self, squad: Squad) -> Recalled:
        return self.earlier.of_squad(squad.place.unit, squad.sheets.members.filter("active")["candidate_id"].to_list())

    def signed_in(self, squad: Place) -> Signed:
        return self.changes.signed_in(self.workspace, squad, self.valid.members)
