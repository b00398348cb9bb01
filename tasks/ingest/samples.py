"""A table's columns with their first cells, for a person to say what each means. The file need not be readable."""

from dataclasses import dataclass

from ...schemas.errors import InputError
from ...schemas.settings import Settings
from .files import KINDS
from .formats.delimited import HEADER_SEARCH_ROWS, decode_text, read_delimited
from .formats.documents import is_document
from .formats.grid import Grid
from .formats.workbook import is_workbook, read_workbook
from .sheets.rows import SHEETS
from .tables.block import Block
from .tables.headers import Column, HeaderReader
from .tables.known import Known
from .tables.layout import guess_block, unchecked_blocks

ROWS, MOST_COLUMNS, LONGEST_CELL = 3, 80, 90


@dataclass(frozen=True)
class SampleColumn:
    header: str  # As the settings would map it: a grid's columns share their question.
    name: str | None  # What it was taken for.
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Sample:
    place: str
    columns: tuple[SampleColumn, ...]
    in_doubt: bool = False


def sample_of(path: str, data: bytes, settings: Settings, known: Known) -> Sample | None:
    """Of the file's table that is least understood; None if it has nothing like a table."""
    reader = HeaderReader(settings, known)
    try:
        if not is_workbook(data):
            grids = [read_delimited(path, decode_text(path, data), reader.count_known)]
        else:
            grids = [] if is_document(data) else read_workbook(path, data)
    except InputError:
        return None
    blocks = [block for grid in grids if not grid.hidden for block in _blocks(grid, reader) if block.rows]
    if not blocks:
        return None
    block = max(blocks, key=lambda block: sum(column.name is None for column in block.columns))
    firsts: dict[str, Column] = {}
    for column in block.columns:
        firsts.setdefault(column.question.strip(), column)
    columns = [
        SampleColumn(header, column.name, tuple(cell[:LONGEST_CELL] for cell in block.cells_of(column)[:ROWS]))
        for header, column in firsts.items()
        if header
    ]
    return Sample(block.grid.place(), tuple(columns[:MOST_COLUMNS]))


def _blocks(grid: Grid, reader: HeaderReader) -> list[Block]:
    try:
        if blocks := unchecked_blocks(grid, reader, KINDS):
            return blocks
        if block := guess_block(grid, reader, SHEETS):
            return [block]
    except InputError:
        pass
    return _plain_table(grid, reader)


def _plain_table(grid: Grid, reader: HeaderReader) -> list[Block]:
    """Where no header is known, the first full row that has as many cells as the next two is taken for it."""
    for index, row in enumerate(grid.rows[:HEADER_SEARCH_ROWS]):
        below = grid.rows[index + 1 : index + 1 + ROWS]
        if len(row) > 2 and all(row) and [len(other) for other in below[:2]] == [len(row)] * 2:
            rows = [other for other in below if len(other) == len(row)]
            return [Block(grid, SHEETS, index + 1, SHEETS.sees(reader.columns(row, [])), reader, len(row), rows)]
    return []
