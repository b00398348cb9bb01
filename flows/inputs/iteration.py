"""A validated iteration, and which of its squads each stage works on."""

from typing import NamedTuple

import polars as pl

from ...schemas.context import Place
from ...schemas.sheets import SQUAD_KEY
from ...schemas.stage_tables import Recalled, Sheets, Signed, Validated, Written
from ...tasks.extract.numbers import find_standings
from ..runtime.cache import content_key
from ..runtime.session import Session
from .earlier import EarlierIterations
from .squads import split_squads
from .staff_changes import StaffChanges
from .unchanged import still_written


class Drafting(NamedTuple):
    """What a squad's forms are made from, besides its sheets."""

    recalled: Recalled
    edits: pl.DataFrame
    signed: Signed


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
        self.workspace, self.place, self.valid, self.changes = session.workspace, place, valid, changes
        self.squads = split_squads(valid, closures, place)
        self.with_sheets = [squad for squad in self.squads if squad.has_sheets]
        # Two versions of a result show what the rater between them said, so the schedule waits for a whole squad.
        self.waiting = {
            squad.place
            for squad in self.with_sheets
            if session.request.scheduled and not (squad.is_ready or changes.has_only_new_edits(squad))
        }
        self.to_draft = {
            squad.place: Drafting(earlier.of_squad(squad), changes.edits_of(squad), self.signed_in(squad.place))
            for squad in self.with_sheets
            if squad.place not in self.waiting and session.request.covers_unit(squad.place.unit)
        }
        setup = session.setup_for(place)
        self.keys = {
            squad.place: content_key(setup.key, squad.place, squad.sheets, squad.company_names, drafting)
            for squad in self.with_sheets
            if (drafting := self.to_draft.get(squad.place))
        }
        self.uses_training = setup.settings.paragraph.rating != "tfidf"
        self.unchanged = self._unchanged(session)
        self.rubric = setup.settings.rubric
        # What training learns is published, so it leaves out provisional squads.
        self.final = [squad for squad in self.with_sheets if squad.is_ready]
        # Signed forms outlast their squad's sheets, and the squad itself.
        units = changes.signed_units() - {squad.place.unit for squad in self.with_sheets}
        self.only_signed = [Place(place.cycle, place.iteration, unit) for unit in sorted(units)]

    def _unchanged(self, session: Session) -> dict[Place, Written]:
        """The squads that get no task, with their files."""
        if session.request.force or self.uses_training or not session.request.reaches("render"):
            return {}
        return {
            place: written
            for place, key in self.keys.items()
            if (written := still_written(key, self.changes.drafted.get(place.unit), session.outputs))
        }

    def final_standings(self) -> pl.DataFrame:
        """Only what training predicts, so that a correction that moves no place or median leaves it in the cache."""
        sheets = Sheets(*map(pl.concat, zip(*(squad.sheets for squad in self.final), strict=True)))
        standings = find_standings(sheets._asdict(), self.rubric)
        return standings.select("candidate_id", *SQUAD_KEY, "rank", "squad_size", "assessment")

    def signed_in(self, squad: Place) -> Signed:
        return self.changes.signed_in(self.workspace, squad, self.valid.members)
