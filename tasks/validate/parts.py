"""The stored rows as parts of sheets. A sheet's rank, mark, remarks and each score are settled apart.

A part's `content` is a hash of what it means, and null if it is blank. Its `state` is one of those below, and `fault`
is the code of the problem that set it aside.
"""

import polars as pl

from ...schemas.questions import EITHER
from ...schemas.rubric import FIRST_TEXT_SLOT, Rubric
from ...schemas.table import Tables
from ..ingest.sheets.scores import read_score
from ..ingest.sheets.values import UNKNOWN, RubricTerms, read_column, read_rank, says_nothing

PART = pl.Enum(["rank", "assessment", "remarks", "score"])
STATE = pl.Enum(["used", "set_aside", "superseded", "withdrawn", "blank"])
USED = pl.col("state") == "used"
IS_RANK = pl.col("part") == "rank"
IS_OWN = pl.col("rater_id") == pl.col("candidate_id")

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
    sides = {name: question.side or EITHER for name, question in rubric.texts.items()}
    is_free, typed = pl.col("slot") >= FIRST_TEXT_SLOT, pl.col("trait")
    trait = read_column(remark_rows["trait"], RubricTerms.of_traits(rubric).read)
    slots = _numbered(remark_rows).with_columns(
        pl.col("text").fill_null("").str.strip_chars(),
        typed=typed,
        trait=pl.when(~is_free).then(trait).when(typed.is_in(list(sides))).then(typed).otherwise(pl.lit(UNKNOWN)),
        side=pl.when(is_free)
        .then(typed.replace_strict(sides, default=EITHER, return_dtype=pl.String))
        .otherwise("side"),
    )
    may_be_blank = is_free | pl.col("trait").is_null()
    bare = slots.filter(may_be_blank)["text"].unique()
    nothing = may_be_blank & pl.col("text").is_in([text for text in bare if says_nothing(text)])
    slots = slots.with_columns(trait=pl.when(~nothing).then("trait"))
    return slots.with_columns(meaning=pl.when(~nothing).then(combined("side", "slot", "trait", "text")))


def _read_scores(scale_rows: pl.DataFrame, rubric: Rubric) -> pl.DataFrame:
    """The scale rows with each `score` understood. It is null for an answer that says nothing."""
    typed = scale_rows.select("question", "answer").drop_nulls().unique()
    scores = [
        read_score(answer, rubric.scales[name]) if name in rubric.scales else UNKNOWN for name, answer in typed.rows()
    ]
    understood = typed.with_columns(score=pl.Series(scores, dtype=pl.String))
    return _numbered(scale_rows).join(understood, on=typed.columns, how="left", validate="m:1")


def read_parts(record: Tables, slots: pl.DataFrame, rubric: Rubric) -> pl.DataFrame:
    ranks, marks = record["ranking_rows"], record["mark_rows"]
    ranks = _numbered(ranks).select(*_SHEET, "whole", "best", typed="rank", value=read_column(ranks["rank"], read_rank))
    marks = _numbered(marks).select(
        *_SHEET, typed="mark", value=read_column(marks["mark"], RubricTerms.of_marks(rubric).read)
    )
    content = pl.when(pl.col("value").is_not_null()).then(combined("value"))
    remarks = slots.group_by("sheet").agg(
        pl.col(_SHEET[1:]).first(),
        content=pl.col("meaning").sum(),
        has_trait=(pl.col("trait") != UNKNOWN).any(),
    )
    scores = _read_scores(record["scale_rows"], rubric).select(*_SHEET, "question", typed="answer", value="score")
    parts = pl.concat(
        [
            ranks.with_columns(part=pl.lit("rank", PART), content=content),
            marks.with_columns(part=pl.lit("assessment", PART), content=content),
            remarks.with_columns(pl.col("content").replace(0, None), part=pl.lit("remarks", PART)),
            scores.with_columns(part=pl.lit("score", PART), content=content + combined("question")),
        ],
        how="diagonal",
    )
    filled = pl.col("content").is_not_null()
    # A blank cell is a statement only if its sheet says something else and its column is in use in the file.
    speaks = filled | (filled.any().over("sheet") & filled.any().over("file_id", "tab", "part", "question"))
    unasked = [part for part, kind in (("rank", "ranking"), ("assessment", "mark")) if not rubric.asks(kind)]
    # A file that is read again for a new question is as old as its bytes.
    files = record["files"].select("file_id", "batch", "path", first_taken=pl.col("batch").min().over("path", "sha256"))
    return parts.join(files, on="file_id").with_columns(
        pl.col("rater", "ratee").fill_null("").str.strip_chars(),
        pl.col("whole").fill_null(False),
        sheet_content=pl.when(filled).then(combined("part", "content")).sum().over("sheet"),
        state=pl.when(speaks).then(pl.lit("used", STATE)).otherwise(pl.lit("blank", STATE)),
        fault=pl.lit(None, pl.String),
        asked=pl.col("question").is_in(list(rubric.scales)).fill_null(~pl.col("part").is_in(unasked)),
    )


def _numbered(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.with_columns(sheet=combined("file_id", "tab", "row", "entry"))
