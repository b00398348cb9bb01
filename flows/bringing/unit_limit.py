"""Whether a file keeps to one unit. What cannot be shown to be the unit's own counts as another's."""

import polars as pl

from ...schemas.record import SHEET_TABLES
from ...schemas.sheets import SQUAD_KEY
from ...schemas.table import Tables
from ...schemas.units import is_within
from ...tasks.ingest.placing.arrivals import IN_THE_END, UNPLACED, History
from ...tasks.ingest.roster.pairs import Pairs
from ...tasks.text.folding import id_key
from ...tasks.validate.speakers import find_casts


class UnitLimit:
    def __init__(self, unit: str, known: Tables) -> None:
        """`known` is as for placing, with the closures' table."""
        self.unit, self.known, self.history = unit, known, History(known)
        self._pairs: dict[tuple[str, int], Pairs] = {}

    def allows(self, placed: Tables, path: str) -> bool:
        """Scores train the model that predicts every unit's, so they are never one unit's alone."""
        checks = (self._roster_is_own, self._sheets_are_own, lambda tables: self._talks_are_own(tables, path))
        return placed["score_rows"].is_empty() and all(check(placed) for check in checks)

    def _roster_is_own(self, placed: Tables) -> bool:
        for (cycle,), rows in placed["roster_rows"].group_by("cycle"):
            if cycle not in self.history.cycles:
                return False
            # A new name holds for every iteration, so the person must never have been elsewhere.
            starts = {*self.history.roster_rows.filter(cycle=cycle)["iteration"], IN_THE_END}
            rosters = [self.history.roster(cycle, start).people for start in starts]
            others = [person for people in rosters for person in people.values() if not self._has(person.unit)]
            theirs = {id_key(text) for person in others for text in (person.candidate_id, person.email) if text}
            for row in rows.iter_rows(named=True):
                unit, key = tuple(row[level] or "" for level in SQUAD_KEY), id_key(row["candidate_id"] or "")
                is_leaver = not any(unit) and any(key in people for people in rosters)
                if theirs & {key, id_key(row["email"] or "")} or not (is_leaver or self._has(unit)):
                    return False
        return True

    def _sheets_are_own(self, placed: Tables) -> bool:
        """One misspelt name in a sheet is for the Mend page, as long as the other is of the unit."""
        sheets = pl.concat(placed[name].select("cycle", "iteration", "rater", "ratee") for name in SHEET_TABLES)
        for (cycle, iteration), typed in sheets.group_by("cycle", "iteration"):
            place = (cycle, IN_THE_END if iteration == UNPLACED else iteration)
            if place not in self._pairs:
                self._pairs[place] = Pairs(self.history.people(*place))
            pairs = self._pairs[place]
            for ids in pairs.identify(typed.fill_null("")).select("rater_id", "candidate_id").iter_rows():
                if not any(ids) or not all(self._has(pairs.people.by_id[who].unit) for who in ids if who):
                    return False
        return True

    def _talks_are_own(self, placed: Tables, path: str) -> bool:
        turns = placed["turn_rows"]
        if turns.is_empty():
            return True
        versions = self.known["transcript_versions"].join(self.known["files"], on="file_id")
        if set(turns["transcript_id"]) & set(versions.filter(pl.col("path") != path)["transcript_id"]):
            return False
        squads = self.history.roster_rows.select(SQUAD_KEY).drop_nulls().unique().rows()
        teams = set(turns["team_id"].drop_nulls())
        if any(is_within(squad, team) and not self._has(squad) for team in teams for squad in squads):
            return False
        batch = max(self.known["files"]["batch"], default=0) + 1
        casts = find_casts(turns.with_columns(batch=batch), self.known).values()
        speakers = [[person for person in cast.people.values() if person] for cast in casts]
        return all(people and all(self._has(person.unit) for person in people) for people in speakers)

    def _has(self, unit: tuple[str, ...]) -> bool:
        return is_within(unit, self.unit)
