"""A turns table, a scores table or an export's speech into the record's rows."""

import math
import re
from collections import Counter
from pathlib import PureWindowsPath

import polars as pl

from ....schemas import limits
from ....schemas.errors import InputError
from ....schemas.settings import Settings
from ....schemas.table import Tables
from ..tables.block import Block, Kind, plain_names
from ..tables.frames import record_frame, sound_rows
from ..tables.headers import Column
from ..tables.stamps import read_cycles
from ..tables.times import read_day
from .clocks import CLOCK, seconds
from .speech import Speech, join_pieces

_DAY_IN_NAME = re.compile(r"(?<!\d)(20\d\d)([-_.]?)([01]\d)\2([0-3]\d)(?!\d)")


def file_stem(path: str) -> str:
    return PureWindowsPath(path).stem  # Which splits at either kind of slash.


def speech_rows(path: str, speech: Speech) -> pl.DataFrame:
    """`transcript_id` is left null, as for a table that has none."""
    turns = join_pieces(speech.pieces)
    if not turns:
        raise InputError(f"{path} is a transcript with no words in it. Export it again.")
    if len(turns) > limits.MAX_ROWS:
        raise InputError(f"{path} has more than {limits.MAX_ROWS:,} turns, which is the limit. Split it.")
    texts = [turn.text for turn in turns]
    for turn, text in zip(turns, texts, strict=True):
        if len(text) > limits.MAX_CELL_CHARACTERS:
            raise InputError(
                f"{path}, line or cue {turn.row}, starts a turn of more than {limits.MAX_CELL_CHARACTERS:,} "
                "characters, which is the limit. Break it up."
            )
    named = _DAY_IN_NAME.search(file_stem(path))
    day = speech.date or (read_day("-".join(named.group(1, 3, 4))) if named else None)
    columns = {name: [getattr(turn, name) for turn in turns] for name in ("row", "speaker", "start_s", "end_s")}
    columns |= {name: [None] * len(turns) for name in ("transcript_id", "team_id", "tags", "kind", "cycle")}
    columns |= {"tab": [""] * len(turns), "turn": range(len(turns)), "text": texts, "date": [day] * len(turns)}
    return record_frame("turn_rows", columns)


def _turns_lack(columns: list[Column]) -> list[str] | None:
    names = plain_names(columns)
    if "text" in names:
        return [] if names & {"speaker", "transcript_id", "turn"} else None
    return ["text"] if "speaker" in names and names & {"transcript_id", "turn"} else None


def _read_turns(block: Block, settings: Settings) -> Tables:
    block.refuse_misspelt(("kind", "transcript_id", "speaker"))
    ids = _ids(block) if "transcript_id" in block.names else [""] * len(block.rows)
    speakers, texts = block.values("speaker"), [" ".join(cell.split()) for cell in block.cells("text")]
    days = {cell: read_day(cell) for cell in set(block.values("recorded_at"))}
    if any(cell and not day for cell, day in days.items()):
        cause = "Dates that are unreadable, or could be read two ways, were left out."
        block.notice(None, "unreadable_date", cause, "Write them like 2026-03-14.", column="date")
    rows = {
        "transcript_id": ids,
        "turn": _turn_numbers(block, ids, list(zip(speakers, texts, strict=True))),
        "speaker": speakers,
        "text": texts,
        "start_s": [_seconds(cell) for cell in block.first_filled(("start_s", "submitted_at"))],
        "end_s": [_seconds(cell) for cell in block.values("end_s")],
        "team_id": block.values("team_id"),
        "tags": block.values("tags"),
        "kind": [kind.casefold() for kind in block.values("kind")],
        "cycle": read_cycles(block),
        "date": [days[cell] for cell in block.values("recorded_at")],
    }
    return {"turn_rows": sound_rows(block, "turn_rows", rows).with_columns(pl.col("text").fill_null(""))}


def _turn_numbers(block: Block, ids: list[str], said: list[tuple[str, str]]) -> list[int]:
    """A turn may come again with the same words, as when several people tagged it."""
    numbers, counts, first = [], Counter[str](), {}
    numbered = "turn" in block.names
    for position, (transcript, cell) in enumerate(zip(ids, block.values("turn"), strict=True)):
        readable = cell.isdecimal() and len(cell) < 16
        numbers.append(int(cell) if readable else counts[transcript])
        counts[transcript] += 1
        if numbered and not readable:
            block.set_aside(position, "unreadable_turn", "The turn is not a whole number.", "Number it.", column="turn")
        elif first.setdefault((transcript, numbers[-1]), said[position]) != said[position]:
            cause = "An earlier row of the transcript has the same turn number and other words."
            block.set_aside(position, "repeated_turn", cause, "Give each turn its own number.", column="turn")
    return numbers


def _scores_lack(columns: list[Column]) -> list[str] | None:
    names = plain_names(columns)
    return [] if {"transcript_id", "score"} <= names and not names & {"text", "speaker"} else None


def _read_scores(block: Block, settings: Settings) -> Tables:
    ids, cells = _ids(block), block.values("score")
    scores = [_number(cell) for cell in cells]
    given: dict[str, set[float]] = {}
    for transcript, score in zip(ids, scores, strict=True):
        given.setdefault(transcript, set()).update([] if score is None else [score])
    for position, (transcript, cell, score) in enumerate(zip(ids, cells, scores, strict=True)):
        if cell and score is None:
            block.set_aside(position, "unreadable_score", "The score is no number.", "Correct it.", column="score")
        elif len(given[transcript]) > 1:
            cause = "The table gives this transcript different scores."
            block.set_aside(position, "conflicting_scores", cause, "Keep one row for it.", column="score")
    rows = {"transcript_id": ids, "score": scores} | {name: block.values(name) for name in ("team_id", "condition")}
    return {"score_rows": sound_rows(block, "score_rows", rows).drop_nulls("score")}


def _ids(block: Block) -> list[str]:
    ids = block.values("transcript_id")
    for position in (position for position, typed in enumerate(ids) if not typed):
        block.set_aside(
            position, "no_transcript", "The row names no transcript.", "Fill it in.", column="transcript_id"
        )
    return ids


def _number(cell: str) -> float | None:
    try:
        # A comma before three digits may mark thousands or decimals, so that is left unread.
        number = float(re.sub(r",(?!\d{3}$)", ".", cell.removesuffix("%")))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def _seconds(cell: str) -> float | None:
    if not cell:
        return None
    return seconds(cell) if re.fullmatch(CLOCK, cell) else _number(cell.replace(",", "."))


TURNS = Kind("a turns table", _turns_lack, _read_turns, of_transcripts=True)
SCORES = Kind("a scores table", _scores_lack, _read_scores, of_transcripts=True)
