"""Reads and writes the small tables that a unit keeps in its workspace, and edits in Excel."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from ..schemas.errors import InputError
from ..schemas.formula_guard import guard_formula, unguard_formula


class OwnRow(NamedTuple):
    number: int
    cells: dict[str, str]
    overflows: bool


def read_text(path: Path) -> str:
    """A text file as Excel or Notepad may have saved it."""
    decoded = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if decoded is None:
        raise InputError(f"{path} is not a text file. Save it as UTF-8 text or CSV and try again.")
    return str(decoded)


def read_rows(path: Path, text: str, columns: Sequence[str], needed: Sequence[str]) -> Iterator[OwnRow]:
    """Every row has a cell for each of `columns`. Excel separates with semicolons where decimals take a comma."""
    separator = max(",;\t", key=text.partition("\n")[0].count)
    table = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
    header = [name.strip().lower() for name in next(table, columns)]
    if not set(needed) <= set(header):
        raise InputError(f"{path} needs the columns {' and '.join(needed)}. Correct row 1 and run again.")
    for number, cells in enumerate(table, 2):
        named = dict(zip(header, map(plain_cell, cells), strict=False))
        yield OwnRow(number, {name: named.get(name, "") for name in columns}, any(cells[len(header) :]))


def refuse_faults(path: Path, faults: Sequence[str]) -> None:
    if faults:
        raise InputError("\n  ".join([f"Correct these rows of {path} and run again:", *faults]))


def csv_content(columns: Sequence[str], rows: Iterable[Iterable[str]]) -> bytes:
    """With the byte-order mark by which Excel knows UTF-8."""
    content = io.StringIO()
    csv.writer(content).writerows([columns, *(map(guard_formula, row) for row in rows)])
    return content.getvalue().encode("utf-8-sig")


def plain_cell(cell: str) -> str:
    return unguard_formula(" ".join(cell.split()))
