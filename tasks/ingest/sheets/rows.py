"""A table of sheets, in any shape, into the record's rankings, marks and remarks."""

from collections import Counter
from typing import Any

import polars as pl

from ....schemas.rubric import SIDES
from ....schemas.settings import Settings
from ....schemas.table import Tables
from ..formats.grid import ERROR_CELL
from ..tables.block import Block, Kind
from ..tables.column_words import is_answer
from ..tables.frames import record_frame
from ..tables.stamps import read_cycles, read_iterations
from ..tables.surveys import finished_responses, trial_responses
from ..tables.times import read_times
from .columns import check_unknown_columns, lacks, name_matrix_columns, people, people_columns
from .shapes import Entries, from_grid, from_ordered_cell, one_a_row


def _read(block: Block, settings: Settings) -> Tables:
    if not any(is_answer(column.name) for column in block.columns) and not name_matrix_columns(block):
        raise block.missing_error(["ratee_id"])
    check_unknown_columns(block, settings.rubric)
    rater_columns, ratee_columns = people_columns(block.names)
    raters, ratees = people(block, rater_columns), people(block, ratee_columns)
    trials = trial_responses(block)
    shapes = [from_grid(block, trials)]
    if ratee_columns:
        shapes.append(one_a_row(block, ratees, trials))
    elif "rank" in block.names:
        shapes.append(from_ordered_cell(block, trials))
    cycles, iterations = read_cycles(block), read_iterations(block, titles=True)
    by_row: dict[str, list[Any]] = {
        "row": block.numbers,
        "cycle": cycles,
        "iteration": [0 if at in block.faulty else iteration for at, iteration in enumerate(iterations)],
        "rater": raters,
        "submitted_at": read_times(block, zip(cycles, iterations, raters, ratees, strict=True)),
        "finished": finished_responses(block),
    }
    counts: Counter[int] = Counter()
    tables = [_tables(block, by_row, entries, counts) for entries in shapes if entries.positions]
    return {name: pl.concat(t[name] for t in tables if name in t) for name in {name for t in tables for name in t}}


def _tables(block: Block, by_row: dict[str, list[Any]], entries: Entries, counts: Counter[int]) -> Tables:
    """`counts` holds how many entries each row has had so far."""
    numbers = []
    for position in entries.positions:
        counts[position] += 1
        numbers.append(counts[position])
    columns = {name: [values[at] for at in entries.positions] for name, values in by_row.items()}
    columns |= {"tab": [block.grid.tab] * len(numbers), "entry": numbers, "ratee": entries.ratees}
    sheets = record_frame("mark_rows", columns)
    answers, tables = entries.answers, {}
    if "rank" in answers:
        ranks = {"rank": answers["rank"], "whole": [entries.whole] * len(sheets)}
        tables["ranking_rows"] = sheets.hstack(record_frame("ranking_rows", ranks))
    if "assessment" in answers:
        tables["mark_rows"] = sheets.hstack(record_frame("mark_rows", {"mark": answers["assessment"]}))
    if slots := [(side, slot) for side in SIDES for slot in range(1, 10) if f"{side}_trait_{slot}" in answers]:
        remarks: dict[str, list[Any]] = {"side": [], "slot": [], "trait": [], "text": []}
        for side, slot in slots:
            remarks["side"] += [side] * len(sheets)
            remarks["slot"] += [slot] * len(sheets)
            remarks["trait"] += answers[f"{side}_trait_{slot}"]
            remarks["text"] += _remarks(block, entries, f"{side}_remark_{slot}")
        _refuse_choice_numbers(block, remarks["trait"])
        tables["remark_rows"] = pl.concat([sheets] * len(slots)).hstack(record_frame("remark_rows", remarks))
    return tables


def _remarks(block: Block, entries: Entries, name: str) -> list[str]:
    """A column of remarks, without any that a spreadsheet has turned into an error."""
    texts = entries.answers.get(name) or [""] * len(entries.positions)
    for at in [at for at, text in enumerate(texts) if text[:1] == "#" and ERROR_CELL.fullmatch(text)]:
        cause = "The spreadsheet has turned the remark into an error. Its trait still counts."
        remedy = "Type it again, with an apostrophe before a leading =, + or -."
        block.notice(block.numbers[entries.positions[at]], "error_cell", cause, remedy, column=name)
        texts[at] = ""
    return texts


def _refuse_choice_numbers(block: Block, traits: list[str]) -> None:
    """A survey's numbers for its choices would pass for ids and ranks."""
    if "finished" in block.names and any(traits) and all(trait.isdecimal() for trait in traits if trait):
        raise block.error('the survey gives its choices as numbers. Export it again with "Export labels" chosen.')


SHEETS = Kind("sheets", lacks, _read)
