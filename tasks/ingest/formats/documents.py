"""A Word document's lines and tables, as they read with every tracked change accepted."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple

from ....schemas.errors import InputError
from .grid import clean_text
from .workbook import DAMAGED_ARCHIVE, check_unpacking

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# What may hold paragraphs or runs that are part of the text. Deletions, "del" and "moveFrom", are not among them.
_WRAPPERS = {
    _WORD + name
    for name in ("ins", "moveTo", "hyperlink", "sdt", "sdtContent", "smartTag", "customXml", "fldSimple", "dir", "bdo")
}


Rows = list[list[str]]


class WordTable(NamedTuple):
    lines_above: int
    rows: Rows


class Document(NamedTuple):
    """`lines` are those outside the tables. A heading among them starts with "# ", as in Markdown."""

    lines: list[str]
    tables: list[WordTable]


def is_document(data: bytes) -> bool:
    with suppress(*DAMAGED_ARCHIVE), zipfile.ZipFile(io.BytesIO(data)) as archive:
        return any(name.startswith("word/document") for name in archive.namelist())
    return False


def read_document(path: str, data: bytes) -> Document:
    """Text boxes, page headers and footers are left out."""
    import docx

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_unpacking(path, archive)
        parts = _inside(docx.Document(io.BytesIO(data)).element.body, "p", "tbl")
        document = Document([], [])
        for is_table, run in groupby(parts, key=lambda part: part.tag == f"{_WORD}tbl"):
            if is_table:
                tables = (table for outer in run for table in outer.iter(f"{_WORD}tbl"))
                document.tables.extend(WordTable(len(document.lines), _rows(table)) for table in tables)
            else:
                document.lines.extend(_lines(run))
    except InputError:
        raise
    except (*DAMAGED_ARCHIVE, KeyError, SyntaxError, AttributeError):
        raise InputError(f"{path} is a damaged or cut-off Word document. Copy or export it again.") from None
    return document


def _lines(paragraphs: Iterable[Any]) -> list[str]:
    return [line.strip() for line in clean_text("".join(map(_paragraph_text, paragraphs))).split("\n")]


def _rows(table: Any) -> Rows:
    def text(cell: Any) -> str:
        return "\n".join(line.removeprefix("# ") for line in _lines(_inside(cell, "p")) if line)

    return [[text(cell) for cell in _inside(row, "tc")] for row in _inside(table, "tr")]


def _inside(element: Any, *tags: str) -> Iterator[Any]:
    """python-docx looks only at children, and so misses tracked insertions and content controls."""
    for child in element:
        if child.tag in (_WORD + tag for tag in tags):
            yield child
        elif child.tag in _WRAPPERS:
            yield from _inside(child, *tags)


def _paragraph_text(paragraph: Any) -> str:
    text = "".join(run.text for run in _inside(paragraph, "r"))
    if text.strip() and (paragraph.style or "").startswith(("Heading", "Title", "Subtitle")):
        text = f"# {text.lstrip()}"
    end_is_deleted = any(
        paragraph.find(f"{_WORD}pPr/{_WORD}rPr/{_WORD}{way}") is not None for way in ("del", "moveFrom")
    )
    return text if end_is_deleted else f"{text}\n"
