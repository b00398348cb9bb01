"""Brings staff's edits and signed forms into a run."""

import polars as pl

from ...schemas.context import Place, Setup
from ...schemas.drafts import unit_of
from ...schemas.review import Edits
from ...schemas.sheets import SQUAD_KEY
from ...schemas.stage_tables import Signed
from ...schemas.workspace import Workspace
from ...sql.review import current_basis
from ...sql.store import Store
from .signed_pdfs import ALTERED, signed_pdf
from .squads import Squad

SIGNED_COLUMNS = {
    "candidate_id": pl.String,
    "path": pl.String,
    "content": pl.String,
    "digest": pl.String,
    "pdf": pl.Binary,
    "failure": pl.String,
}


class StaffChanges:
    """An iteration's edits and signatures, as they stood when the run came to it."""

    def __init__(self, store: Store, place: Place, setup: Setup) -> None:
        self.basis = current_basis(store, place, setup)
        self.edits = store.table("edits", **place.columns()).select(list(Edits.column_types())).sort("edit_id")
        self.signatures = store.rows("signatures_in_force", **place.columns())
        self.last_file: int = store.rows("counters")[0]["file_id"]
        self.drafted = {unit_of(row): row for row in store.table_rows("drafted", **place.columns())}

    def edits_of(self, squad: Squad) -> pl.DataFrame:
        if self.edits.is_empty():
            return self.edits
        return self.edits.join(squad.sheets.members, on="candidate_id", how="semi", maintain_order="left")

    def has_only_new_edits(self, squad: Squad) -> bool:
        """Whether its drafts are out already from these very sheets, so that making them again shows nothing new."""
        return self.edits_of(squad).height > 0 and self.drafted.get(squad.place.unit, {}).get("basis") == self.basis

    def withholding(self) -> pl.DataFrame:
        """For training, which must not learn from what staff have held back."""
        edits = self.edits.filter(pl.col("kind").is_in(["hold", "wording"]))
        undoing = self.edits.filter(pl.col("target").is_in(edits["edit_id"].cast(pl.String).to_list()), kind="undo")
        return pl.concat([edits, undoing])

    def signed_units(self) -> set[tuple[str, ...]]:
        return set(map(unit_of, self.signatures))

    def signed_in(self, workspace: Workspace, squad: Place, members: pl.DataFrame) -> Signed:
        """A signed form stays in the packet of the squad that it was signed in, and gets no draft in another."""
        here, elsewhere = [], []
        for row in self.signatures:
            if unit_of(row) == squad.unit:
                pdf = signed_pdf(workspace, row)
                here.append(row | {"digest": row["sha256"], "pdf": pdf, "failure": None if pdf else ALTERED})
            else:
                elsewhere.append(row["candidate_id"])
        unit = dict(zip(SQUAD_KEY, squad.unit, strict=True))
        moved = members.filter(pl.col("candidate_id").is_in(elsewhere), **unit) if elsewhere else members.clear()
        return Signed(pl.DataFrame(here, SIGNED_COLUMNS), moved.select("candidate_id").sort("candidate_id"))
