"""What there is to mend, as one link may see and change it. Each fix finds its target here."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PureWindowsPath

from ...flows.fixes import Fix, open_matters, standing_fixes
from ...schemas.context import Place
from ...schemas.drafts import Row, unit_of
from ...schemas.record import ERASED
from ...schemas.workspace import digest
from ...sql.decisions import is_closed
from ...sql.review import iteration_of
from ...sql.store import Store
from ...tasks.assemble.forms import full_name
from ...tasks.review.set_aside import Matter
from .access import Link
from .paging import unit_order


def key_of(squad: Place) -> str:
    return digest(squad)[:16]


@dataclass
class SquadToMend:
    place: Place
    closure: Row | None  # The latest closing or reopening.
    people: list[Row] = field(default_factory=list)  # Each with what they `owe`, if anything.

    @property
    def key(self) -> str:
        return key_of(self.place)

    @property
    def closed(self) -> bool:
        return bool(self.closure and self.closure["closed"])

    @property
    def owing(self) -> list[Row]:
        """Likely dropouts first, then those who have sent least."""
        owing = (person for person in self.people if person["owes"])
        return sorted(owing, key=lambda person: (not person["unrated"], person["owes"]["sheets"]))

    @property
    def signed(self) -> int:
        return sum(person["signed"] for person in self.people)


class Mending:
    def __init__(self, store: Store, link: Link) -> None:
        self.store, self._link = store, link
        self._squads: dict[Place, dict[Place, SquadToMend]] = {}

    @cached_property
    def matters(self) -> list[Matter]:
        return [matter for matter in open_matters(self.store) if self._link.covers(matter.place.unit)]

    @cached_property
    def fixes(self) -> list[Fix]:
        return [fix for fix in self._all_fixes if self.covers(fix)]

    @cached_property
    def _all_fixes(self) -> list[Fix]:
        return standing_fixes(self.store)

    @cached_property
    def places(self) -> list[Place]:
        """Each squad in each iteration, oldest first."""
        every = (Place(row["cycle"], row["iteration"], unit_of(row)) for row in self.store.rows("review_squads"))
        return [place for place in every if self._link.covers(place.unit)]

    @property
    def iterations(self) -> list[Place]:
        return list(dict.fromkeys(Place(place.cycle, place.iteration) for place in self.places))

    def has_sheets(self, iteration: Place) -> bool:
        return bool(self.store.table_rows("row_counts", **iteration_of(iteration)))

    def covers(self, fix: Fix) -> bool:
        units = [squad.unit for squad in fix.squads] or [()]
        return all(map(self._link.covers, units))

    def may_acknowledge(self, matter: Matter) -> bool:
        return self._link.unit is None or all(self._link.covers(sheet.unit) for sheet in matter.other_sheets)

    def late_notice(self, squad: Place) -> Row | None:
        """The sheets that wait for a closed squad, and who sent them."""
        for matter in self.matters if is_closed(self.store, squad) else ():
            if matter.kind == "late" and matter.place == squad and not matter.first["acknowledged"]:
                return {"sheets": len(matter.sheets), "raters": self.late_raters(matter)}
        return None

    def squad(self, place: Place) -> SquadToMend | None:
        return self.squads(Place(place.cycle, place.iteration)).get(place) if place.unit else None

    def squads(self, iteration: Place) -> dict[Place, SquadToMend]:
        """A closing or a dropout shows at once, before the run that applies it."""
        if iteration not in self._squads:
            self._squads[iteration] = self._read_squads(iteration)
        return self._squads[iteration]

    def _read_squads(self, iteration: Place) -> dict[Place, SquadToMend]:
        here = iteration_of(iteration)
        closures = sorted(self.store.table_rows("closures", **here), key=lambda row: row["closure_id"])
        latest = {unit_of(row): row for row in closures}
        units = sorted(map(unit_of, self.store.table_rows("squads", **here)), key=unit_order)
        squads = {
            unit: SquadToMend(Place(iteration.cycle, iteration.iteration, unit), latest.get(unit))
            for unit in filter(self._link.covers, units)
        }
        missing, formless = (
            {row["candidate_id"]: row for row in self.store.rows(query) if here.items() <= row.items()}
            for query in ("missing_raters", "formless_candidates")
        )
        dropouts = (fix.first for fix in self._all_fixes if fix.first["kind"] == "dropout")
        left = {
            row["candidate_id"]
            for row in dropouts
            if row["cycle"] == iteration.cycle and row["iteration"] <= iteration.iteration
        }
        for person in self.store.rows("mend_members", **here):
            if unit_of(person) in squads and (who := person["candidate_id"]) not in left:
                squads[unit_of(person)].people.append(person | {"owes": missing.get(who), "formless": who in formless})
        return {squad.place: squad for squad in squads.values()}

    def choices(self, doubt: Matter) -> list[Row]:
        """Whom a name may mean, with those who have left. Empty if its squad is not known."""
        if not doubt.place.unit:
            return []
        rows = self.store.table_rows("members", **doubt.place.columns())
        return [row | {"is_done": self._is_done(doubt, row)} for row in sorted(rows, key=full_name)]

    def suggested(self, doubt: Matter) -> Row | None:
        where = doubt.place.columns() | {"candidate_id": doubt.suggested}
        rows = self.store.table_rows("members", **where) if doubt.suggested else []
        return next((row | {"is_done": self._is_done(doubt, row)} for row in rows), None)

    def _is_done(self, doubt: Matter, member: Row) -> bool:
        """Whether a rater's name would be given to someone who owes nothing, and so might replace their own sheets."""
        place = doubt.place
        squad = self.squad(Place(place.cycle, place.iteration, unit_of(member))) if doubt.kind == "rater" else None
        people = squad.people if squad else []
        return any(row["candidate_id"] == member["candidate_id"] and not row["owes"] for row in people)

    def late_raters(self, late: Matter) -> list[str]:
        raters = list({sheet.rater_id for sheet in late.sheets})
        return sorted(map(full_name, self.store.table_rows("members", **late.place.columns(), candidate_id=raters)))

    def file_names(self, matter: Matter) -> list[str]:
        """A file is often named after its writer, so a limited link gets the name only if the writer is its own."""
        is_own = self._link.unit is None or all(sheet.rater_id for sheet in matter.sheets)
        return [PureWindowsPath(path).name for path in matter.files] if is_own else []

    @cached_property
    def files(self) -> list[Row]:
        """Each path, the newest first. A file may hold any unit's sheets, so a limited link gets none."""
        if self._link.unit is not None:
            return []
        withdrawals = {row["file_id"]: row for row in self.store.table_rows("withdrawals")}
        versions = defaultdict(list)
        for file in sorted(self.store.table_rows("files"), key=lambda file: -file["file_id"]):
            if not file["path"].startswith(ERASED):
                versions[file["path"]].append(file)
        found = []
        for path, own in versions.items():
            standing = [file["file_id"] for file in own if file["file_id"] not in withdrawals]
            name = PureWindowsPath(path).name
            about = {"path": path, "name": name, "folder": path.removesuffix(name), "taken_at": own[0]["taken_at"]}
            # The key changes with each withdrawal, so a second click takes no second version.
            about |= {"key": digest(path, standing)[:16], "versions": len(standing)}
            found.append(about | {"withdrawal": None if standing else withdrawals[own[0]["file_id"]]})
        return found

    def file_of(self, matter: Matter) -> Row | None:
        """To withdraw beside a matter: only if the fault is the whole file's, or none of its sheets counts."""
        if matter.first["row"] is not None:
            counts = self.store.table_rows("row_counts", file_id=list({sheet.file_id for sheet in matter.sheets}))
            if not counts or any(row["used"] for row in counts):
                return None
        return next((file for file in self.files if [file["path"]] == matter.files and file["versions"]), None)
