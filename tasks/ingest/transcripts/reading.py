"""A transcript file as a turns frame, for notebooks."""

import os
from pathlib import Path

import polars as pl

from ....schemas import limits
from ....schemas.errors import InputError
from ....schemas.settings import Settings
from ....schemas.wording import problem_line
from ..files import read_file
from .turns import file_stem

_COLUMNS = ("transcript_id", "team_id", "turn", "speaker", "text", "start_s", "end_s", "tags", "kind", "date")


def read_transcript(path: str | os.PathLike[str]) -> pl.DataFrame:
    """The turns of a VTT, SRT, Word, Whisper or plain text transcript, or of a turns table.

    A transcript that gives itself no id is named after its file, and one that names no team is its own team.
    """
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(limits.MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}. Check the name.") from None
    tables = read_file(str(path), data, Settings())
    for problem in tables["problems"].filter(severity="set_aside").head(1).iter_rows(named=True):
        raise InputError(problem_line(problem))
    if tables["turn_rows"].is_empty():
        raise InputError(f"{path} has no turns. Give a transcript, or a table with speaker and text columns.")
    turns = tables["turn_rows"].with_columns(pl.col("transcript_id").fill_null(file_stem(str(path))))
    return turns.with_columns(pl.col("team_id").fill_null(pl.col("transcript_id"))).select(_COLUMNS)
