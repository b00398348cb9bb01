"""A table of sheets, in any shape, into the record's rankings, marks and remarks."""

from collections import Counter
from typing import Any

import polars as pl

from ....schemas.questions import EITHER
from ....schemas.rubric import FIRST_TEXT_SLOT, SIDES
from ....schemas.settings import Settings
from ....schemas.table import Tables
from ..formats.grid import ERROR_CELL
from ..tables.block import Block, Kind
from ..tables.column_words import SCALE, TEXT
from ..tables.frames import record_frame
from ..tables.stamps import read_cycles, read_iterations
from ..tables.surveys import finished_responses, trial_responses
from ..tables.times import read_times
from .columns import lacks, people, people_columns
from .contents import SELF
from .rankings import best_end
from .shapes import Entries, from_grid, from_ordered_cell, one_a_row
from .study import study
from .unread import check_unknown_columns

# A side, a number, each sheet's trait, and the name of the remarks' column.
Slot = tuple[str, int, list[str], str]


def _read(block: Block, settings: Settings) -> Tables:
    check_unknown_columns(block)
    rater_columns, ratee_columns = people_columns(block.names)
    raters, ratees = people(block, rater_columns), people(block, ratee_columns)
    trials = trial_responses(block)
    own = {ratee for ratee in set(ratees) if SELF.fullmatch(ratee)}
    ratees = [rater if ratee in own else ratee for rater, ratee in zip(raters, ratees, strict=True)]
    shapes = from_grid(block, raters, trials)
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
        ranks = {
            "rank": answers["rank"],
            "whole": [entries.whole] * len(sheets),
            "best": [best_end(block)] * len(sheets),
        }
        tables["ranking_rows"] = sheets.hstack(record_frame("ranking_rows", ranks))
    if "assessment" in answers:
        tables["mark_rows"] = sheets.hstack(record_frame("mark_rows", {"mark": answers["assessment"]}))
    if scales := [name for name in answers if name.startswith(SCALE)]:
        scores = {
            "question": [name.removeprefix(SCALE) for name in scales for _ in numbers],
            "answer": [answer for name in scales for answer in answers[name]],
        }
        tables["scale_rows"] = pl.concat([sheets] * len(scales)).hstack(record_frame("scale_rows", scores))
    if slots := _trait_slots(block, entries) + _text_slots(block, entries):
        remarks: dict[str, list[Any]] = {"side": [], "slot": [], "trait": [], "text": []}
        for side, slot, traits, name in slots:
            remarks["side"] += [side] * len(sheets)
            remarks["slot"] += [slot] * len(sheets)
            remarks["trait"] += traits
            remarks["text"] += _remarks(block, entries, name)
        tables["remark_rows"] = pl.concat([sheets] * len(slots)).hstack(record_frame("remark_rows", remarks))
    return tables


def _trait_slots(block: Block, entries: Entries) -> list[Slot]:
    slots = [
        (side, slot, traits, f"{side}_remark_{slot}")
        for side in SIDES
        for slot in range(1, 10)
        if (traits := entries.answers.get(f"{side}_trait_{slot}"))
    ]
    _refuse_choice_numbers(block, [trait for _, _, traits, _ in slots for trait in traits])
    return slots


def _text_slots(block: Block, entries: Entries) -> list[Slot]:
    numbers: dict[str, int] = {}
    for rubric in block.reader.rubrics:
        for index, question in enumerate(rubric.questions):
            if question.kind == "text" and TEXT + question.key in entries.answers:
                # A table may mix the questions of two cycles' rubrics.
                free = index if index not in numbers.values() else max(numbers.values()) + 1
                numbers.setdefault(question.key, free)
    count = len(entries.positions)
    return [(EITHER, FIRST_TEXT_SLOT + number, [key] * count, TEXT + key) for key, number in numbers.items()]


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


SHEETS = Kind("sheets", lacks, _read, study=study)
