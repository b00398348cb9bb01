"""The store as one link may see it. Every read of the page comes through here, so the link's limit is kept only here.

A row belongs to the unit that it was made in, not to the one that its candidate is in now.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from ...flows.blanks import next_iteration
from ...flows.inputs.squad_files import read_queue, read_squad_file, squad_of
from ...schemas.context import Place, Setup
from ...schemas.drafts import Row, unit_of
from ...schemas.sheets import SQUAD_KEY
from ...schemas.workspace import Workspace
from ...sql.review import iteration_of
from ...sql.store import Store
from ...tasks.assemble.forms import full_name
from ...tasks.review.edit_log import in_force
from ...tasks.review.squad_file import SquadFile
from .access import Link
from .mending import Mending

# What is left of a queue row's result when another unit made it.
NO_RESULT = dict.fromkeys(
    ("rank", "tied", "squad_size", "raters", "assessment", "factor", "self_view")
) | dict.fromkeys(
    (
        "below_standard",
        "below_by_peers",
        "free_rider",
        "thin",
        "divided",
        "delivered",
        "rebutted",
        "edited",
        "outdated",
        "to_sign",
    ),
    False,
)


class Overview(NamedTuple):
    has_files: bool
    talks: bool
    set_aside: int
    failures: list[Row]


class Records:
    def __init__(self, store: Store, workspace: Workspace, link: Link) -> None:
        self._store, self._workspace, self._link = store, workspace, link

    def squads(self) -> list[Row]:
        return self._own(self._store.rows("review_squads"))

    def queue(self, place: Place, setup: Setup) -> list[Row]:
        units = None if self._link.unit is None else {unit_of(row) for row in self.squads()}
        return [self._person(row) for row in read_queue(self._store, place, setup, units)]

    def concerns(self) -> list[Row]:
        return self._own_concerns(self._store.rows("review_concerns"))

    def mending(self) -> Mending:
        return Mending(self._store, self._link)

    def overview(self) -> Overview:
        """For the home page. Talks are counted only for a link with no unit."""
        whole = self._link.unit is None
        problems = [matter.first for matter in self.mending().matters]
        return Overview(
            has_files=self._store.rows("counters")[0]["file_id"] > 0,
            talks=whole and bool(self._store.rows("transcript_status")),
            set_aside=sum(row["severity"] == "set_aside" and not row["acknowledged"] for row in problems),
            failures=self._store.rows("failures"),
        )

    def next_iteration(self, cycle: str) -> int:
        return next_iteration(self._store, cycle)

    def lookups(self, **where: object) -> list[Row]:
        return self._own(self._store.table_rows("lookups", **where))

    def receipts(self, squad: SquadFile, candidate: str) -> list[Row]:
        """Oldest first."""
        versions = [row["version"] for row in squad.signatures.get(candidate, []) if "elsewhere" not in row]
        rows = self._store.table_rows("receipts", **iteration_of(squad.place), candidate_id=candidate)
        return sorted((row for row in rows if row["version"] in versions), key=lambda row: row["made_at"])

    def signed_in(self, squad: Place) -> list[Row]:
        """The signatures of the squad's packet, which has also those of people who have moved on."""
        rows = self._own(self._store.rows("signatures_in_force", **iteration_of(squad)))
        return [row for row in rows if unit_of(row) == squad.unit]

    def edited_since_signing(self, squad: Place) -> set[str]:
        signed_at = {row["candidate_id"]: row["made_at"] for row in self.signed_in(squad)}
        edits = self._store.table_rows("edits", **iteration_of(squad), candidate_id=list(signed_at))
        return {row["candidate_id"] for row in edits if row["made_at"] > signed_at[row["candidate_id"]]}

    def squad_with(self, place: Place, candidate: str, setup: Setup) -> SquadFile | None:
        squad = squad_of(self._store, place, candidate)
        return squad and self.squad(squad, setup)

    def squad(self, place: Place, setup: Setup) -> SquadFile | None:
        if not self._link.covers(place.unit):
            return None
        file = read_squad_file(self._store, self._workspace, place, setup)
        if self._link.unit is not None:
            self._take_out_other_units(file)
        return file

    def writers(self, about: Row, raters: list[str]) -> str:
        """Their names, going by their squads at the time. An unplaced sheet goes by its writer's latest squad."""
        rows = self._store.table_rows("members", cycle=about["cycle"], candidate_id=raters)
        rows.sort(key=lambda row: (row["iteration"] == about["iteration"], row["iteration"]))
        members = {row["candidate_id"]: row for row in rows}

        def named(rater: str) -> str:
            member = members.get(rater)
            if not self._link.covers(unit_of(member) if member else ()):
                return "Someone outside your unit"
            if member and member["last_name"] == rater:
                return "Someone who was purged"
            return f"{full_name(member)} ({rater})" if member else f"({rater})"

        return "; ".join(sorted(set(map(named, raters))))

    def concern_writer(self, concern: Row) -> str:
        where = {name: concern[name] for name in ("cycle", "iteration", "concern_id")}
        [row] = self._store.table_rows("concerns", **where)
        writer = self.writers(concern, [row["rater_id"]]) if row["rater_id"] else "Not known"
        # A file is often named after its writer or their squad.
        source = f"see {row['source']}" if self._link.unit is None else "a link with no unit shows the source"
        return f"{writer}; {source}"

    def _own(self, rows: Iterable[Row]) -> list[Row]:
        return [row for row in rows if self._link.covers(unit_of(row))]

    def _own_concerns(self, concerns: list[Row]) -> list[Row]:
        """Each under the first of its squads that this link covers."""
        places = ((row, self._own(row["shown_in"])) for row in concerns)
        return [
            row | ({level: own[0][level] for level in SQUAD_KEY} | {"shown_in": own} if own else {})
            for row, own in places
            if own or self._link.unit is None
        ]

    def _person(self, row: Row) -> Row:
        if row["result_unit"] is None or self._link.covers(tuple(row["result_unit"])):
            return row
        return row | NO_RESULT | {"has_form": bool(row["version"]), "result_unit": None}

    def _take_out_other_units(self, file: SquadFile) -> None:
        """What came along with a candidate who was transferred."""
        file.people = {id_: self._person(row) for id_, row in file.people.items()}
        file.concerns = self._own_concerns(file.concerns)
        signatures, edits = {}, dict(file.edits)
        for id_, versions in file.signatures.items():
            signatures[id_] = [row if self._own([row]) else _signed_elsewhere(row) for row in versions]
            if not self._own(versions[-1:]):
                edits.pop(id_, None)
            elif elsewhere := [row["made_at"] for row in versions if not self._own([row])]:
                # An amendment here took these edits over, so they still apply. Their history is the other unit's.
                edits[id_] = [row | {"elsewhere": row["made_at"] <= elsewhere[-1]} for row in edits.get(id_, [])]
        file.signatures, file.edits = signatures, edits
        file.action_items = {
            id_: [
                item
                for item in items
                if item["item_id"] in self._own_items or ("action", item["item_id"]) in in_force(edits.get(id_, []))
            ]
            for id_, items in file.action_items.items()
        }

    @cached_property
    def _own_items(self) -> set[str]:
        return {row["item_id"] for row in self._own(self._store.rows("action_item_units"))}


def _signed_elsewhere(signature: Row) -> Row:
    """Just enough to number the next version, and to warn of what comparing the two would disclose."""
    return {"elsewhere": True, "version": signature["version"], "sheets": signature["sheets"]}
