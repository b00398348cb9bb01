"""The stored rows as parts of sheets. A sheet's rank, mark and remarks are settled apart, as they may come apart.

A part's `content` is a hash of what it means, and null if it is blank. Its `state` is one of those below, and `fault`
is the code of the problem that set it aside.
"""

import polars as pl

from ...schemas.rubric import Rubric
from ...schemas.table import Tables
from ..ingest.sheets.values import UNKNOWN, RubricTerms, read_column, read_rank, says_nothing

PART = pl.Enum(["rank", "assessment", "remarks"])
STATE = pl.Enum(["used", "set_aside", "superseded", "withdrawn", "blank"])
USED = pl.col("state") == "used"
IS_RANK = pl.col("part") == "rank"

_SHEET = ["sheet", "file_id", "tab", "row", "rater", "ratee", "submitted_at", "finished"]


def set_state(parts: pl.DataFrame, where: pl.Expr, state: str, fault: str | pl.Expr | None = None) -> pl.DataFrame:
    code = fault if isinstance(fault, pl.Expr) else pl.lit(fault, pl.String)
    return parts.with_columns(
        state=pl.when(where).then(pl.lit(state, STATE)).otherwise("state"),
        fault=pl.when(where).then(code).otherwise("fault"),
    )


def set_aside(parts: pl.DataFrame, where: pl.Expr, fault: str | pl.Expr) -> pl.DataFrame:
    """Only what still counts is set aside, so that a part is reported for its first fault alone."""
    return set_state(parts, USED & where, "set_aside", fault)


def combined(*columns: str) -> pl.Expr:
    """One number for several columns: far quicker to group and join by, and small enough to be summed."""
    return pl.struct(*columns).hash() // 32


def read_slots(remark_rows: pl.DataFrame, rubric: Rubric) -> pl.DataFrame:
    """The remark rows with each trait understood. `meaning` is null in a slot that says nothing."""
    slots = _numbered(remark_rows).with_columns(
        pl.col("text").fill_null("").str.strip_chars(),
        typed="trait",
        trait=read_column(remark_rows["trait"], RubricTerms.of_traits(rubric).read),
    )
    bare = slots.filter(pl.col("trait").is_null())["text"].unique()
    nothing = pl.col("trait").is_null() & pl.col("text").is_in([text for text in bare if says_nothing(text)])
    return slots.with_columns(meaning=pl.when(~nothing).then(combined("side", "slot", "trait", "text")))


def read_parts(record: Tables, slots: pl.DataFrame, rubric: Rubric) -> pl.DataFrame:
    ranks, marks = record["ranking_rows"], record["mark_rows"]
    ranks = _numbered(ranks).select(*_SHEET, "whole", typed="rank", value=read_column(ranks["rank"], read_rank))
    marks = _numbered(marks).select(
        *_SHEET, typed="mark", value=read_column(marks["mark"], RubricTerms.of_marks(rubric).read)
    )
    content = pl.when(pl.col("value").is_not_null()).then(combined("value"))
    remarks = slots.group_by("sheet").agg(
        pl.col(_SHEET[1:]).first(),
        content=pl.col("meaning").sum(),
        has_trait=(pl.col("trait") != UNKNOWN).any(),
    )
    parts = pl.concat(
        [
            ranks.with_columns(part=pl.lit("rank", PART), content=content),
            marks.with_columns(part=pl.lit("assessment", PART), content=content),
            remarks.with_columns(pl.col("content").replace(0, None), part=pl.lit("remarks", PART)),
        ],
        how="diagonal",
    )
    filled = pl.col("content").is_not_null()
    # A blank cell is a statement only if its sheet says something else and its column is in use in the file.
    speaks = filled | (filled.any().over("sheet") & filled.any().over("file_id", "tab", "part"))
    return parts.join(record["files"].select("file_id", "batch", "path"), on="file_id").with_columns(
        pl.col("rater", "ratee").fill_null("").str.strip_chars(),
        pl.col("whole").fill_null(False),
        sheet_content=pl.when(filled).then(combined("part", "content")).sum().over("sheet"),
        state=pl.when(speaks).then(pl.lit("used", STATE)).otherwise(pl.lit("blank", STATE)),
        fault=pl.lit(None, pl.String),
    )


def _numbered(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.with_columns(sheet=combined("file_id", "tab", "row", "entry"))
