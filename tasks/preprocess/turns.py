"""Counts what each turn and each speaker says."""

import polars as pl

from ...schemas.stage_tables import CountedTurns
from ...schemas.transcripts import Speakers

# What a transcriber notes, such as [inaudible] or (laughs), is nobody's words.
_NOTE = r"(?i)\[[^\[\]]*\]|\((?:laugh\w*|inaudible|unintelligible|crosstalk|pause|silence|cough\w*|sigh\w*)\)"


def preprocess_turns(turns: pl.DataFrame, matches: pl.DataFrame) -> CountedTurns:
    turns = turns.with_columns(words=pl.col("text").str.replace_all(_NOTE, " ").str.count_matches(r"\w\S*"))
    speakers = (
        turns.group_by("transcript_id", "speaker")
        .agg(pl.sum("words"), turns=pl.len())
        .with_columns(share=pl.col("words") / pl.sum("words").over("transcript_id").clip(1))
        .join(matches, on=["transcript_id", "speaker"], how="left", validate="m:1")
        .sort("transcript_id", "speaker")
    )
    return CountedTurns(turns, Speakers.check(speakers))
