"""One file's bytes in, the record's rows out: bytes to grids, grids to tables, each table by its kind."""

import polars as pl

from ...schemas import limits
from ...schemas.errors import InputError
from ...schemas.settings import Settings
from ...schemas.sheets import Problems
from ...schemas.table import Tables
from .formats.delimited import HEADER_SEARCH_ROWS, SEPARATORS, decode_text, read_delimited
from .formats.documents import is_document, read_document
from .formats.grid import Grid, UnrelatedFile, clean_text
from .formats.workbook import is_workbook, read_workbook
from .roster.rows import ROSTER
from .sheets.rows import SHEETS
from .tables.block import Block
from .tables.frames import empty_frame
from .tables.headers import HeaderReader
from .tables.layout import find_blocks
from .tables.surveys import scrubbed_copy
from .transcripts.captions import is_captions, read_captions
from .transcripts.dialogue import read_dialogue
from .transcripts.speech import Speech
from .transcripts.turns import SCORES, TURNS, speech_rows

__all__ = ["UnrelatedFile", "read_file"]

# The first of two kinds that fit a header equally well is taken.
KINDS = (ROSTER, SHEETS, TURNS, SCORES)
TABLES = ("roster_rows", "ranking_rows", "mark_rows", "remark_rows", "turn_rows", "score_rows")


def read_file(path: str, data: bytes, settings: Settings) -> Tables:
    """The file's rows as typed, without `file_id`, and with null for a cycle or iteration that it does not give.

    "problems" holds the faults of single rows and tabs, and "copy" the bytes that may be kept. A file that cannot be
    trusted as a whole raises InputError, and one that is not ours UnrelatedFile. `path` is only for messages.
    """
    _check_size(path, data)
    if is_workbook(data) and is_document(data):
        return _transcript(path, data, read_dialogue(read_document(path, data)))
    text = None if is_workbook(data) else decode_text(path, data)
    if text is not None and is_captions(text):
        return _transcript(path, data, read_captions(path, text))
    reader = HeaderReader(settings)
    grids = read_workbook(path, data) if text is None else [read_delimited(path, text, reader.count_known)]
    found = [block for grid in grids for block in find_blocks(grid, reader, KINDS)]
    blocks = [block for block in found if not block.grid.hidden]
    if not blocks and text is not None:
        _refuse_disguised(path, text)
        return _transcript(path, data, read_dialogue([line.strip() for line in clean_text(text).split("\n")]))
    if not blocks:
        _refuse_unsplit(grids, reader)
        raise _nothing_found(path, found)
    parts = [block.kind.read(block, settings) for block in blocks]
    if not any(len(frame) for part in parts for frame in part.values()):
        blocks[0].notice(
            None, "no_rows", "The file has headers but no filled rows.", "Bring it again once it is filled."
        )
    problems = [problem for block in blocks for problem in block.problems] + _unread_tabs(grids, found)
    return _tables(parts, problems, scrubbed_copy(data, grids, blocks))


def _transcript(path: str, data: bytes, speech: Speech | None) -> Tables:
    if speech is None:
        raise _nothing_found(path, [])
    cause = f"Cues whose times are damaged were left out: {speech.lost}."
    problems = [Grid(path, "", []).problem("notice", "damaged_cues", None, cause, "Export the file again.")]
    return _tables([{"turn_rows": speech_rows(path, speech)}], problems if speech.lost > 0 else [], data)


def _tables(parts: list[Tables], problems: list[dict[str, object]], copy: bytes) -> Tables:
    return {name: _joined(name, parts) for name in TABLES} | {
        "problems": Problems.of(problems),
        "copy": pl.DataFrame({"data": [copy]}, schema={"data": pl.Binary}),
    }


def _check_size(path: str, data: bytes) -> None:
    if len(data) > limits.MAX_FILE_BYTES:
        raise InputError(f"{path} is larger than {limits.MAX_FILE_BYTES // 10**6} MB, which is the limit. Split it.")
    if not data or data.isspace():
        raise InputError(f"{path} is empty. Export or copy it again.")


def _refuse_disguised(path: str, text: str) -> None:
    """Such a file may look like a table where it came from, so advice on headers would mislead."""
    start = text[:200].lstrip().lower()
    if start.startswith("%pdf"):
        what = "a PDF, which is not read"
    elif start.startswith(("<html", "<!doctype html", "<table", "<?xml")):
        what = "a web page or XML, whatever its name says"
    elif "\0" in start:
        what = "not text in UTF-8, Windows-1252 or UTF-16 with a byte-order mark"
    else:
        return
    raise UnrelatedFile(f'{path} is {what}. If it is a roster or sheets, save it as xlsx or as "CSV UTF-8".')


def _refuse_unsplit(grids: list[Grid], reader: HeaderReader) -> None:
    """Excel puts a CSV into one column when its separator is not the one that Windows is set to."""
    for grid in grids:
        for number, row in enumerate(grid.rows[:HEADER_SEARCH_ROWS], 1):
            if row and any(reader.count_known(row[0].split(separator)) > 3 for separator in SEPARATORS):
                raise InputError(
                    f"{grid.place(number)} has all its headers in one cell, as a CSV was opened without being split. "
                    "Bring that CSV itself, or split the column with Data > Text to Columns."
                )


def _nothing_found(path: str, hidden: list[Block]) -> InputError:
    if hidden:
        return InputError(f"{hidden[0].grid.place()} is hidden, and hidden tabs are not read. Unhide it and save.")
    return UnrelatedFile(
        f"{path} has no header row of a roster (candidate_id, last_name, first_name, company, platoon, squad) or of "
        "sheets (rater_id, ratee_id, rank, assessment, positive_trait_1 and so on), and is no transcript. If it is a "
        "table, add or rename its headers, or map them in peerbrief.toml under [input] headers. In a transcript, "
        'start each turn with its speaker, as in "Okafor: Bring it in."'
    )


def _unread_tabs(grids: list[Grid], found: list[Block]) -> list[dict[str, object]]:
    """Notices of hidden tables, and of tabs that hold more than notes but have no header of ours."""
    notices = []
    for grid in grids:
        ours = any(block.grid is grid for block in found)
        if ours and grid.hidden:
            cause, remedy = "The tab is hidden, and was not read.", "Unhide it if it should count."
            notices.append(grid.problem("notice", "hidden_tab", None, cause, remedy))
        elif not ours and not grid.hidden and sum(sum(map(bool, row)) > 2 for row in grid.rows) > 1:
            cause = "The tab has no header row of a roster or of sheets, and was not read."
            notices.append(grid.problem("notice", "unread_tab", None, cause, "If it should count, add the headers."))
    return notices


def _joined(name: str, parts: list[Tables]) -> pl.DataFrame:
    empty = empty_frame(name)
    frames = [part[name][empty.columns] for part in parts if name in part]
    return pl.concat(frames) if frames else empty
