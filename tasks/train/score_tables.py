"""Matching the scores table to the transcripts."""

import polars as pl

from ...schemas.errors import InputError
from ..models.tagger.turns import in_speaking_order, optional_column, require_columns


def read_transcripts(turns: pl.DataFrame, scores: pl.DataFrame | None = None) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The turns in speaking order, and a row a transcript in the order of `talk`: its team, score and condition.

    The team is the one in `scores`, or else in `turns`; a transcript with neither is a team of its own.
    """
    ordered, _ = in_speaking_order(turns)
    name = pl.col("transcript_id").cast(pl.String).alias("name")
    named = turns.select(name, "transcript_id", optional_column(turns, "team_id", pl.String))
    named = named.group_by("name").agg(pl.col("transcript_id").first(), team=pl.col("team_id").min())
    talks = ordered.select("talk", name).unique(maintain_order=True).join(named, on="name", maintain_order="left")
    if scores is not None:
        talks = talks.join(_checked(scores), on="name", how="left", validate="1:1", maintain_order="left")
        talks = talks.with_columns(team=pl.coalesce("team_id", "team")).drop("team_id")
    return ordered, talks.with_columns(team=pl.coalesce("team", "transcript " + pl.col("name"))).drop("name")


def within_condition(scores: pl.DataFrame) -> pl.DataFrame:
    """Scores as standard deviations from their condition's mean, so that a hard task does not read as a weak team."""
    require_columns(scores, "scores", ["transcript_id", "score", "condition"])
    score = pl.col("score")
    spread = pl.when(score.std() > 0).then(score.std()).otherwise(1)
    return scores.with_columns(((score - score.mean()) / spread).over("condition"))


def _checked(scores: pl.DataFrame) -> pl.DataFrame:
    require_columns(scores, "scores", ["transcript_id", "score"])
    rows = scores.select(
        pl.col("transcript_id").cast(pl.String).alias("name"),
        pl.col("score").cast(pl.Float64, strict=False),
        optional_column(scores, "team_id", pl.String),
        optional_column(scores, "condition", pl.String),
    )
    written = scores["score"].cast(pl.String).str.strip_chars() != ""
    if (unreadable := (written & (rows["score"].is_null() | rows["score"].is_infinite())).arg_true()).len():
        raise InputError(f"Row {unreadable[0] + 1} of the scores table has a score that is not a number. Correct it.")
    rows = rows.filter(pl.col("score").is_finite(), pl.col("name").is_not_null()).unique()
    if (twice := rows.filter(pl.col("name").is_duplicated())["name"]).len():
        raise InputError(f"The scores table has differing rows for transcript {twice.min()!r}. Keep one.")
    return rows
