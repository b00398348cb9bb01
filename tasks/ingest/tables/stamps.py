"""The cycle and iteration that a file itself gives its rows: in a column, a tab's name or a title."""

import re

from ..formats.grid import ERROR_CELL
from .block import Block
from .column_words import ORDINALS, header_key

_NUMBERS = {
    word: number
    for words in (ORDINALS, "one two three four five six seven eight nine".split(), "i ii iii iv v vi".split())  # noqa: SIM905
    for number, word in enumerate(words, 1)
}
_WORD = "(?:iteration|iter|round)"
_CELL = re.compile(rf"(?:(?:{_WORD}|it|eval|evaluation|peer eval) )?(\w+)(?: st| nd| rd| th)?(?: {_WORD})?")
_TITLE = re.compile(
    rf"\b{_WORD} (?:no )?(\d+)\b( (?:and|to|through) \d| \d{{1,2}}$)?|\b(\d+) (?:st|nd|rd|th) {_WORD}\b"
)
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_MADE_A_DATE = re.compile(rf"\d{{4}}-\d\d-\d\d \d\d:\d\d:\d\d|\d{{1,2}}-{_MONTH}", re.IGNORECASE)
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
_LAST_ITERATION = 999


def iteration_named(title: str) -> int | None:
    """The one iteration that a title or a tab's name speaks of."""
    found = _TITLE.findall(header_key(title))
    if len(found) != 1 or found[0][1]:
        return None
    return _number(found[0][0] or found[0][2]) or None


def read_iterations(block: Block, titles: bool) -> list[int | None]:
    """Each row's iteration. A row where it is unreadable, or at odds with the tab's name, is set aside."""
    cells = block.values("iteration")
    numbers = {cell: _cell_iteration(cell) for cell in set(cells) if cell}
    by_tab = iteration_named(block.grid.tab)
    iterations: list[int | None] = []
    for position, cell in enumerate(cells):
        iteration = numbers[cell] if cell else block.titled[position] if titles else None
        if iteration == 0:
            cause, remedy = "The iteration is not a whole number from 1.", "Type the iteration's number, such as 2."
            block.set_aside(position, "unreadable_iteration", cause, remedy, column="iteration", detail=cell)
        elif iteration and by_tab and iteration != by_tab:
            cause = f"The row is marked iteration {iteration}, but its tab is named for iteration {by_tab}."
            remedy = "Correct the row or its title, or rename the tab."
            block.set_aside(position, "iteration_conflict", cause, remedy, column="iteration")
        iterations.append(iteration or by_tab)
    return iterations


def read_cycles(block: Block) -> list[str]:
    cycles = block.values("cycle")
    set_aside_mangled(block, "cycle", cycles)
    return ["" if position in block.faulty and _mangling(cycle) else cycle for position, cycle in enumerate(cycles)]


def set_aside_mangled(block: Block, name: str, values: list[str]) -> None:
    """Sets aside rows whose id, name or unit a spreadsheet has changed into something else."""
    faults = {value: fault for value in set(values) if (fault := _mangling(value))}
    for position, value in enumerate(values if faults else ()):
        if value in faults:
            remedy = "Format the column as Text and type the value again."
            cause = f"The spreadsheet has turned {name} into {faults[value]}."
            block.set_aside(position, "mangled_cell", cause, remedy, column=name, detail=value)


def _mangling(value: str) -> str | None:
    if ERROR_CELL.fullmatch(value):
        return "an error"
    if value.startswith("="):
        return "a formula with no value"
    if _MADE_A_DATE.fullmatch(value):
        return "a date"
    return "a rounded number" if _ROUNDED.fullmatch(value) else None


def _cell_iteration(cell: str) -> int:
    match = None if cell.startswith("-") else _CELL.fullmatch(header_key(cell))
    return _number(match[1]) if match else 0


def _number(word: str) -> int:
    number = int(word) if word.isdecimal() and len(word) < 9 else _NUMBERS.get(word, 0)
    return number if number <= _LAST_ITERATION else 0
