"""From which iteration each arriving roster row holds, and what it changes."""

from collections import defaultdict

import polars as pl

from ....schemas.drafts import Row
from ....schemas.problems import listed
from ....schemas.record import ROSTER_TABLES, SHEET_TABLES
from ....schemas.rubric import Rubric
from ....schemas.sheets import SQUAD_KEY
from ...text.folding import id_key
from ..roster.membership import read_roster, squad_key
from ..roster.pairs import Pairs
from ..roster.people import Person
from ..sheets.values import read_status
from .arrivals import FileToPlace, History
from .levels import refuse_merging_rosters


def place_rosters(files: list[FileToPlace], history: History, rubric: Rubric) -> None:
    for cycle in sorted({cycle for file in files for cycle in file.stated("cycle", ROSTER_TABLES)}):
        in_cycle, stored = pl.col("cycle") == cycle, history.iterations(cycle)
        arriving = {iteration for file in files for iteration in file.stated("iteration", SHEET_TABLES, in_cycle)}
        has_roster = bool(history.roster(cycle).people)
        refuse_merging_rosters(files, history, cycle)
        for file in files:
            if cycle not in file.stated("cycle", ROSTER_TABLES):
                continue
            if has_roster and not file.arrival.iteration:
                _Starts(file, history, cycle, max(stored | arriving) if stored else 1).fill()
            blank = in_cycle & pl.col("iteration").is_null()
            file.set("iteration", file.arrival.iteration or 1, ROSTER_TABLES, blank)
            if has_roster:
                _summarise(file, history, cycle, rubric)


class _Starts:
    """Dates the rows of one file that give no iteration. `latest` is the last iteration that has sheets."""

    def __init__(self, file: FileToPlace, history: History, cycle: str, latest: int) -> None:
        self.file, self.history, self.cycle, self.latest = file, history, cycle, latest
        in_cycle = pl.col("cycle") == cycle
        self.stored = _by_person(history.roster_rows.filter(in_cycle))
        self.last_version = _by_person(history.rosters_from(file.path).filter(in_cycle))
        self.dated = _by_person(file.tables["roster_rows"].filter(in_cycle).drop_nulls("iteration"))
        self._rated_by: dict[str, set[str]] | None = None

    def fill(self) -> None:
        rows = self.file.tables["roster_rows"]
        starts = [
            self._start(row) if row["iteration"] is None and row["cycle"] == self.cycle else row["iteration"]
            for row in rows.iter_rows(named=True)
        ]
        self.file.tables["roster_rows"] = rows.with_columns(pl.Series("iteration", starts, pl.Int64))

    def _start(self, row: Row) -> int:
        key = id_key(row["candidate_id"] or "")
        start = self._start_alone(row, key)
        # Beside a dated row for the same person, an undated one tells where they were before.
        return max(1, min([start, *(dated["iteration"] - 1 for dated in self.dated[key])]))

    def _start_alone(self, row: Row, key: str) -> int:
        starts = [stored["iteration"] for stored in self.stored[key]]
        if same := [earlier["iteration"] for earlier in self.last_version[key] if _says(earlier) == _says(row)]:
            # A row that was only saved again keeps its date, so it undoes no change of a later iteration.
            return max(same)
        person = self.history.roster(self.cycle, self.latest).people.get(key)
        if person is None:
            return min([*starts, self.latest])
        unit, active = _says(row)
        # A change to a row of this file replaces that row, even if it does not hold yet.
        floor = max((earlier["iteration"] for earlier in self.last_version[key]), default=1)
        if (
            active
            and unit[-1]
            and all(row[level] is not None for level in SQUAD_KEY)
            and unit != squad_key(person.unit)
        ):
            return max(floor, self.latest + self._fully_rated(person))
        if active != person.active:
            return max(floor, self.latest)
        return max([floor, *(start for start in starts if start <= self.latest)])

    def _fully_rated(self, person: Person) -> bool:
        """Whether three quarters of the squadmates who have submitted in the latest iteration rated the person."""
        pairs = Pairs(self.history.people(self.cycle, self.latest))
        if self._rated_by is None:
            typed = self.history.known["latest_pairs"].filter(cycle=self.cycle, iteration=self.latest)
            self._rated_by = defaultdict(set)
            for rater, ratee in pairs.identify(typed).select("rater_id", "candidate_id").drop_nulls().iter_rows():
                self._rated_by[rater].add(ratee)
        raters = [
            rater for rater in pairs.squad_of(person.candidate_id) - {person.candidate_id} if self._rated_by[rater]
        ]
        rated = sum(person.candidate_id in self._rated_by[rater] for rater in raters)
        return rated > 0 and 4 * rated >= 3 * len(raters)


def _by_person(rows: pl.DataFrame) -> dict[str, list[Row]]:
    people = defaultdict(list)
    for row in rows.drop_nulls("candidate_id").iter_rows(named=True):
        people[id_key(row["candidate_id"])].append(row)
    return people


def _says(row: Row) -> tuple[tuple[str, ...], bool | None]:
    return squad_key(tuple(row[level] or "" for level in SQUAD_KEY)), read_status(row["status"] or "")


def _summarise(file: FileToPlace, history: History, cycle: str, rubric: Rubric) -> None:
    """A notice of what the file changes, found by reading the roster with it and without."""
    rows = file.tables["roster_rows"].filter(cycle=cycle).with_columns(file_id=pl.lit(0, pl.Int64))
    entry = pl.DataFrame({"file_id": [0], "batch": [max(history.files["batch"]) + 1], "path": [file.path]})
    files = pl.concat([history.files.select(entry.columns), entry])
    together = pl.concat([history.roster_rows.filter(cycle=cycle).select(rows.columns), rows])
    changes: dict[str, list[str]] = defaultdict(list)
    told, still_out = set(), set()
    for iteration in sorted(set(rows["iteration"])):
        before = history.roster(cycle, iteration).people
        given = _by_person(rows.filter(iteration=iteration))
        for key, person in read_roster(together, files, iteration).people.items():
            if not person.active and given[key] and not any(row["status"] for row in given[key]):
                still_out.add(person.label)
            for kind, who in _changes(before.get(key), person, rubric):
                if (kind, who) not in told:
                    told.add((kind, who))
                    changes[kind if kind == "Renamed" else f"{kind} from iteration {iteration}"].append(who)
    if changes:
        summary = " ".join(f"{kind}: {listed(sorted(people))}." for kind, people in sorted(changes.items()))
        remedy = (
            "If a change should hold from another iteration, run `peerbrief withdraw FILE --latest` and give the file "
            "an iteration column."
        )
        file.notice("roster_changed", f"The roster of cycle {cycle} has changed. {summary}", remedy)
    if still_out:
        cause = f"This roster gives no status for {listed(sorted(still_out))}, whom another file dropped. That stands."
        file.notice("still_dropped", cause, 'For anyone who is back, write the status "active".')


def _changes(before: Person | None, now: Person, rubric: Rubric) -> list[tuple[str, str]]:
    if before is None:
        return [("Joined" if now.active else "Left", now.label)]
    changes = []
    if before.active != now.active:
        changes.append(("Returned" if now.active else "Left", now.label))
    if before.unit != now.unit:
        levels = zip(SQUAD_KEY, now.unit, strict=True)
        unit = " ".join(f"{getattr(rubric, level)} {name}" for level, name in levels if name)
        changes.append(("Moved", f"{now.label} to {unit}"))
    if before.label != now.label:
        changes.append(("Renamed", f"{before.first_name} {before.last_name} to {now.label}".strip()))
    return changes
