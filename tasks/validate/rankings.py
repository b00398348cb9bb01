"""Which raters' rankings count."""

import polars as pl

from ...schemas.sheets import SQUAD_KEY
from .parts import IS_OWN, IS_RANK, USED, set_aside


def squad_sizes(members: pl.DataFrame) -> pl.DataFrame:
    """Each member as a rater: their squad's `size` with its leavers, and the active squadmates `expected` of them."""
    return members.with_columns(
        rater_id="candidate_id",
        size=pl.len().over(SQUAD_KEY),
        expected=pl.col("active").sum().over(SQUAD_KEY) - pl.col("active").cast(pl.UInt32),
    ).drop("candidate_id")


def check_rankings(parts: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    """Sets aside each ranking that has an impossible or repeated rank, or covers too few. Only culprits get a fault."""
    rank, counts = pl.col("value").cast(pl.Int64, strict=False), pl.col("counts")
    ranks = (
        parts.filter(IS_RANK & pl.col("state").is_in(["used", "set_aside"]))
        .select("sheet", "part", "rater_id", "candidate_id", "file_id", "tab", "row", rank=rank, counts=USED)
        .join(squad_sizes(members).select("rater_id", "size", "expected"), on="rater_id")
        # Someone who has since moved to another squad took up a rank too.
        .with_columns(limit=pl.max_horizontal("size", pl.col("candidate_id").drop_nulls().n_unique().over("rater_id")))
        .filter(counts)
        .sort("file_id", "tab", "row", "sheet")
    )
    covered = (~IS_OWN).sum().over("rater_id")
    ranks = ranks.with_columns(
        rank_fault=pl.when(pl.col("rank").is_null() | (pl.col("rank") > pl.col("limit")))
        .then(pl.lit("impossible_rank"))
        .when(pl.len().over("rater_id", "rank") > 1)
        .then(pl.lit("repeated_rank")),
        thin=(covered < 2) | (4 * covered < 3 * pl.col("expected")),
    )
    faulty = pl.col("rank_fault").is_not_null().any().over("rater_id")
    first = pl.col("rater_id").is_first_distinct()
    failed = ranks.with_columns(
        failed=faulty | pl.col("thin"),
        rank_fault=pl.coalesce("rank_fault", pl.when(~faulty & first).then(pl.lit("thin_ranking"))),
    ).filter("failed")
    parts = parts.join(failed.select("sheet", "part", "failed", "rank_fault"), on=["sheet", "part"], how="left")
    return set_aside(parts, pl.col("failed").fill_null(False), pl.col("rank_fault")).drop("failed", "rank_fault")
