"""What every format is read into: a grid of text cells, numbered as a spreadsheet shows them."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from ....schemas import limits
from ....schemas.errors import InputError

# Terminal colours, control characters, soft hyphens, zero-width spaces, direction marks and byte-order marks.
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_LINE_BREAK = re.compile(r"\r\n?|[\v\f\u2028\u2029]")
_WHOLE_NUMBER = re.compile(r"(\d+)(?:[.,]00?)?")
# A larger exponent means that the spreadsheet has dropped digits.
_SMALL_EXPONENT = re.compile(r"\d(\.\d+)?E\+0?[0-4]", re.IGNORECASE)
ERROR_CELL = re.compile(r"#(N/A|(NAME\?)|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!)")


class UnrelatedFile(InputError):
    """A file that is none of the kinds that peerbrief takes."""


@dataclass
class Grid:
    """A text file, or one tab of a workbook. `rows[0]` is row 1; a blank cell is empty text; rows may be ragged."""

    path: str
    tab: str
    rows: list[list[str]]
    hidden: bool = False
    # The last character of a text file whose last line has no line end.
    open_end: str = ""
    # Why the rest could not be read. It is raised only if the grid is ours: a letter may well have a stray quote.
    fault: str | None = None

    def place(self, row: int | None = None) -> str:
        return self.path + (f", tab {self.tab!r}" if self.tab else "") + (f", row {row}" if row else "")

    def problem(
        self, severity: str, code: str, row: int | None, cause: str, remedy: str, **more: str | None
    ) -> dict[str, Any]:
        """A row of `Problems`."""
        place = {"file": self.path, "tab": self.tab, "row": row}
        return {"severity": severity, "code": code, "cause": cause, "remedy": remedy, **place, **more}

    def check_size(self, rows: int, columns: int) -> None:
        for count, limit, what in (
            (rows, limits.MAX_ROWS, "rows"),
            (columns, limits.MAX_COLUMNS, "columns"),
            (rows * columns, limits.MAX_CELLS, "cells"),
        ):
            if count > limit:
                raise InputError(
                    f"{self.place()} spans more than {limit:,} {what}, which is the limit. "
                    "Delete any stray cells far from the table, or split the file."
                )

    def add_row(self, cells: list[str]) -> None:
        if max(map(len, cells), default=0) > limits.MAX_CELL_CHARACTERS:
            self.fault = self.fault or self.long_cell()
        self.rows.append(
            [cell.strip() if cell.isascii() and cell.isprintable() else clean_text(cell) for cell in cells]
        )

    def long_cell(self) -> str:
        return (
            f"{self.place(len(self.rows) + 1)} has a cell of more than {limits.MAX_CELL_CHARACTERS:,} characters, "
            "which is the limit. Shorten it, or close a quotation mark that was left open there."
        )


def clean_text(cell: str) -> str:
    text = _INVISIBLE.sub("", _LINE_BREAK.sub("\n", cell)).replace("\xa0", " ")
    return unicodedata.normalize("NFC", text).strip()


def plain_value(cell: str) -> str:
    """A short value on one line, with a whole number as a person writes it: 3.0 and 3E+00 are 3."""
    if whole := _WHOLE_NUMBER.fullmatch(cell):
        return unicodedata.normalize("NFKC", whole[1])
    if _SMALL_EXPONENT.fullmatch(cell) and (number := Decimal(cell)) == int(number):
        return str(int(number))
    return " ".join(cell.split())


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def column_index(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters))) - 1
