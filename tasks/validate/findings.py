"""The problems of an iteration's sheets, from what became of their parts."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import polars as pl

from ...schemas.problems import FaultySheet, Problem, as_one, listed, problem
from ...schemas.rubric import FIRST_TEXT_SLOT, Rubric
from ...schemas.units import unit_name
from ...schemas.wording import counted
from ..ingest.roster.pairs import Pairs
from ..ingest.roster.people import Person
from ..ingest.sheets.values import MAY_SAY_NOTHING, UNKNOWN, RubricTerms
from .parts import USED
from .wording import WORDING

_COLUMNS = ["fault", "file_id", "path", "tab", "row", "rater", "ratee", "rater_id", "candidate_id", "column", "typed"]
# Other faults are the whole sheet's, and are reported once for all its parts.
_OF_A_PART = ["conflicting_sheets", "unknown_mark", "unknown_score", "impossible_rank", "repeated_rank", "part_erased"]
_OF_A_FILE = ["no_roster", "unplaced", "not_asked", "reversed_ranks"]
# A fault on more rows than this, and on most of a file, is the file's.
_WIDESPREAD = 40


def sheet_problems(parts: pl.DataFrame, slots: pl.DataFrame, pairs: Pairs, rubric: Rubric) -> Iterator[Problem]:
    faults = _faults(parts, slots).sort(_COLUMNS)
    if faults.is_empty():
        return
    for who in sorted(who for who in pairs.people.by_id if len(pairs.squad_of(who)) == 1):
        theirs = (pl.col("fault") == "outside_squad") & pl.any_horizontal(pl.col("rater_id", "candidate_id") == who)
        if not faults.filter(theirs).is_empty():
            yield _squad_of_one(pairs.people.by_id[who])
            faults = faults.remove(theirs)
    rows_of = dict(parts.group_by("file_id").agg(pl.struct("tab", "row").n_unique()).iter_rows())
    describer = _Describer(pairs, rubric)
    for (fault, file_id, _), group in faults.group_by("fault", "file_id", "tab", maintain_order=True):
        rows = group["row"].unique().sort().to_list()
        first = group.row(0, named=True)
        if fault in _OF_A_FILE:
            yield _worded(first) | {"tab": None, "row": None}
        elif len(rows) > _WIDESPREAD and 2 * len(rows) > rows_of[file_id] and not fault.startswith("ambiguous"):
            cells = {"unknown_rater": "rater", "unknown_ratee": "ratee"}.get(fault, "typed")
            whole = as_one(_worded(first), rows, [f'"{cell}"' for cell in group[cells].drop_nulls().unique().sort()])
            yield whole | {"sheets": list(map(describer.sheet, group.iter_rows(named=True)))}
        else:
            yield from map(describer.describe, group.iter_rows(named=True))


def _squad_of_one(person: Person) -> Problem:
    """The fault is one roster row's, however many sheets it sets aside."""
    return problem(
        "outside_squad",
        f"The roster has {person.label} alone in squad {unit_name(person.unit)}, so the sheets by and about them are "
        "outside the squad, and are set aside.",
        "Correct the unit in their roster row and run again.",
    )


def leaver_notices(parts: pl.DataFrame, pairs: Pairs) -> Iterator[Problem]:
    about = parts.filter(pl.col("fault") == "about_leaver")
    for who in pairs.people.by_id.keys() & set(about["candidate_id"].unique()):
        yield problem(
            "about_leaver",
            f"{pairs.people.by_id[who].label} has left, so the sheets about them are left out. Their own still count.",
            "If they finished this iteration, give their roster row the next one in an iteration column.",
            severity="notice",
        )


def shorter_files(parts: pl.DataFrame, files: pl.DataFrame) -> Iterator[Problem]:
    """A notice for each file whose newest version lacks sheets that an earlier one gave."""
    newest = files.group_by("path").agg(newest=pl.col("file_id").max())
    kept = parts.filter(pl.col("state").is_in(["used", "set_aside"])).join(newest, on="path")
    kept = kept.filter(pl.col("file_id") < pl.col("newest"))
    if kept.is_empty():
        return
    repeated = parts.filter(pl.col("state") != "blank").select("rater_id", "candidate_id", "part", newest="file_id")
    kept = kept.join(repeated, on=repeated.columns, how="anti").drop_nulls(["rater_id", "candidate_id"])
    for path, sheets in kept.filter(USED).group_by("path").agg(pl.col("sheet").n_unique()).iter_rows():
        yield problem(
            "shorter_file",
            f"This file is shorter than before, and may be cut off: it lacks {counted(sheets, 'sheet')} of this "
            "iteration, in whole or in part. A shorter file deletes nothing, so the earlier sheets still count.",
            "If it was cut off, bring it again in full. To remove a sheet, run `peerbrief withdraw`.",
            severity="notice",
            file=path,
        )


def _faults(parts: pl.DataFrame, slots: pl.DataFrame) -> pl.DataFrame:
    of_part = pl.col("fault").is_in(_OF_A_PART)
    in_parts = (
        parts.with_columns(fault=pl.coalesce("fault", pl.when(pl.col("people_fault").is_null()).then("note")))
        .filter(pl.col("fault").is_in(list(WORDING)))
        .with_columns(
            column=pl.when(of_part).then(pl.coalesce("question", pl.col("part").cast(pl.String))),
            typed=pl.when(of_part).then("typed"),
        )
    )
    read = parts.filter(pl.col("part") == "remarks", USED | (pl.col("fault") == "no_usable_trait"))
    in_slots = (
        slots.filter(pl.col("meaning").is_not_null() & pl.col("trait").fill_null(UNKNOWN).eq(UNKNOWN))
        .select(
            "sheet",
            "typed",
            fault=pl.when(pl.col("slot") >= FIRST_TEXT_SLOT)
            .then(pl.lit("not_asked"))
            .when(pl.col("trait").is_not_null())
            .then(pl.lit("unknown_trait"))
            .when(pl.col("text").str.contains(MAY_SAY_NOTHING))
            .then(pl.lit("filler_remark"))
            .otherwise(pl.lit("missing_trait")),
            column=pl.format("{}_trait_{}", "side", "slot"),
        )
        .join(read.drop("typed", "fault"), on="sheet")
    )
    return pl.concat([in_parts.select(_COLUMNS), in_slots.select(_COLUMNS)]).unique()


def _worded(fault: dict[str, Any]) -> Problem:
    wording = WORDING[fault["fault"]]
    place = {"file": fault["path"], "tab": fault["tab"], "row": fault["row"]}
    return wording._asdict() | place | {"column": wording.column or fault["column"]}


class _Describer:
    """Adds the people, the cell and a suggestion to a problem."""

    def __init__(self, pairs: Pairs, rubric: Rubric) -> None:
        self.pairs = pairs
        self.nearest = cache(self._nearest)
        self.suggest_word = {
            "unknown_trait": cache(RubricTerms.of_traits(rubric).suggest),
            "unknown_mark": cache(RubricTerms.of_marks(rubric).suggest),
        }

    def describe(self, fault: dict[str, Any]) -> Problem:
        found, code, typed = _worded(fault), fault["fault"], fault["typed"]
        detail = f'Rater "{fault["rater"]}"' + ("" if code == "thin_ranking" else f', about "{fault["ratee"]}"')
        detail += f': "{typed}".' if typed else "."
        if code in self.suggest_word and (word := self.suggest_word[code](typed)):
            detail += f' Did you mean "{word}"?'
        elif code == "unknown_rater":
            detail += self.suggest_person(fault["rater"], None)
        elif code == "unknown_ratee":
            suggestion = self.suggest_person(fault["ratee"], fault["rater_id"])
            found["remedy"] += suggestion
            detail += suggestion
        elif code.startswith("ambiguous"):
            raters, ratees = self.pairs.match(fault["rater"], fault["ratee"])
            found["cause"] += f" It fits {listed(raters if code == 'ambiguous_rater' else ratees)}."
        return found | {"detail": detail, "sheets": [self.sheet(fault)]}

    def sheet(self, fault: dict[str, Any]) -> FaultySheet:
        people, near = self.pairs.people.by_id, None
        if fault["fault"] == "unknown_rater":
            near = self.nearest(fault["rater"], fault["candidate_id"])
        elif fault["fault"] == "unknown_ratee":
            near = self.nearest(fault["ratee"], fault["rater_id"])
        known = people.get(fault["rater_id"]) or people.get(fault["candidate_id"])
        cells = (fault[name] for name in ("file_id", "row", "rater", "ratee", "rater_id"))
        return FaultySheet(*cells, unit=known.unit if known else (), suggested=near.candidate_id if near else None)

    def suggest_person(self, typed: str, rater_id: str | None) -> str:
        person = self.nearest(typed, rater_id)
        return f" Did you mean {person.label}?" if person else ""

    def _nearest(self, typed: str, other: str | None) -> Person | None:
        """Among the squadmates of the sheet's other person, if that one is known."""
        known = other in self.pairs.people.by_id
        person = self.pairs.people.suggest(typed, self.pairs.squad_of(other) - {other} if other and known else ())
        return person if person and person.candidate_id != other else None
