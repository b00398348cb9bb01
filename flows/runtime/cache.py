"""Prefect's result cache, told how to key and store our tables."""

import base64
import hashlib
import io
import weakref
import zipfile
from typing import Any

import polars as pl
from prefect.serializers import Serializer

from ...schemas import stage_tables
from ...schemas.workspace import digest
from .freshness import code_key
from .session import SESSION

_digests: dict[int, str] = {}  # Of the frames that are alive, by id: one squad's remarks go to several tasks.


class ParquetTables(Serializer):
    """A zip of Parquet files. Reading checks the zip's checksums, and Prefect takes an entry that fails as absent."""

    type: str = "peerbrief-parquet"

    def dumps(self, obj: Any) -> bytes:
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as files:
            # Prefect also offers a failed task's exception, under a key that is never looked up.
            if isinstance(obj, tuple):
                files.comment = type(obj).__name__.encode()
            for number, frame in enumerate(obj if isinstance(obj, tuple) else ()):
                parquet = io.BytesIO()
                frame.write_parquet(parquet, compression="lz4", statistics=False)
                files.writestr(str(number), parquet.getvalue())
        return base64.b64encode(archive.getvalue())

    def loads(self, blob: bytes) -> Any:
        with zipfile.ZipFile(io.BytesIO(base64.b64decode(blob, validate=True))) as files:
            frames = (pl.read_parquet(io.BytesIO(files.read(name))) for name in files.namelist())
            tables = getattr(stage_tables, files.comment.decode())(*frames)
        if isinstance(tables, stage_tables.Written) and not _still_in_place(tables):
            raise FileNotFoundError("The entry lists a file that has since changed.")
        return tables


def _still_in_place(written: stage_tables.Written) -> bool:
    outputs = SESSION.get().outputs
    return all(outputs.has(path, shows) for path, shows in written.files.select("path", "digest").iter_rows())


def content_key(*values: Any) -> str:
    """Of frames and plain values, alone or in lists, tuples and dicts, and of the code that would work on them."""
    return digest(code_key(), _content(values))[:40]


def _frame_digest(frame: pl.DataFrame) -> str:
    if id(frame) not in _digests:
        rows = frame.hash_rows().to_numpy().tobytes()
        _digests[id(frame)] = digest(str(frame.schema), hashlib.sha256(rows).hexdigest())
        weakref.finalize(frame, _digests.pop, id(frame), None)
    return _digests[id(frame)]


def _content(value: Any) -> Any:
    if isinstance(value, pl.DataFrame):
        return _frame_digest(value) if value.height else value.columns
    if isinstance(value, dict):
        return [(name, _content(part)) for name, part in sorted(value.items())]
    if isinstance(value, list | tuple):
        return [_content(part) for part in value]
    return value
