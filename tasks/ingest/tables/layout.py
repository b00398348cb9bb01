"""Finds the tables of a grid among its titles, blank rows, repeated headers and footers."""

import re
from collections.abc import Sequence
from itertools import islice

from ....schemas.errors import InputError
from ..formats.delimited import HEADER_SEARCH_ROWS, SEPARATORS
from ..formats.grid import Grid
from .block import Block, Kind
from .headers import HeaderReader
from .stamps import iteration_named
from .surveys import join_qualtrics_headers

_FOOTER = re.compile(
    r"((grand |sub)?totals?|sum|count|average|mean)( \w+)?\W*\d*|end of \w+|page \d+( of \d+)?", re.IGNORECASE
)
_WORD = re.compile(r"\w")


def find_blocks(grid: Grid, reader: HeaderReader, kinds: Sequence[Kind]) -> list[Block]:
    """The grid's tables, none if it is unrelated. A header that is nearly ours is an error."""
    rows, time_zone = join_qualtrics_headers(grid.rows, reader)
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
        if may_be_header and (block := _block_at(grid, rows, index, under_header, reader, kinds)):
            block.time_zone = time_zone
            if blocks and not blocks[-1].rows:
                blocks.pop()
            blocks.append(block)
        elif (not blocks or len(filled) == 1) and (named := _title_iteration(filled, bool(blocks))):
            titled = named
        elif blocks:
            _add_row(blocks[-1], row, filled, index + 1, titled)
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
    return Block(grid, kind, index + 1, kind.sees(columns))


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
    if block.rows and "_remark_" in (block.columns[-1].name or "") and grid.open_end not in '".!?':
        cause = "The file ends without a line end, so its last remark may be cut short. It was read as it stands."
        block.notice(len(grid.rows), "open_end", cause, "Check that remark, and export the file again if it is cut.")
