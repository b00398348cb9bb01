"""Cuts the validated transcripts into the tables that each task gets."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from ...schemas.stage_tables import ValidatedTranscripts

# Enough to spread a task's overhead, and few enough that one changed transcript redoes little.
MOST_TRANSCRIPTS, MOST_TURNS = 25, 5_000


@dataclass(frozen=True)
class Batch:
    """Its subject is all that Prefect learns of it, so it names no transcript."""

    subject: str
    transcripts: pl.DataFrame

    def rows_of(self, frame: pl.DataFrame) -> pl.DataFrame:
        return frame.filter(pl.col("transcript_id").is_in(self.transcripts["transcript_id"].to_list()))

    def scores(self) -> pl.DataFrame:
        return self.transcripts.select("transcript_id", "team_id", "score", "condition")


@dataclass(frozen=True)
class Audience:
    """The shared transcripts, or the private ones. What the shared ones get is learnt from no private word."""

    shared: bool
    batches: list[Batch]
    learns_from: Batch

    @property
    def whole(self) -> Batch:
        return Batch(self.learns_from.subject, pl.concat(batch.transcripts for batch in self.batches))

    @property
    def scored(self) -> Batch:
        return Batch(self.learns_from.subject, self.learns_from.scores().drop_nulls("score"))


def split_audiences(valid: ValidatedTranscripts) -> Iterator[Audience]:
    transcripts = valid.transcripts.drop("file_id")
    sizes = dict(valid.turns.group_by("transcript_id").len().iter_rows())
    for shared, name in ((True, "transcripts, shared"), (False, "transcripts, private")):
        own = transcripts.filter(shared=shared)
        if own.height:
            parts = _parts([sizes[transcript] for transcript in own["transcript_id"]])
            batches = [Batch(f"{name} batch {number}", own[part]) for number, part in enumerate(parts, 1)]
            yield Audience(shared, batches, Batch(name, own if shared else transcripts))


def _parts(sizes: list[int]) -> Iterator[slice]:
    start = turns = 0
    for end, size in enumerate(sizes, 1):
        turns += size
        if end - start == MOST_TRANSCRIPTS or turns >= MOST_TURNS or end == len(sizes):
            yield slice(start, end)
            start, turns = end, 0
