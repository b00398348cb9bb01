"""Columns of cells as frames of the record's tables."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import polars as pl

from ....schemas.record import RECORD
from ....schemas.transcripts import TRANSCRIPT_RECORD
from .block import Block

_MODELS = RECORD | TRANSCRIPT_RECORD


def record_frame(table: str, columns: Mapping[str, Sequence[Any]]) -> pl.DataFrame:
    """Some columns of a table, with its types. Blank text is null, but for the tab of a text file."""
    types = _MODELS[table].column_types()
    return pl.DataFrame(
        [
            pl.Series(name, [v or None for v in values] if _is_text(name, types) else values, types[name])
            for name, values in columns.items()
        ]
    )


def sound_rows(block: Block, table: str, columns: Mapping[str, Sequence[Any]]) -> pl.DataFrame:
    """These columns with each row's place, less the rows that were set aside."""
    frame = record_frame(table, {"tab": [block.grid.tab] * len(block.rows), "row": block.numbers, **columns})
    return frame.filter([at not in block.faulty for at in range(len(frame))]) if block.faulty else frame


def empty_frame(table: str) -> pl.DataFrame:
    return _empty_frame(table).clone()


@cache
def _empty_frame(table: str) -> pl.DataFrame:
    return _MODELS[table].of().drop("file_id")


def _is_text(name: str, types: dict[str, pl.DataType]) -> bool:
    return name != "tab" and types[name] == pl.String
