"""Cuts a validated iteration into the tables that each squad's tasks get."""

from dataclasses import dataclass

import polars as pl

from ...schemas.context import Place
from ...schemas.rubric import MIN_RATERS
from ...schemas.sheets import SQUAD_KEY
from ...schemas.stage_tables import Sheets, SquadTexts, Validated

SHEET_KEY = ["candidate_id", "rater_id"]
REMARK_KEY = [*SHEET_KEY, "side", "slot"]


@dataclass(frozen=True)
class Squad:
    place: Place
    sheets: Sheets
    company_names: pl.DataFrame
    candidates: int
    submitted: int
    closed: bool

    @property
    def has_sheets(self) -> bool:
        return any(part.height for part in self.sheets[1:])

    @property
    def texts(self) -> SquadTexts:
        return SquadTexts(self.sheets.members, self.sheets.remarks, self.company_names)

    @property
    def member_ids(self) -> list[str]:
        return self.sheets.members["candidate_id"].to_list()

    @property
    def is_ready(self) -> bool:
        return self.closed or self.submitted == self.candidates


def split_squads(valid: Validated, closures: pl.DataFrame, place: Place) -> list[Squad]:
    """Rows are sorted and lose their source, so that a squad's cache keys change only with what its sheets say."""
    members = valid.members.sort("candidate_id")
    parts = {
        "members": members,
        "rankings": valid.rankings.sort(SHEET_KEY),
        "marks": valid.marks.sort(SHEET_KEY),
        "remarks": valid.remarks.with_columns(source=pl.lit("")).sort(REMARK_KEY),
        "scores": valid.scores.sort(*SHEET_KEY, "question"),
        "own_marks": valid.own_marks.sort(SHEET_KEY),
    }
    by_squad = {name: frame.partition_by(SQUAD_KEY, as_dict=True) for name, frame in parts.items()}
    names = members.select("company", name=pl.concat_str("first_name", "last_name", separator=" ").str.strip_chars())
    company_names = (
        pl.concat([names, valid.preferred_names]).unique().sort("name").partition_by("company", as_dict=True)
    )
    done = (pl.col("sheets") >= pl.col("expected")) & (
        pl.col("ranked").fill_null(True) | (pl.col("expected") < MIN_RATERS)
    )
    submitted = {row[:3]: row[3] for row in valid.participation.group_by(SQUAD_KEY).agg(done.sum()).iter_rows()}
    closed = {row[:3]: row[3] for row in closures.sort("closure_id").select(*SQUAD_KEY, "closed").iter_rows()}
    return [
        Squad(
            Place(place.cycle, place.iteration, unit),
            Sheets(**{name: by_squad[name].get(unit, frame.clear()) for name, frame in parts.items()}),
            company_names[unit[:1]],
            candidates=int(people["active"].sum()),
            submitted=submitted.get(unit, 0),
            closed=closed.get(unit, False),
        )
        for unit, people in sorted(by_squad["members"].items(), key=lambda item: item[0])
    ]
