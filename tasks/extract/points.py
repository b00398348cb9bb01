"""A debrief's points: what was decided, what went well and what to improve."""

import polars as pl

_CUES = {
    "decision": r"from now on|we(?: have|'ve)? decided|we(?: are|'re) going with|that's settled",
    "to_improve": r"went (?:wrong|badly)|need to (?:improve|get better)|should have|next time|too (?:slow|late|long)",
    "went_well": r"(?:went|worked|did) (?:really |very )?well|w(?:as|ere) (?:really |very )?(?:good|solid|excellent)",
}


def find_debrief_points(turns: pl.DataFrame) -> pl.DataFrame:
    """A row for each point, by transcript and then in the order spoken."""
    kinds = [pl.when(pl.col("text").str.contains(f"(?i){cue}")).then(pl.lit(kind)) for kind, cue in _CUES.items()]
    statements = turns.filter(~pl.col("text").str.ends_with("?")).sort("transcript_id", "turn")
    points = statements.select(
        "transcript_id", kind=pl.coalesce(kinds), turns=pl.concat_list("turn"), text="text", confidence=pl.lit(0.5)
    )
    return points.drop_nulls("kind")
