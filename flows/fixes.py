"""Accepting a name, marking a dropout and undoing either, for the commands and the Mend page."""

from collections import defaultdict
from dataclasses import dataclass

from ..schemas.context import Place
from ..schemas.drafts import Row, unit_of
from ..schemas.errors import InputError
from ..schemas.record import Fixes
from ..schemas.wording import counted
from ..schemas.workspace import utc_now
from ..sql.decisions import is_closed
from ..sql.store import Store
from ..tasks.assemble.forms import full_name
from ..tasks.review.set_aside import Matter, gather_matters
from ..tasks.validate.fixes import fixes_in_force
from .inputs.words import cycle_words


@dataclass
class Fix:
    rows: list[Row]
    members: list[Row]  # Its person, in each iteration that it touches.

    @property
    def first(self) -> Row:
        return self.rows[0]

    @property
    def squads(self) -> list[Place]:
        return [Place(row["cycle"], row["iteration"], unit_of(row)) for row in self.members]

    @property
    def name(self) -> str:
        who = self.first["candidate_id"]
        return f"{full_name(self.members[0])} ({who})" if self.members else who

    def __str__(self) -> str:
        fix = self.first
        if fix["kind"] == "dropout":
            return f"{self.name} is a dropout from iteration {fix['iteration']} on"
        return f"A name on {counted(len(self.rows), 'sheet')} of iteration {fix['iteration']} means {self.name}"


def standing_fixes(store: Store) -> list[Fix]:
    """The newest first."""
    rows, members = defaultdict(list), defaultdict(list)
    fixes = fixes_in_force(store.table("fixes")).sort("fix_id", descending=True)
    for row in fixes.iter_rows(named=True):
        rows[row["fix_id"]].append(row)
    for row in store.table_rows("members", candidate_id=fixes["candidate_id"].to_list()) if rows else ():
        members[row["cycle"], row["candidate_id"]].append(row)
    return [_fix(own, members[own[0]["cycle"], own[0]["candidate_id"]]) for own in rows.values()]


def open_matters(store: Store) -> list[Matter]:
    """Without those that a fix or a withdrawal has settled since the last run."""
    withdrawn = {row["file_id"] for row in store.table_rows("withdrawals")}
    paths = {row["file_id"]: row["path"] for row in store.table_rows("files")}
    names = fixes_in_force(store.table("fixes")).select("kind", "cycle", "iteration", "file_id", "rater", "ratee")
    matched = {(*row[:3], paths.get(row[3]), *row[4:]) for row in names.iter_rows()}

    def is_settled(matter: Matter) -> bool:
        where = (matter.kind, matter.place.cycle, matter.place.iteration)
        return bool(matter.sheets) and all(
            (sheet.file_id in withdrawn and matter.first["severity"] == "set_aside")
            or (*where, paths.get(sheet.file_id), sheet.rater, sheet.ratee) in matched
            for sheet in matter.sheets
        )

    return [matter for matter in gather_matters(store.rows("problems")) if not is_settled(matter)]


def name_fix(store: Store, doubt: Matter, candidate: str) -> Fix:
    """Not yet recorded."""
    words, place = cycle_words(store)[doubt.place.cycle], doubt.place
    if doubt.is_repeated:
        raise InputError("Two of these sheets have the same names, so may mean two people. Write the ids in the file.")
    sheets = [{"file_id": sheet.file_id, "rater": sheet.rater, "ratee": sheet.ratee} for sheet in doubt.sheets]
    fix = _new_fix(store, place, doubt.kind, candidate, sheets)
    if not fix.squads or (place.unit and fix.squads[0].unit != place.unit):
        raise InputError(words("{name} is not in the squad that this sheet is from. Choose another.", name=fix.name))
    return fix


def dropout_fix(store: Store, place: Place, candidate: str, *, after: bool = False) -> Fix:
    """Not yet recorded. With `after`, they finished the iteration and keep its form."""
    start = Place(place.cycle, place.iteration + after)
    fix = _new_fix(store, start, "dropout", candidate, [{}])
    earlier = fixes_in_force(store.table("fixes", cycle=place.cycle, kind="dropout", candidate_id=candidate))
    if any(iteration <= start.iteration for iteration in earlier["iteration"]):
        raise InputError(f"{fix.name} is marked as a dropout already.")
    return fix


def record_fix(store: Store, fix: Fix, who: str | None = None, *, undone: bool = False) -> None:
    for squad in fix.squads:
        if is_closed(store, squad) and squad.iteration >= fix.first["iteration"]:
            words = cycle_words(store)[squad.cycle]
            where = words.place(squad.cycle, squad.iteration, squad.unit)
            raise InputError(words("This would change a closed squad: {where}. Reopen it first.", where=where))
    made = {"undone": undone, "made_by": who, "made_at": utc_now()}
    store.append("fixes", Fixes.of(row | made for row in fix.rows))
    store.workspace.mark_changed()


def _new_fix(store: Store, place: Place, kind: str, candidate: str, sheets: list[Row]) -> Fix:
    shared = {"fix_id": store.rows("counters")[0]["fix_id"] + 1, "kind": kind, "candidate_id": candidate}
    rows = [shared | {"cycle": place.cycle, "iteration": place.iteration} | sheet for sheet in sheets]
    return _fix(rows, store.table_rows("members", cycle=place.cycle, candidate_id=candidate))


def _fix(rows: list[Row], members: list[Row]) -> Fix:
    members, start = sorted(members, key=lambda row: row["iteration"]), rows[0]["iteration"]
    if rows[0]["kind"] == "dropout":
        return Fix(rows, [row for row in members if row["iteration"] >= start] or members[-1:])
    return Fix(rows, [row for row in members if row["iteration"] == start])
