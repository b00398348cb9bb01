"""Reads the transcripts' record, and replaces their results."""

import polars as pl

from ..schemas.stage_tables import TranscriptRecord
from ..schemas.store import OF_ALL_TRANSCRIPTS, OF_TRANSCRIPT
from ..schemas.table import Tables
from .store import Store


def load_rosters(store: Store) -> Tables:
    """The part of the record that says who is in each cycle."""
    tables = {name: store.table(name) for name in ("files", "withdrawals", "roster_rows")}
    return tables | {"closures": store.table("closures", closure_id=None)}


def load_transcripts(store: Store) -> TranscriptRecord:
    turns, scores = store.frame("latest_turn_rows"), store.table("score_rows")
    return TranscriptRecord(**load_rosters(store), turn_rows=turns, score_rows=scores)


def unchanged_transcripts(store: Store, transcripts: pl.DataFrame) -> list[str]:
    """Those whose stored results are from the version that holds now."""
    same = transcripts.join(store.table("transcripts"), on=["transcript_id", "file_id"], how="semi")
    return same["transcript_id"].to_list()


def any_talk_left(store: Store, transcripts: pl.DataFrame) -> bool:
    """Whether one with stored results is gone, or has moved between the shared and the private."""
    return not store.table("transcripts").join(transcripts, on=["transcript_id", "shared"], how="anti").is_empty()


def replace_transcript_results(store: Store, tables: Tables, kept: list[str]) -> None:
    """Transcripts in `kept` keep their stored rows, and all others lose theirs."""
    for name in OF_ALL_TRANSCRIPTS | OF_TRANSCRIPT:
        frames = [tables[name]] if name in tables else []
        if name in OF_TRANSCRIPT and kept:
            frames.append(store.table(name, transcript_id=kept))
        store.delete(name)
        for frame in frames:
            store.append(name, frame)
