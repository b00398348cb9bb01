"""A Word document's lines."""

import io
import zipfile
from contextlib import suppress

from ....schemas.errors import InputError
from .grid import clean_text
from .workbook import DAMAGED_ARCHIVE, check_unpacking


def is_document(data: bytes) -> bool:
    with suppress(*DAMAGED_ARCHIVE), zipfile.ZipFile(io.BytesIO(data)) as archive:
        return any(name.startswith("word/document") for name in archive.namelist())
    return False


def read_document(path: str, data: bytes) -> list[str]:
    import docx

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_unpacking(path, archive)
        text = "\n".join(paragraph.text for paragraph in docx.Document(io.BytesIO(data)).paragraphs)
    except InputError:
        raise
    except (*DAMAGED_ARCHIVE, KeyError, SyntaxError, AttributeError):
        raise InputError(f"{path} is a damaged or cut-off Word document. Copy or export it again.") from None
    return [line.strip() for line in clean_text(text).split("\n")]
