"""An xlsx workbook into a grid for each tab.

fastexcel reads the values. It says nothing of merged cells, gives errors as blanks, and lays a tab out in memory
however far its cells are scattered, so those three are looked up in the tab's XML.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath
from xml.etree import ElementTree

import fastexcel

from ....schemas import limits
from ....schemas.errors import InputError
from .grid import Grid, UnrelatedFile, column_index

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
DAMAGED_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError)
_SAVE_AS_XLSX = 'Open it and save it as "Excel Workbook (.xlsx)".'

_FAR_COLUMN = re.compile(rb' r="([A-Z]{2,3})\d+"[^<>]*(?<!/)>')
_ROW_NUMBER = re.compile(rb' r="[A-Z]*(\d{1,9})"')
_ADDRESS = re.compile(r"([A-Z]{1,3})(\d{1,7})")
# A tab with none of these has no cell to restore, and is spared the parsing.
_UNREAD_MARKS = (b't="e"', b"f><v/>", b"f><v />", b"f><v></v>", b"f></c>")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_workbook(path: str, data: bytes) -> list[Grid]:
    if data.startswith(_OLD_OFFICE):
        raise _old_office_error(path, data)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_archive(path, archive)
            parts = _tab_parts(archive)
            if len(parts) > limits.MAX_TABS:
                raise InputError(f"{path} has more than {limits.MAX_TABS:,} tabs, which is the limit. Split it.")
            reader = fastexcel.read_excel(data)
            grids = [_read_tab(Grid(path, tab, []), reader, archive.read(part)) for tab, part in parts.items()]
    except InputError:
        raise
    except (*DAMAGED_ARCHIVE, KeyError, ElementTree.ParseError, fastexcel.FastExcelError):
        raise InputError(
            f"{path} is a damaged or cut-off workbook. Copy or export it again; if Excel opens it, save it afresh."
        ) from None
    return grids


def _old_office_error(path: str, data: bytes) -> InputError:
    if "EncryptedPackage".encode("utf-16-le") in data:
        return InputError(f"{path} is protected by a password or a sensitivity label. Save a copy without it.")
    if "Workbook".encode("utf-16-le") in data or path.lower().endswith(".xls"):
        return InputError(f"{path} is an Excel 97-2003 workbook (.xls), which is not read. {_SAVE_AS_XLSX}")
    return UnrelatedFile(f"{path} is an Office document but no workbook. Bring rosters and sheets as xlsx or CSV.")


def _check_archive(path: str, archive: zipfile.ZipFile) -> None:
    names = set(archive.namelist())
    if "xl/workbook.xml" not in names:
        if "xl/workbook.bin" in names or path.lower().endswith((".ods", ".numbers")):
            raise InputError(f"{path} is a spreadsheet in a format that is not read. {_SAVE_AS_XLSX}")
        raise UnrelatedFile(f"{path} is an archive or a document, not a workbook. Unpack any roster or sheets in it.")
    check_unpacking(path, archive)


def check_unpacking(path: str, archive: zipfile.ZipFile) -> None:
    if any(part.flag_bits & 1 for part in archive.infolist()):
        raise InputError(f"{path} is protected by a password. Save a copy without it.")
    if sum(part.file_size for part in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
        raise InputError(
            f"{path} unpacks to more than {limits.MAX_UNPACKED_BYTES // 10**6:,} MB, which is the limit. "
            "Copy what matters into a new file, or split it."
        )
    if archive.testzip() is not None:
        raise zipfile.BadZipFile


def _tab_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    """Each tab's name, with the archive's member that holds its cells. Charts are left out."""
    targets = {
        link.attrib["Id"]: str(PurePosixPath("/xl", link.attrib["Target"])).lstrip("/")
        for link in ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        if link.attrib["Type"].endswith("/worksheet")
    }
    return {
        tab.attrib["name"]: targets[link]
        for tab in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
        for attribute, link in tab.attrib.items()
        if attribute.endswith("}id") and link in targets
    }


def _read_tab(grid: Grid, reader: fastexcel.ExcelReader, xml: bytes) -> Grid:
    grid.check_size(*_extent(xml))
    tab = reader.load_sheet(grid.tab, header_row=None, skip_rows=0, dtypes="string", schema_sample_rows=1)
    grid.hidden = tab.visible != "visible"
    if not tab.width:
        return grid
    grid.check_size(tab.height, tab.width)
    margin = [""] * tab.selected_columns[0].absolute_index
    rows = [margin + [cell or "" for cell in row] for row in tab.to_polars().iter_rows()]
    if any(mark in xml for mark in _UNREAD_MARKS):
        _restore_unread_cells(rows, xml)
    for row in rows:
        grid.add_row(row)
    _fill_merged_cells(grid.rows, xml)
    return grid


def _extent(xml: bytes) -> tuple[int, int]:
    """The last row and at least the last column that hold a value. Cells that are only formatted do not count."""
    # Searched, not parsed: every tab comes here, and ElementTree would make reading a workbook 3 times as slow.
    last_value = max(xml.rfind(b"v>"), xml.rfind(b"is>"), 0)
    last_row = _ROW_NUMBER.match(xml, max(xml.rfind(b' r="', 0, last_value), 0))
    columns = (column_index(letters.decode()) + 1 for letters in set(_FAR_COLUMN.findall(xml)))
    return int(last_row[1]) if last_row else 0, max(columns, default=26)


def _restore_unread_cells(rows: list[list[str]], xml: bytes) -> None:
    """Puts back error cells, and formulas that were never worked out, so that neither passes for a blank."""
    for cell in _cells(xml):
        kind = cell.get("t")
        if kind not in ("e", None):
            continue
        typed, value = cell.findtext("{*}f", ""), cell.findtext("{*}v")
        if kind == "e":
            # Excel takes a remark such as "- late" for a formula.
            text = typed if value == "#NAME?" and typed.startswith(("-", "+")) else value or "#ERROR!"
        elif typed and not value:
            text = f"={typed}"
        else:
            continue
        if address := _ADDRESS.fullmatch(cell.get("r", "")):
            row, column = int(address[2]) - 1, column_index(address[1])
            if row < len(rows):
                rows[row] += [""] * (column + 1 - len(rows[row]))
                rows[row][column] = text


def _cells(xml: bytes) -> Iterator[ElementTree.Element]:
    """A row at a time, so that a long tab is never in memory as a tree."""
    for _, element in ElementTree.iterparse(io.BytesIO(xml)):
        if element.tag.endswith("}row"):
            yield from element
            element.clear()


def _fill_merged_cells(rows: list[list[str]], xml: bytes) -> None:
    """A cell merged downwards holds for each of its rows."""
    # The cells are nearly all of the XML, so they are cut out before it is parsed.
    before, after = xml[: xml.find(b"sheetData")], xml[xml.rfind(b"sheetData") :].partition(b">")[2]
    if b"mergeCell" not in after:
        return
    for merge in ElementTree.fromstring(before + b"sheetData/>" + after).iterfind("{*}mergeCells/{*}mergeCell"):
        match _ADDRESS.findall(merge.get("ref", "")):
            case [(letters, top), (_, bottom)]:
                column, merged = column_index(letters), rows[int(top) - 1 : int(bottom)]
                if all(column < len(row) for row in merged):
                    for row in merged[1:]:
                        row[column] = merged[0][column]
