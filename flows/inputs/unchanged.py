"""Finds the squads whose stored results and files are what their tasks would give again."""

import polars as pl

from ...schemas.drafts import Row
from ...schemas.stage_tables import Written
from ...schemas.workspace import digest
from ..runtime.outputs import Outputs

WRITTEN = {"path": pl.String, "digest": pl.String, "undrawn": pl.String, "in_place": pl.Boolean}


def finished_columns(inputs_key: str, written: Written) -> Row:
    """For `Drafted`. The key covers the files too, since a run that was killed may have left others there."""
    return {
        "key": digest(inputs_key, written.files.select("path", "digest").rows()),
        "files": written.files["path"].to_list(),
    }


def still_written(inputs_key: str, drafted: Row | None, outputs: Outputs) -> Written | None:
    """The squad's files, if it was finished from these inputs and they are as they were left."""
    if drafted is None or drafted["key"] is None:
        return None
    files = [(file.path, file.digest, file.note, True) for file in filter(None, map(outputs.intact, drafted["files"]))]
    written = Written(pl.DataFrame(files, WRITTEN, orient="row"))
    return written if finished_columns(inputs_key, written)["key"] == drafted["key"] else None
