"""Files for the browser to save, under names that say what they are and that any system takes."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import PurePosixPath
from urllib.parse import quote

from fastapi import Response

from ...schemas.context import Place
from ...schemas.units import unit_name
from ...schemas.workspace import safe_file_name, safe_name

# Python's own table differs from machine to machine.
MEDIA_TYPES = {
    ".pdf": "application/pdf",
    ".zip": "application/zip",
    ".html": "text/html",
    ".csv": "text/csv",
    ".ics": "text/calendar",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def file_name(*parts: str | Place | None, ending: str) -> str:
    """Such as signed-forms_A-2-1_cycle-1_iteration-2.zip. A name that is too long loses its last parts."""
    words: list[str | None] = []
    for part in parts:
        is_place = isinstance(part, Place)
        words += [unit_name(part.unit), f"cycle-{part.cycle}", f"iteration-{part.iteration}"] if is_place else [part]
    return safe_file_name(f"{'_'.join(safe_name(word) for word in words if word)}.{ending}")


def attachment(content: bytes, name: str) -> Response:
    """`name` is one that `file_name` gave."""
    plain = "".join(c if c.isascii() else "_" for c in name)  # For a program that does not read the second form.
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name, safe='')}"
    media_type = MEDIA_TYPES[PurePosixPath(name).suffix]
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})


def zipped(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()
