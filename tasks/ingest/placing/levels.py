"""Keeps apart squads of one name, where rosters leave out the larger units that tell them apart."""

import polars as pl

from ....schemas.rubric import MIN_RATERS
from ....schemas.sheets import SQUAD_KEY
from ...text.folding import id_key
from ..roster.membership import squad_key
from .arrivals import FileToPlace, History


def refuse_merging_rosters(files: list[FileToPlace], history: History, cycle: str) -> None:
    """Refuses a roster with fewer levels than its cycle has, or with a whole new squad under a name that is taken."""
    people = history.roster(cycle).people
    listed, taken = set(people), {squad_key(person.unit) for person in people.values()}
    for file in files:
        rows = file.tables["roster_rows"].filter(cycle=cycle, company="").drop_nulls(["candidate_id", *SQUAD_KEY])
        cause = None
        if rows.height and any(unit[0] or (unit[1] and "" in rows["platoon"]) for unit in taken):
            cause = f"The roster has fewer levels of unit than cycle {cycle} has."
        squads = rows.group_by("tab", *SQUAD_KEY, maintain_order=True).agg(pl.col("candidate_id"))
        for (_,), of_tab in squads.group_by("tab", maintain_order=True):
            members = [(squad_key(tuple(unit)), set(map(id_key, ids))) for _, *unit, ids in of_tab.iter_rows()]
            if any(unit in taken and len(ids) >= MIN_RATERS and not ids & listed for unit, ids in members):
                cause = cause or "Two rosters or tabs give the same name to teams of quite different people."
            taken |= {unit for unit, _ in members}
            listed = listed.union(*(ids for _, ids in members))
        if cause:
            remedy = "Give every roster a column for each larger unit, such as Section or Platoon, and run again."
            file.refuse_roster("roster_levels", f"{cause} It is set aside, so that no teams are merged.", remedy)
