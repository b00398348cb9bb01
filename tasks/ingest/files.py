"""One file's bytes in, the record's rows out: bytes to grids, grids to tables, each table by its kind."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import polars as pl

from ...schemas import limits
from ...schemas.errors import InputError
from ...schemas.record import ROW_TABLES
from ...schemas.settings import Settings
from ...schemas.sheets import Problems
from ...schemas.table import Tables
from .collector import collector_paused
from .formats.delimited import HEADER_SEARCH_ROWS, SEPARATORS, decode_text, read_delimited
from .formats.documents import is_document, read_document
from .formats.grid import Grid, UnrelatedFile, clean_text
from .formats.workbook import is_workbook, read_workbook
from .roster.rows import ROSTER
from .sheets.rows import SHEETS
from .tables.block import Block, listed, mapping_hint, taken_for
from .tables.frames import empty_frame
from .tables.headers import HeaderReader
from .tables.known import Known
from .tables.layout import find_blocks, guess_block, is_whole
from .tables.surveys import scrubbed_copy
from .transcripts.dialogue import read_dialogue
from .transcripts.exports import read_export
from .transcripts.speech import Speech
from .transcripts.turns import SCORES, TURNS, speech_rows
from .transcripts.word_tables import read_word_talk

__all__ = ["UnrelatedFile", "find_tables", "read_file"]

# The first of two kinds that fit a header equally well is taken.
KINDS = (ROSTER, SHEETS, TURNS, SCORES)
TABLES = (*ROW_TABLES, "turn_rows", "score_rows")


class Found(NamedTuple):
    grids: list[Grid]
    blocks: list[Block]  # Hidden ones too.
    strangers: list[Block]  # Tables of no kind that is known.


@collector_paused()
def read_file(path: str, data: bytes, settings: Settings, known: Known | None = None) -> Tables:
    """The file's rows as typed, without `file_id`, and with null for a cycle or iteration that it does not give.

    "problems" holds the faults of single rows and tabs, and "copy" the bytes that may be kept. A file that cannot be
    trusted as a whole raises InputError, and one that is not ours UnrelatedFile. `path` is only for messages.
    """
    _check_size(path, data)
    if is_workbook(data) and is_document(data):
        return _transcript(path, data, read_word_talk(read_document(path, data)))
    text = None if is_workbook(data) else decode_text(path, data)
    if text is not None and (speech := read_export(path, text)):
        return _transcript(path, data, speech)
    reader = HeaderReader(settings, known)
    grids, found, strangers = _find_tables(path, data, text, settings, reader)
    blocks = [block for block in found if not block.grid.hidden]
    if not blocks and text is not None:
        _refuse_disguised(path, text)
        if speech := read_dialogue([line.strip() for line in clean_text(text).split("\n")]):
            return _transcript(path, data, speech)
        raise _nothing_found(path, [], strangers)
    if not blocks:
        _refuse_unsplit(grids, reader)
        raise _nothing_found(path, found, strangers)
    parts = [block.kind.read(block, settings) for block in blocks]
    if not any(len(frame) for part in parts for frame in part.values()):
        blocks[0].notice(
            None, "no_rows", "The file has headers but no filled rows.", "Bring it again once it is filled."
        )
    problems = [problem for block in blocks for problem in block.problems] + _unread_tabs(grids, found)
    return _tables(parts, problems, scrubbed_copy(data, grids, blocks))


def find_tables(path: str, data: bytes, settings: Settings, known: Known) -> list[Block]:
    """The file's visible tables with their columns worked out, but not yet read."""
    _check_size(path, data)
    text = None if is_workbook(data) else decode_text(path, data)
    if is_document(data) if text is None else read_export(path, text):
        return []
    found = _find_tables(path, data, text, settings, HeaderReader(settings, known))
    return [block for block in found.blocks if not block.grid.hidden]


def _find_tables(path: str, data: bytes, text: str | None, settings: Settings, reader: HeaderReader) -> Found:
    grids = read_workbook(path, data) if text is None else [read_delimited(path, text, reader.count_known)]
    if len(grids) > 1:
        reader = _with_own_rosters(grids, settings, reader)
    found = Found(grids, [], [])
    for grid in grids:
        if blocks := find_blocks(grid, reader, KINDS):
            found.blocks.extend(blocks)
        elif not grid.hidden and (block := guess_block(grid, reader, SHEETS)):
            (found.blocks if is_whole(block) else found.strangers).append(block)
    return found


def _with_own_rosters(grids: list[Grid], settings: Settings, reader: HeaderReader) -> HeaderReader:
    """A workbook's roster helps to read its other tabs."""
    rosters = []
    for grid in grids:
        with suppress(InputError):
            top = replace(grid, rows=grid.rows[:HEADER_SEARCH_ROWS])
            if not grid.hidden and any(block.kind is ROSTER for block in find_blocks(top, reader, KINDS)):
                blocks = [block for block in find_blocks(grid, reader, KINDS) if block.kind is ROSTER]
                rosters += [ROSTER.read(block, settings)["roster_rows"] for block in blocks]
    return HeaderReader(settings, reader.known.with_rosters(rosters)) if rosters else reader


def _transcript(path: str, data: bytes, speech: Speech | None) -> Tables:
    if speech is None:
        raise _nothing_found(path, [], [])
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


def _nothing_found(path: str, hidden: list[Block], strangers: list[Block]) -> InputError:
    if hidden:
        return InputError(f"{hidden[0].grid.place()} is hidden, and hidden tabs are not read. Unhide it and save.")
    if strangers:
        columns = strangers[0].columns
        unknown = [column for column in columns if column.name is None]
        return UnrelatedFile(
            f"{path} has no header row of a roster or of sheets, and is no transcript. {taken_for(columns)}"
            + (f"Not understood: {listed(unknown)}. " if unknown else "")
            + "A roster needs an id or e-mail address (candidate_id), a name (name) and a team (squad). "
            "Sheets need who wrote each (rater_id), whom it is about (ratee_id, or a roster's names in the headers) "
            f"and an answer. Add what is missing, or say which column it is: {mapping_hint(None, 'rater_id')}"
        )
    return UnrelatedFile(
        f"{path} has no header row of a roster (candidate_id, last_name, first_name, company, platoon, squad) or of "
        "sheets (rater_id, ratee_id, rank, assessment, positive_trait_1 and so on), and is no transcript. If it is a "
        "table, add or rename its headers, or map them in peerbrief.toml under [input] headers. In a transcript, "
        'start each turn with its speaker, as in "Okafor: Bring it in." Whisper\'s plain txt has no speakers or '
        "times: export SRT or VTT instead."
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
