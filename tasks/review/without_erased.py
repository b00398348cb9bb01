"""Leaves purged people out of arriving files, as the purge took them out of the stored ones."""

import polars as pl

from ...schemas.problems import problem
from ...schemas.record import ROW_TABLES, SHEET_TABLES
from ...schemas.table import Tables
from ...schemas.transcripts import SHARED_KINDS
from ..ingest.placing.arrivals import FileToPlace, History, with_problem
from ..ingest.placing.cycles import rosters_with_arriving
from ..ingest.roster.pairs import Pairs
from ..ingest.roster.people import People
from .erased_people import ErasedPerson
from .mentions import mention_of, remarks_without, stand_in


class WithoutErased:
    def __init__(self, erased_people: pl.DataFrame) -> None:
        self.people = [ErasedPerson(row) for row in erased_people.iter_rows(named=True)]

    def from_evaluations(self, files: list[FileToPlace], history: History) -> None:
        _leave_out_of_evaluations(files, history, [person for person in self.people if person.cycle])

    def from_transcripts(self, tables: Tables, path: str) -> Tables:
        return _leave_out_of_transcripts(tables, path, self.people) if self.people else tables


def _leave_out_of_evaluations(files: list[FileToPlace], history: History, erased: list[ErasedPerson]) -> None:
    """Call it once the rows have their cycles."""
    before = [dict(file.tables) for file in files]
    for person in erased:
        for file in files:
            rows = file.tables["roster_rows"]
            theirs = [row["cycle"] == person.cycle and person.is_listed_in(row) for row in rows.iter_rows(named=True)]
            file.tables["roster_rows"] = rows.filter(~pl.Series(theirs, dtype=pl.Boolean))
    rosters = rosters_with_arriving(files, history) if erased else {}
    for person in erased:
        pairs = Pairs(People(rosters[person.cycle or ""].values()))
        for file in files:
            if person.cycle in file.stated("cycle", SHEET_TABLES):
                file.tables |= _sheets_without(person, file.tables, pairs)
    for file, tables in zip(files, before, strict=True):
        if not all(file.tables[name].equals(tables[name]) for name in ROW_TABLES):
            file.tables = _told_and_not_copied(file.tables, file.path)


def _sheets_without(person: ErasedPerson, tables: Tables, pairs: Pairs) -> Tables:
    typed = pl.concat(tables[name].filter(cycle=person.cycle).select("rater", "ratee") for name in SHEET_TABLES)
    identified = pairs.identify(typed.fill_null(""))
    meant = [name for name in {*identified["rater"], *identified["ratee"]} if person.is_meant_by(name)]
    # A name that a namesake shares is theirs wherever it makes a sound sheet.
    unsound, named = (
        pl.col("people_fault").is_in(["outside_squad", "self_rating"]),
        list(filter(person.is_named_in, meant)),
    )
    theirs = identified.filter(
        pl.any_horizontal(
            (pl.col(typed).is_in(meant) & pl.col(found).is_null()) | (pl.col(typed).is_in(named) & unsound)
            for typed, found in (("rater", "rater_id"), ("ratee", "candidate_id"))
        )
    )
    theirs = theirs.select(pl.col("rater", "ratee").replace("", None), cycle=pl.lit(person.cycle))
    kept = {
        name: tables[name].join(theirs, on=theirs.columns, how="anti", nulls_equal=True, maintain_order="left")
        for name in SHEET_TABLES
    }
    texts = kept["remark_rows"].filter(cycle=person.cycle)["text"].drop_nulls().unique().to_list()
    if reworded := remarks_without(person.names_in(texts), texts):
        text = pl.when(pl.col("cycle") == person.cycle).then(pl.col("text").replace(reworded)).otherwise("text")
        kept["remark_rows"] = kept["remark_rows"].with_columns(text=text)
    return kept


def _leave_out_of_transcripts(tables: Tables, path: str, erased: list[ErasedPerson]) -> Tables:
    """Only of the talks that they were erased from: in any other, their name may well be someone else's."""
    turns = tables["turn_rows"]
    for person in erased:
        for name in filter(person.was_erased_from, turns["transcript_id"].unique()):
            here = pl.col("transcript_id") == name
            turns = pl.concat([turns.remove(here), _talk_without(person, name, turns.filter(here))])
    untouched = turns.sort("tab", "row", "turn").equals(tables["turn_rows"].sort("tab", "row", "turn"))
    return tables if untouched else _told_and_not_copied(tables | {"turn_rows": turns}, path)


def _talk_without(person: ErasedPerson, transcript_id: str, turns: pl.DataFrame) -> pl.DataFrame:
    labels = [label for label in turns["speaker"].drop_nulls().unique() if person.is_meant_by(label)]
    shared = turns["kind"].is_in(SHARED_KINDS).any() and turns["kind"].is_in(SHARED_KINDS).all()
    if (labels and not shared) or person.names_in([transcript_id]):
        return turns.clear()
    turns = turns.remove(pl.col("speaker").is_in(labels))
    if names := person.names_in(turns["text"]):
        mention = mention_of(names)
        turns = turns.with_columns(pl.Series("text", [mention.sub(stand_in, text) for text in turns["text"]]))
    return turns


def _told_and_not_copied(tables: Tables, path: str) -> Tables:
    notice = problem(
        "purged_person",
        "This file has someone who was purged. What is by them or about them is left out, and no copy of it is kept.",
        "Erase them from the file's source too. If they have come back, list them under a new id or in a new cycle.",
        "notice",
        file=path,
    )
    undetailed = tables["problems"].with_columns(detail=pl.lit(None, pl.String))
    return with_problem(tables | {"problems": undetailed, "copy": pl.DataFrame(schema={"data": pl.Binary})}, notice)
