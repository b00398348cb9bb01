"""Puts documents in place. A file that cannot be written is a failure of its own, and the rest go on."""

from collections.abc import Collection, Iterable

import polars as pl

from ...schemas.outputs import Documents
from ...schemas.stage_tables import Written
from .session import Session


def existing_documents(session: Session, paths: Iterable[str]) -> pl.DataFrame:
    return Documents.of(
        {"digest": output.digest, "undrawn": output.note, "content": (session.workspace.root / path).read_bytes()}
        for path in (() if session.request.force else paths)
        if (output := session.outputs.intact(path))
    )


def deliver(session: Session, documents: pl.DataFrame) -> Written:
    in_place = []
    for path, digest, content, failure, undrawn in documents.iter_rows():
        if content is None:
            session.fail_file(path, failure)
        in_place.append(content is not None and write_output(session, path, digest, content, undrawn or ""))
    return Written(documents["path", "digest", "undrawn"].with_columns(in_place=pl.Series(in_place, dtype=pl.Boolean)))


def write_output(session: Session, path: str, digest: str, content: bytes, note: str = "") -> bool:
    try:
        session.outputs.write(path, digest, content, note)
    except OSError as error:
        session.fail_file(path, f"cannot be written: {error.strerror}. Close it if it is open, or free some disk space")
        return False
    return True


def remove_outputs(session: Session, paths: Collection[str]) -> None:
    reported = {failure["subject"] for failure in session.failures}
    for path, error in session.outputs.remove(paths).items():
        if path not in reported:
            session.fail_file(path, f"is out of date and cannot be removed: {error.strerror}. Close it if it is open")
