"""A Word document's lines, as they read with every tracked change accepted."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ....schemas.errors import InputError
from .grid import clean_text
from .workbook import DAMAGED_ARCHIVE, check_unpacking

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# What may hold paragraphs or runs that are part of the text. Deletions, "del" and "moveFrom", are not among them.
_WRAPPERS = {
    _WORD + name
    for name in ("ins", "moveTo", "hyperlink", "sdt", "sdtContent", "smartTag", "customXml", "fldSimple", "dir", "bdo")
}


def is_document(data: bytes) -> bool:
    with suppress(*DAMAGED_ARCHIVE), zipfile.ZipFile(io.BytesIO(data)) as archive:
        return any(name.startswith("word/document") for name in archive.namelist())
    return False


def read_document(path: str, data: bytes) -> list[str]:
    """A heading starts with "# ", as in Markdown. Tables, text boxes, page headers and footers are left out."""
    import docx

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_unpacking(path, archive)
        text = "".join(map(_paragraph_text, _inside(docx.Document(io.BytesIO(data)).element.body, "p")))
    except InputError:
        raise
    except (*DAMAGED_ARCHIVE, KeyError, SyntaxError, AttributeError):
        raise InputError(f"{path} is a damaged or cut-off Word document. Copy or export it again.") from None
    return [line.strip() for line in clean_text(text).split("\n")]


def _inside(element: Any, tag: str) -> Iterator[Any]:
    """python-docx looks only at children, and so misses tracked insertions and content controls."""
    for child in element:
        if child.tag == _WORD + tag:
            yield child
        elif child.tag in _WRAPPERS:
            yield from _inside(child, tag)


def _paragraph_text(paragraph: Any) -> str:
    text = "".join(run.text for run in _inside(paragraph, "r"))
    if text.strip() and (paragraph.style or "").startswith(("Heading", "Title", "Subtitle")):
        text = f"# {text.lstrip()}"
    end_is_deleted = any(
        paragraph.find(f"{_WORD}pPr/{_WORD}rPr/{_WORD}{way}") is not None for way in ("del", "moveFrom")
    )
    return text if end_is_deleted else f"{text}\n"
