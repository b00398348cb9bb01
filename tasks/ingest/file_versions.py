"""Dates a row from when it last changed, so that saving a file again undoes no correction made in another."""

from collections import defaultdict

import polars as pl

# A file that repeats fewer rows of another than this is a correction, and no copy.
_FEWEST_REPEATED = 4

Predecessors = dict[int, int]


def find_predecessors(rows: pl.DataFrame) -> Predecessors:
    """For each file, the one that it is a later version of: that of its path, or one that it mostly repeats.

    `rows` has file_id, batch, path, and `said`, a hash of each row. A fresh export seldom keeps the name of the last.
    """
    files = rows.group_by("file_id", "batch", "path").len().sort("file_id")
    same_path = files.select("file_id", earlier=pl.col("file_id").shift().over("path")).drop_nulls()
    renamed = files.filter(pl.col("batch") > pl.min("batch")).join(same_path, on="file_id", how="anti")
    if renamed.is_empty():
        return dict(same_path.iter_rows())
    by_saying = rows.select("said", "file_id").unique().sort("said", "file_id")
    repeats = (
        by_saying.with_columns(earlier=pl.col("file_id").shift())
        .filter(pl.col("said") == pl.col("said").shift())
        .group_by("file_id", "earlier")
        .len("repeated")
        .join(renamed.select("file_id", "batch"), on="file_id")
        .join(files.select(earlier="file_id", earlier_batch="batch", earlier_rows="len"), on="earlier")
    )
    copies = repeats.filter(
        pl.col("earlier_batch") < pl.col("batch"),
        pl.col("repeated") >= _FEWEST_REPEATED,
        2 * pl.col("repeated") > pl.col("earlier_rows"),
    )
    return dict(copies.sort("repeated", "earlier").select("file_id", "earlier").rows()) | dict(same_path.iter_rows())


def with_since(rows: pl.DataFrame, predecessors: Predecessors) -> pl.DataFrame:
    """Adds `since`: the batch in which the file, or a predecessor, last changed what it `said` about the `key`."""
    contested = rows.filter(pl.col("said").n_unique().over("key") > 1) if predecessors else rows.clear()
    versions = contested.group_by("key", "file_id", "batch").agg("said").sort("file_id")
    histories: defaultdict[object, dict[int, tuple[set[int], int]]] = defaultdict(dict)
    dated = []
    for key, file_id, batch, said in versions.iter_rows():
        history, earlier = histories[key], predecessors.get(file_id)
        while earlier is not None and earlier not in history:  # A shorter version says nothing of the key.
            earlier = predecessors.get(earlier)
        since = history[earlier][1] if earlier is not None and history[earlier][0] == set(said) else batch
        history[file_id] = (set(said), since)
        dated.append((key, file_id, since))
    dates = pl.DataFrame(dated, {"key": rows.schema["key"], "file_id": pl.Int64, "since": pl.Int64}, orient="row")
    joined = rows.join(dates, on=["key", "file_id"], how="left", validate="m:1", maintain_order="left")
    return joined.with_columns(pl.col("since").fill_null(pl.col("batch")))
