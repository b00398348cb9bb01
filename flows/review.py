"""Brings staff's edits and signed forms into a run."""

from collections import defaultdict

import polars as pl

from ..schemas.context import Place, Setup
from ..schemas.drafts import Row
from ..schemas.review import Edits
from ..schemas.sheets import SQUAD_KEY
from ..schemas.table import Tables
from ..schemas.workspace import Workspace
from ..sql.review import current_basis
from ..sql.store import Store
from .signed_pdfs import ALTERED, signed_pdf
from .squads import Squad

SIGNED_COLUMNS = {
    "candidate_id": pl.String,
    "path": pl.String,
    "content": pl.String,
    "digest": pl.String,
    "pdf": pl.Binary,
}


class Review:
    """An iteration's edits and signatures, as they stood when the run came to it."""

    def __init__(self, store: Store, place: Place, setup: Setup) -> None:
        self.basis = current_basis(store, place, setup)
        self.edits = store.table("edits", **place.columns()).select(list(Edits.column_types())).sort("edit_id")
        self.signatures = store.rows("signatures_in_force", **place.columns())
        self.last_file: int = store.rows("counters")[0]["file_id"]
        self.drafted = store.table_rows("drafted", **place.columns())

    def edits_of(self, squad: Squad) -> pl.DataFrame:
        if self.edits.is_empty():
            return self.edits
        return self.edits.join(squad.tables["members"], on="candidate_id", how="semi", maintain_order="left")

    def has_only_new_edits(self, squad: Squad) -> bool:
        """Whether its drafts are out already from these very sheets, so that making them again shows nothing new."""
        return self.edits_of(squad).height > 0 and any(
            unit_of(row) == squad.place.unit and row["basis"] == self.basis for row in self.drafted
        )

    def withholding(self) -> Tables:
        """For training, which must not learn from what staff have held back."""
        edits = self.edits.filter(pl.col("kind").is_in(["hold", "wording"]))
        undoing = self.edits.filter(pl.col("target").is_in(edits["edit_id"].cast(pl.String).to_list()), kind="undo")
        return {"edits": pl.concat([edits, undoing])} if edits.height else {}

    def signed_by_squad(self, workspace: Workspace) -> dict[tuple[str, ...], Tables]:
        """For rendering. A signed form stays in the packet of the squad that it was signed in."""
        rows = defaultdict(list)
        for row in self.signatures:
            pdf = signed_pdf(workspace, row)
            rows[unit_of(row)].append(row | {"digest": row["sha256"], "pdf": pdf, "failure": None if pdf else ALTERED})
        return {
            unit: {"signed": pl.DataFrame(signed, schema=SIGNED_COLUMNS | {"failure": pl.String})}
            for unit, signed in rows.items()
        }

    def signed_elsewhere(self, squad: Squad) -> Tables:
        """Those who have joined the squad since their form was signed, and get no draft in it."""
        ids = [row["candidate_id"] for row in self.signatures if unit_of(row) != squad.place.unit]
        moved = squad.tables["members"].filter(pl.col("candidate_id").is_in(ids)) if ids else None
        return {"moved": moved.select("candidate_id")} if moved is not None and moved.height else {}


def unit_of(row: Row) -> tuple[str, ...]:
    return tuple(row[level] for level in SQUAD_KEY)
