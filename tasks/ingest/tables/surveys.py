"""What survey tools add to the answers: more header rows, trial responses, and where the respondent was."""

import csv
import io
import re

from ..formats.grid import Grid
from .block import Block
from .column_words import clean_name, header_key
from .headers import HeaderReader

_IMPORT_ID = ('{"ImportId"', "{'ImportId'")
_CODE = re.compile(r"(\d+_)?[VQ]\d+[\w.#]*")
_SEEN_BUT_UNANSWERED = "-99"
_TIME_ZONE = re.compile(r'"timeZone":\s*"([^"]+)"')
# Qualtrics' response types in words, and as its numeric export has them.
_TRIALS = {"survey preview", "survey test", "spam", "preview spam", "imported spam", "1", "2", "8", "9", "12", "17"}
_TOP_ROWS = 10


def join_qualtrics_headers(rows: list[list[str]], reader: HeaderReader) -> tuple[list[list[str]], str | None]:
    """The rows with Qualtrics' two or three header rows made one, each row in its place; and the export's time zone."""
    top = rows[:_TOP_ROWS]
    ids = next((at for at, row in enumerate(top) if at and any(cell.startswith(_IMPORT_ID) for cell in row)), None)
    index = ids - 1 if ids else next((at for at in range(1, len(top)) if _are_codes(top[at - 1], top[at])), None)
    if index is None:
        return rows, None
    texts = [text.removesuffix(" - Selected Choice") for text in rows[index]]
    codes = rows[index - 1] if index and len(rows[index - 1]) == len(texts) else texts
    header = [
        code if reader.knows(code) and not reader.knows(text) else text for code, text in zip(codes, texts, strict=True)
    ]
    zone = _TIME_ZONE.search("".join(rows[ids])) if ids else None
    answers = [
        ["" if cell == _SEEN_BUT_UNANSWERED else cell for cell in row] if _SEEN_BUT_UNANSWERED in row else row
        for row in rows[(ids or index) + 1 :]
    ]
    return [[]] * index + [header] + [[]] * bool(ids) + answers, zone[1] if zone else None


def _are_codes(row: list[str], below: list[str]) -> bool:
    return any(map(_CODE.fullmatch, row)) and any(header_key(cell) in ("response id", "end date") for cell in below)


def trial_responses(block: Block) -> set[int]:
    """The positions of previews, tests and spam, with one notice for them all."""
    if "finished" not in block.names:
        return set()
    kinds = zip(block.values("status"), block.values("channel"), strict=True)
    trials = {at for at, (status, channel) in enumerate(kinds) if status.lower() in _TRIALS or channel == "preview"}
    if trials:
        cause = f"Survey previews, tests and spam were passed over: {len(trials)}, from this row on."
        block.notice(block.numbers[min(trials)], "survey_trial", cause, "Nothing, unless they were real responses.")
    return trials


def finished_responses(block: Block) -> list[bool]:
    return [cell.lower() not in ("false", "0", "no", "n") for cell in block.values("finished")]


def scrubbed_copy(data: bytes, grids: list[Grid], blocks: list[Block]) -> bytes:
    """The file as it may be kept: itself, or a CSV of its tables without IP addresses and locations."""
    private = [_whereabouts(grid, blocks) for grid in grids]
    if not any(private):
        return data
    ours = [(grid, drop) for grid, drop in zip(grids, private, strict=True) if any(b.grid is grid for b in blocks)]
    text = io.StringIO()
    writer = csv.writer(text)
    for grid, drop in ours:
        if len(ours) > 1:
            writer.writerow([f"Tab {grid.tab}"])
        writer.writerows([cell for index, cell in enumerate(row) if index not in drop] for row in grid.rows)
    return text.getvalue().encode("utf-8-sig")


def _whereabouts(grid: Grid, blocks: list[Block]) -> set[int]:
    own = [block for block in blocks if block.grid is grid]
    top = grid.rows[: own[0].header_row if own else _TOP_ROWS]
    return {
        index
        for row in top + [grid.rows[block.header_row - 1] for block in own[1:]]
        for index, cell in enumerate(row)
        if 0 < len(cell) < 40 and clean_name(header_key(cell)) == "whereabouts"
        if sum(map(bool, row)) > 2
    } | {column.index for block in own for column in block.columns if column.name == "whereabouts"}
