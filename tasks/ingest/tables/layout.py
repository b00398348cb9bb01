"""Finds the tables of a grid among its titles, blank rows, repeated headers and footers."""

import re
from collections.abc import Sequence
from itertools import islice

from ....schemas.errors import InputError
from ..formats.delimited import HEADER_SEARCH_ROWS, SEPARATORS
from ..formats.grid import Grid
from .block import Block, Kind
from .column_words import IGNORE, is_prose
from .headers import HeaderReader
from .stamps import iteration_named
from .surveys import join_qualtrics_headers
from .teammates import join_question_tables

_FOOTER = re.compile(
    r"((grand |sub)?totals?|sum|count|average|mean)( \w+)?\W*\d*|end of \w+|page \d+( of \d+)?", re.IGNORECASE
)
_WORD = re.compile(r"\w")
_CANVAS_ROW = re.compile(r"Points Possible|Manual Posting|Muted")
_VALUE = re.compile(r"[\d\W]*\d[\d\W]*([AP]M.*)?|\S+@\S+")


def find_blocks(grid: Grid, reader: HeaderReader, kinds: Sequence[Kind]) -> list[Block]:
    """The grid's tables, none if it is unrelated. A header that is nearly ours is an error."""
    return _checked(grid, unchecked_blocks(grid, reader, kinds))


def unchecked_blocks(grid: Grid, reader: HeaderReader, kinds: Sequence[Kind]) -> list[Block]:
    return _collect(grid, *_joined_rows(grid, reader), reader, kinds)


def guess_block(grid: Grid, reader: HeaderReader, kind: Kind) -> Block | None:
    """The table of a grid whose headers do not tell its kind, with its columns studied as of this kind."""
    rows, time_zone = _joined_rows(grid, reader)
    top = [(index, row) for index, row in enumerate(rows[:HEADER_SEARCH_ROWS]) if any(row)]
    widest = max((sum(map(bool, row)) for _, row in top), default=0)
    wide = [(index, row) for index, row in top if sum(map(bool, row)) > 0.6 * widest]
    if widest < 2 or not wide or not (below := next((row for index, row in top if index > wide[0][0]), None)):
        return None
    index, row = wide[0]
    if not _is_header(row, below, reader):
        return None
    first = Block(grid, kind, index + 1, kind.sees(reader.columns(row, [])), reader, len(row))
    return _collect(grid, rows, time_zone, reader, [kind], first)[0]


def is_whole(block: Block) -> bool:
    """Whether a guessed table has all that its kind needs. If so, it is checked like any other."""
    return block.kind.lacks(block.columns) == [] and bool(_checked(block.grid, [block]))


def _is_header(row: list[str], below: list[str], reader: HeaderReader) -> bool:
    """Messages quote a header, so a row of answers must never pass for one."""
    known = sum(column.name not in (None, IGNORE) for column in reader.columns(row, []))
    if known > 1:
        return True
    covers = len(below) <= len(row) and all(header or not cell for header, cell in zip(row, below, strict=False))
    return covers and not any(map(_VALUE.fullmatch, row)) and (bool(known) or any(map(_VALUE.fullmatch, below)))


def _joined_rows(grid: Grid, reader: HeaderReader) -> tuple[list[list[str]], str | None]:
    return join_qualtrics_headers(join_question_tables(grid.rows), reader)


def _collect(
    grid: Grid,
    rows: list[list[str]],
    time_zone: str | None,
    reader: HeaderReader,
    kinds: Sequence[Kind],
    first: Block | None = None,
) -> list[Block]:
    blocks: list[Block] = []
    titled = None
    for index, row in enumerate(rows):
        if not blocks and index >= HEADER_SEARCH_ROWS:
            break
        filled = list(filter(None, row))
        if not filled:
            continue
        # Within a table, a look at a few short cells keeps the search for another header cheap.
        sample = [cell for cell in filled[:4] if len(cell) < 30 and cell[0].isalpha()] if blocks else filled
        may_be_header = len(filled) > 1 and any(map(reader.knows, sample))
        under_header = bool(blocks) and blocks[-1].header_row == index
        if first:
            block = first if first.header_row == index + 1 else None
            if blocks and row == rows[first.header_row - 1]:
                continue
        else:
            block = _block_at(grid, rows, index, under_header, reader, kinds) if may_be_header else None
        if block:
            block.time_zone = time_zone
            if blocks and not blocks[-1].rows:
                blocks.pop()
            blocks.append(block)
        elif (not blocks or len(filled) == 1) and (named := _title_iteration(filled, bool(blocks))):
            titled = named
        elif blocks:
            _add_row(blocks[-1], row, filled, index + 1, titled)
    for block in blocks:
        if block.kind.study and not grid.hidden:
            block.kind.study(block)
    return blocks


def _checked(grid: Grid, blocks: list[Block]) -> list[Block]:
    if grid.hidden:
        return blocks
    if blocks and grid.fault:
        raise InputError(grid.fault)
    for block in blocks:
        if lacking := block.kind.lacks(block.columns):
            raise block.missing_error(lacking)
    if blocks and grid.open_end:
        _check_open_end(blocks[-1])
    return blocks


def _block_at(
    grid: Grid, rows: list[list[str]], index: int, under_header: bool, reader: HeaderReader, kinds: Sequence[Kind]
) -> Block | None:
    row, above = rows[index], rows[index - 1] if index else []
    if under_header and len(row) == len(above):
        # A header of two rows, some of whose cells span both.
        row = [cell or upper for cell, upper in zip(row, above, strict=True)]
    columns = reader.columns(row, above)
    fits = [(len(lacking), kind) for kind in kinds if (lacking := kind.lacks(kind.sees(columns))) is not None]
    if not fits:
        return None
    kind = min(fits, key=lambda fit: fit[0])[1]
    return Block(grid, kind, index + 1, kind.sees(columns), reader, len(rows[index]))


def _title_iteration(filled: list[str], within_table: bool) -> int | None:
    title = " ".join(filled)
    return None if within_table and len(title) > 60 else iteration_named(title)


def _add_row(block: Block, row: list[str], filled: list[str], number: int, titled: int | None) -> None:
    if _is_decoration(filled, len(block.columns)):
        return
    if len(filled) == 1 and _pass_over_note(block, filled[0], number):
        return
    width = block.width
    block.rows.append(row if len(row) >= width else row + [""] * (width - len(row)))
    block.numbers.append(number)
    block.titled.append(titled)
    if any(islice(row, width, None)):
        block.set_aside(
            len(block.rows) - 1,
            "too_many_cells",
            "The row has more cells than the header, so they may have slipped into the wrong columns.",
            "Put quotation marks round any cell that holds the separator, or give the last column a header.",
        )


def _is_decoration(filled: list[str], columns: int) -> bool:
    """A rule of dashes, or a line of totals."""
    if _CANVAS_ROW.fullmatch(filled[0]):
        return True
    if _FOOTER.fullmatch(filled[0]):
        return len(filled) < columns and not any(cell[0].isalpha() for cell in filled[1:])
    return not any(map(_WORD.search, filled))


def _pass_over_note(block: Block, cell: str, number: int) -> bool:
    if max(map(cell.count, SEPARATORS)) >= max(len(block.columns) - 1, 2):
        cause = "The whole row is in one cell, as when its separator differs from the header's. It was set aside."
        block.problems.append(
            block.grid.problem("set_aside", "unsplit_row", number, cause, "Split it into the header's columns.")
        )
    elif " " in cell:
        cause = "The row has only one cell, and was passed over as a note."
        block.notice(number, "note_row", cause, "If it is more than a note, fill in its other cells.", detail=cell)
    else:
        return False
    return True


def _check_open_end(block: Block) -> None:
    """A last line without a line end is complete only if it has all its cells."""
    grid = block.grid
    last = grid.rows[-1]
    filled = list(filter(None, last))
    if not filled or _is_decoration(filled, len(block.columns)):
        return
    if len(last) <= block.columns[-1].index:
        raise InputError(
            f"{grid.place(len(grid.rows))} stops after {len(last)} of {block.width} cells, so the file seems cut off. "
            "Export or copy it again. If it is complete, add a line end after its last row."
        )
    if block.rows and is_prose(block.columns[-1].name) and grid.open_end not in '".!?':
        cause = "The file ends without a line end, so its last remark may be cut short. It was read as it stands."
        block.notice(len(grid.rows), "open_end", cause, "Check that remark, and export the file again if it is cut.")
