"""CSV and TSV into a grid."""

import csv
import io
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from math import inf

import charset_normalizer

from .grid import Grid, UnrelatedFile

SEPARATORS = ",;\t|"
HEADER_SEARCH_ROWS = 100
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# A Mac's accented letters, which in Windows-1252 would be signs that stand in no word.
_MAC_ACCENT = re.compile(rb"[A-Za-z][\x87-\x8f\x9f\xbe\xbf]|[a-z]\x96[a-z]")
_SAMPLE_CHARACTERS = 200_000


def decode_text(path: str, data: bytes) -> str:
    # The library's own ranking can prefer Windows-1252 for good UTF-8 that has a little Chinese in it.
    readings = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    decoded = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
    # Only a Mac ends its lines so.
    mac_lines = b"\r" in data and b"\r\n" not in data and b"\0" not in data
    if (decoded is None or decoded.encoding == "cp1252") and mac_lines and _MAC_ACCENT.search(data):
        return data.decode("mac_roman")
    if decoded is None:
        raise UnrelatedFile(
            f"{path} is neither an xlsx workbook nor text in UTF-8, UTF-16 or Windows-1252. "
            'If it is a roster or sheets, save it as xlsx or as "CSV UTF-8".'
        )
    return str(decoded)


def read_delimited(path: str, text: str, count_headers: Callable[[list[str]], int]) -> Grid:
    """The file split at whichever separator brings out the most known headers."""
    if text[:4].lower() == "sep=":
        # Excel does not show this line, so it has no row number.
        text = text[len(io.StringIO(text[:100], newline="").readline()) :]
    known = {separator: _most_headers(text, separator, count_headers) for separator in SEPARATORS}
    if not any(known.values()):
        known = {separator: _even_width(text, separator) for separator in SEPARATORS}
    separator = max(known, key=known.__getitem__)
    grid = Grid(path, "", [], open_end=text.rstrip(" \x1a\0")[-1:].strip("\r\n"))
    if known[separator]:
        _fill(grid, text, separator)
    return grid


def _most_headers(text: str, separator: str, count_headers: Callable[[list[str]], int]) -> int:
    most = 0
    rows = csv.reader(io.StringIO(text[:_SAMPLE_CHARACTERS], newline=""), delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):
        for row in islice(rows, HEADER_SEARCH_ROWS):
            most = max(most, count_headers(row) if len(row) > 1 else 0)
            if most > 4:
                break
    return most


def _even_width(text: str, separator: str) -> int:
    """How many cells the first rows have, if they all have as many, and enough for sheets."""
    widths = set()
    with suppress(csv.Error):
        widths = set(
            map(len, islice(csv.reader(io.StringIO(text[:_SAMPLE_CHARACTERS], newline=""), delimiter=separator), 4))
        )
    return min(widths) if len(widths) == 1 and min(widths) > 2 else 0


def _fill(grid: Grid, text: str, separator: str) -> None:
    width = 0
    try:
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True):
            width = max(width, len(row))
            grid.check_size(len(grid.rows) + 1, width)
            grid.add_row(row)
    except csv.Error as error:
        place = grid.place(len(grid.rows) + 1)
        if "field limit" in str(error):
            grid.fault = grid.long_cell()
        elif "end of data" in str(error):
            grid.fault = (
                f"{place} opens a quotation mark that is never closed, so the file seems cut off. "
                "Export or copy it again, or close the quotation mark."
            )
        else:
            grid.fault = (
                f"{place} has a stray quotation mark, so its cells cannot be told apart. "
                'Put the whole cell in quotation marks and double those inside it (""), or bring the file as xlsx.'
            )
