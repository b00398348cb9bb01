"""One iteration's stored rows, settled into the sheets that count."""

import polars as pl

from ...schemas import sheets
from ...schemas.problems import problem_table
from ...schemas.rubric import Rubric
from ...schemas.settings import Settings
from ...schemas.sheets import SQUAD_KEY
from ...schemas.table import Table, Tables
from ..ingest.roster.membership import Roster
from ..ingest.roster.pairs import Pairs
from ..ingest.roster.people import People
from ..ingest.sheets.values import UNKNOWN
from .closures import moments
from .direction import hold_reversed, with_best_first
from .findings import leaver_notices, sheet_problems, shorter_files
from .fixes import with_matched_names
from .parts import IS_OWN, IS_RANK, USED, read_parts, read_slots
from .rankings import squad_sizes
from .settle import settle, settle_unplaced
from .versions import pass_over_cut_rows

UNPLACED = 0

_MODELS: dict[str, type[Table]] = {
    "members": sheets.Members,
    "rankings": sheets.Rankings,
    "marks": sheets.Marks,
    "remarks": sheets.Remarks,
    "scores": sheets.Scores,
    "own_marks": sheets.Marks,
    "loose_remarks": sheets.LooseRemarks,
    "participation": sheets.Participation,
    "problems": sheets.Problems,
    "row_counts": sheets.RowCounts,
}
_ORDER = [*SQUAD_KEY, "candidate_id", "rater_id"]
_IS_MARK = pl.col("part") == "assessment"
_SOURCE = pl.concat_str(
    "path",
    pl.when(pl.col("tab") != "").then(pl.format("tab {}", "tab")),
    pl.format("row {}", "row"),
    separator=", ",
    ignore_nulls=True,
)


def roster_at(record: Tables, iteration: int) -> pl.DataFrame:
    """The members in an iteration. Of the record, the sheets are not read."""
    return sheets.Members.check(moments(record, iteration)[0].roster.members())


def people_at(record: Tables, iteration: int) -> People:
    """A matcher of ids, e-mail addresses and names for the same members."""
    return People(moments(record, iteration)[0].roster.people.values())


def validate_iteration(record: Tables, cycle: str, iteration: int, settings: Settings) -> Tables:
    """`record` has all files and withdrawals, the cycle's roster and fixes, and the iteration's sheets and closures."""
    in_cycle = pl.col("cycle").is_null() | (pl.col("cycle") == cycle)
    record = record | {name: record[name].filter(in_cycle) for name in ("withdrawals", "closures", "fixes")}
    rubric = settings.rubric
    slots = read_slots(record["remark_rows"], rubric)
    parts = with_matched_names(read_parts(record, slots, rubric), record, iteration)
    if iteration == UNPLACED:
        # The newest roster tells whom a concern is about, but nobody is a member of no iteration.
        now, _ = moments(record, max(record["roster_rows"]["iteration"], default=1))
        roster, pairs = Roster({}, []), Pairs(People(now.roster.people.values()))
        parts = settle_unplaced(parts, now, pairs)
    else:
        now, closed = moments(record, iteration)
        roster, pairs = now.roster, Pairs(People(now.roster.people.values()), rubric.self_ratings)
        parts = settle(pass_over_cut_rows(parts, slots, now.files), now, closed, pairs)

    members = roster.members()
    parts = with_best_first(parts, rubric)
    counted = _counted(parts, members)
    scores = counted.filter(part="score").with_columns(score=pl.col("value").cast(pl.Float64)).sort(*_ORDER, "question")
    parts = hold_reversed(parts, _merits(counted, scores, rubric), members, rubric)
    # A self-rating's remarks, and what was said in confidence, are loose ones: screened for concerns, and no more.
    used, own = _counted(parts, members).filter(~IS_OWN), counted.filter(IS_OWN)
    in_confidence = [name for name, question in rubric.texts.items() if question.private]
    remarks = _remarks(used, slots.filter(~pl.col("trait").is_in(in_confidence)))
    problems = [
        *roster.problems,
        *sheet_problems(parts, slots, pairs, rubric),
        *leaver_notices(parts, pairs),
        *shorter_files(parts, now.files),
    ]
    tables = {
        "members": members,
        "rankings": used.filter(IS_RANK),
        "marks": used.filter(_IS_MARK).with_columns(mark="value"),
        "own_marks": own.filter(_IS_MARK).with_columns(mark="value"),
        "scores": scores,
        "remarks": remarks,
        "loose_remarks": _loose_remarks(parts, slots, remarks),
        "participation": _participation(used, members, rubric),
        "problems": problem_table(problems),
        "row_counts": _row_counts(parts),
    }
    return {name: model.check(tables[name]) for name, model in _MODELS.items()} | {
        "preferred_names": roster.preferred_names()
    }


def _counted(parts: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    return parts.filter(USED).join(members.select("candidate_id", *SQUAD_KEY), on="candidate_id").sort(_ORDER)


def _merits(counted: pl.DataFrame, scores: pl.DataFrame, rubric: Rubric) -> pl.DataFrame:
    """The mean of each sheet's mark and scores, each from 0, the worst, to 1."""
    of_mark = {mark: 1 - at / (len(rubric.marks) - 1) for at, mark in enumerate(rubric.marks)}
    pair = ["rater_id", "candidate_id"]
    found = [
        counted.filter(_IS_MARK).select(*pair, merit=pl.col("value").replace_strict(of_mark, return_dtype=pl.Float64))
    ]
    found += [
        scores.filter(question=name).select(*pair, merit=question.merit(pl.col("score")))
        for name, question in rubric.scales.items()
    ]
    return pl.concat(found).group_by(pair).agg(pl.col("merit").mean().round(9))


def _remarks(used: pl.DataFrame, slots: pl.DataFrame) -> pl.DataFrame:
    written = used.filter(pl.col("part") == "remarks").select("sheet", *_ORDER, source=_SOURCE).with_row_index("place")
    named = slots.select("sheet", "side", "slot", "trait", "text").filter(pl.col("trait") != UNKNOWN)
    return named.join(written, on="sheet", validate="m:1").sort("place", "side", "slot")


def _loose_remarks(parts: pl.DataFrame, slots: pl.DataFrame, remarks: pl.DataFrame) -> pl.DataFrame:
    """Every text that is not in use, once, so that a concern is seen whatever became of its sheet."""
    about = pl.coalesce("candidate_id", "ratee")
    newest_first = (
        parts.filter(pl.col("part") == "remarks")
        .sort(USED, "file_id", "tab", "row", descending=[True, True, False, False])
        # Most old versions repeat a newer one, and need not be looked into.
        .filter(pl.struct(about, "content").is_first_distinct() | pl.col("content").is_null())
        .select("sheet", "candidate_id", "ratee", "rater_id", source=_SOURCE)
        .with_row_index("place")
    )
    texts = slots.select("sheet", "side", "slot", "text").filter(pl.col("text") != "").join(newest_first, on="sheet")
    texts = texts.join(remarks, on=["sheet", "side", "slot"], how="anti")
    in_use = remarks.join(texts, on="text", how="semi")
    texts = texts.join(in_use, on=["candidate_id", "text"], how="anti")
    # A sheet whose ratee was mistyped and then corrected has its texts in use under the same rater.
    corrected = in_use.select("rater_id", "text", candidate_id=pl.lit(None, pl.String))
    texts = texts.join(corrected, on=corrected.columns, how="anti", nulls_equal=True)
    once = texts.sort("place").filter(pl.struct(about, "text").is_first_distinct())
    return once.with_columns(pl.col("ratee").replace("", None)).sort("candidate_id", "ratee", "text")


def _participation(used: pl.DataFrame, members: pl.DataFrame, rubric: Rubric) -> pl.DataFrame:
    # Where rankings come in a survey of their own, a rater who has sent only that still owes every sheet.
    only_ranked = IS_RANK.all().over("rater_id") & ~IS_RANK.all().over(SQUAD_KEY)
    given = (
        used.with_columns(only_ranked=only_ranked)
        .group_by("rater_id")
        .agg(sheets=pl.col("candidate_id").filter(~pl.col("only_ranked")).n_unique(), ranked=IS_RANK.any())
    )
    return (
        squad_sizes(members)
        .filter("active")
        .join(given, on="rater_id", how="left", validate="1:1")
        .with_columns(
            pl.col("sheets").fill_null(0),
            ranked=pl.when(rubric.asks("ranking")).then(pl.col("ranked").fill_null(False)),
        )
        .sort(*SQUAD_KEY, "rater_id")
    )


def _row_counts(parts: pl.DataFrame) -> pl.DataFrame:
    # States are in order, so a sheet's least is the best that became of any part. A blank row is no sheet.
    state = pl.col("state")
    by_sheet = parts.filter(state != "blank").group_by("sheet").agg(pl.col("file_id").first(), state.min())
    counts = by_sheet.group_by("file_id").agg(
        read=pl.len(),
        used=USED.sum(),
        set_aside=(state == "set_aside").sum(),
        superseded=state.is_in(["superseded", "withdrawn"]).sum(),
    )
    return counts.sort("file_id")
