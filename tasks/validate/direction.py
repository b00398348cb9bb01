"""Which end of a ranking is best: as its header or the rubric says, unless the raters' own marks say otherwise."""

import polars as pl

from ...schemas.rubric import Rubric
from ...schemas.sheets import SQUAD_KEY
from .parts import IS_OWN, IS_RANK, USED, set_aside

# Rankings are in doubt if this many raters, in this share of all the pairs that they told apart, put first the one whom
# they marked worse. One rater at odds with themselves is a rater pattern.
FEWEST_RATERS, FEWEST_PAIRS, MOSTLY = 2, 6, 0.75


def with_best_first(parts: pl.DataFrame, rubric: Rubric) -> pl.DataFrame:
    """Adds `rank`, in which 1 is best. Gaps are closed later."""
    typed = pl.when(IS_RANK & USED).then(pl.col("value").cast(pl.Int64, strict=False))
    reverse = pl.col("best").fill_null(rubric.best_rank or "low") == "high"
    return parts.with_columns(rank=pl.when(reverse).then(typed.max().over("rater_id") + 1 - typed).otherwise(typed))


def hold_reversed(parts: pl.DataFrame, merits: pl.DataFrame, members: pl.DataFrame, rubric: Rubric) -> pl.DataFrame:
    """`merits` has how well each rater marked or scored each candidate. A file or a squad is judged as a whole."""
    if rubric.best_rank:
        return parts
    ranks = parts.filter(IS_RANK & USED & ~IS_OWN).select("rater_id", "candidate_id", "rank", "file_id")
    ranks = ranks.join(members.select("candidate_id", *SQUAD_KEY), on="candidate_id")
    judged = ranks.join(merits, on=["rater_id", "candidate_id"])
    pairs = judged.join(judged.select("rater_id", "rank", "merit"), on="rater_id").filter(
        pl.col("rank") < pl.col("rank_right"), pl.col("merit") != pl.col("merit_right")
    )
    against = pl.col("merit") < pl.col("merit_right")
    in_doubt = (
        (against.sum() >= FEWEST_PAIRS)
        & (against.mean() >= MOSTLY)
        & (pl.col("rater_id").filter(against).n_unique() >= FEWEST_RATERS)
    )
    raters = {
        rater
        for group in (["file_id"], SQUAD_KEY, ["file_id", *SQUAD_KEY])
        for rater in ranks.join(pairs.group_by(group).agg(held=in_doubt).filter("held"), on=group)["rater_id"]
    }
    return set_aside(parts, IS_RANK & pl.col("rater_id").is_in(list(raters)), "reversed_ranks") if raters else parts
