"""A turns frame as the transcript models need it: checked, in speaking order, and with one row a turn."""

import numpy as np
import polars as pl

from ....schemas.errors import InputError

_IDENTITY = ["transcript_id", "turn", "speaker", "text"]


def require_columns(frame: pl.DataFrame, name: str, columns: list[str]) -> None:
    if missing := [column for column in columns if column not in frame.columns]:
        raise InputError(f"The {name} table has no column {', '.join(missing)}. It needs {', '.join(columns)}.")


def optional_column(frame: pl.DataFrame, column: str, dtype: type[pl.DataType]) -> pl.Expr:
    return (pl.col(column) if column in frame.columns else pl.lit(None)).cast(dtype, strict=False).alias(column)


def tag_lists(tags: pl.Series) -> pl.Series:
    """Lists of distinct tags, from lists or from text with `|`, `;` or `,` between tags. Untagged is an empty list."""
    if not isinstance(tags.dtype, pl.List | pl.Array):
        tags = tags.cast(pl.String).str.extract_all(r"[^|;,]+")
    tag = pl.element().str.strip_chars(" \t\r\n[]'\"")
    return tags.cast(pl.List(pl.String)).fill_null([]).list.eval(tag.filter(tag != "").unique(maintain_order=True))


def in_speaking_order(turns: pl.DataFrame, with_tags: bool = False) -> tuple[pl.DataFrame, np.ndarray]:
    """The distinct turns, and the place among them of each row given.

    Rows that repeat a turn, as when several people tagged it, become one with the union of their tags. `talk` numbers
    the transcripts by what was said in them, so that neither ids nor row order can sway a model.
    """
    require_columns(turns, "turns", ["transcript_id", "turn", "text"] + ["tags"] * with_tags)
    rows = turns.select(
        pl.col("transcript_id").cast(pl.String),
        pl.col("turn").cast(pl.Float64, strict=False),
        optional_column(turns, "speaker", pl.String).fill_null(""),
        pl.col("text").cast(pl.String).fill_null(""),
        optional_column(turns, "start_s", pl.Float64),
        optional_column(turns, "end_s", pl.Float64),
    ).with_row_index("row")
    if lost := rows.filter(pl.col("transcript_id").is_null() | pl.col("turn").is_null())["row"].head(1).to_list():
        raise InputError(f"Row {lost[0] + 1} of the turns table lacks a transcript_id or a turn number. Fill it in.")
    gathered = [pl.col("row"), pl.col("start_s").min(), pl.col("end_s").max()]
    if with_tags:
        rows = rows.with_columns(tags=tag_lists(turns["tags"]))
        gathered.append(pl.col("tags").list.explode(empty_as_null=False).unique().sort())
    distinct = rows.group_by(_IDENTITY).agg(gathered).sort("transcript_id", "turn", "text", "speaker")
    talks = distinct.group_by("transcript_id").agg(pl.col("text").str.join("\n")).sort("text", "transcript_id")
    numbers = talks.select("transcript_id").with_row_index("talk")
    distinct = distinct.join(numbers, on="transcript_id", maintain_order="left").sort("talk", maintain_order=True)
    places = distinct.select("row").with_row_index("place").explode("row", empty_as_null=False).sort("row")
    return distinct.drop("row"), places["place"].to_numpy()


def tag_matrix(tags: pl.Series) -> tuple[list[str], np.ndarray]:
    """The tags' names, and which turn has which."""
    names = tags.explode(empty_as_null=False).unique().sort().to_list()
    if not names:
        raise InputError("No turn has a tag. Fill in the tags column for some turns, or use TurnTagger.default().")
    return names, np.column_stack([tags.list.contains(name).to_numpy() for name in names])
