"""A workbook of sheets to fill in. Its stamp is three ordinary columns, so it survives being saved as CSV."""

import io
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import xlsxwriter
from xlsxwriter.utility import xl_range_abs
from xlsxwriter.worksheet import Worksheet

from ...schemas.questions import Question
from ...schemas.rubric import Rubric
from .blank_questions import answer_columns, scale_ends

# Three titles and the header come before it.
FIRST_ROW = 5
_FIRST_ANSWER = 2


class Person(NamedTuple):
    candidate_id: str
    last_name: str
    first_name: str

    @property
    def name(self) -> str:
        return ", ".join(filter(None, (self.last_name, self.first_name)))


class Sheet(NamedTuple):
    rater: Person
    ratee: Person
    last_rank: int

    @property
    def is_own(self) -> bool:
        return self.rater == self.ratee


def sheets_workbook(titles: Sequence[str], sheets: list[Sheet], cycle: str, iteration: int, rubric: Rubric) -> bytes:
    answers = answer_columns(rubric)
    # A school's own word would not be known for this column when the workbook is read back.
    rated = "Squadmate" if rubric.squad == Rubric().squad and not rubric.self_ratings else "Person rated"
    widths = [("Rater", 22), (rated, 24), *((column.header, column.width) for column in answers)]
    widths += [("Rater ID", 12), ("Ratee ID", 12), ("Cycle", 10), ("Iteration", 10)]
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        tab, lists = book.add_worksheet("Sheets"), book.add_worksheet("Lists")
        cell = {"text_wrap": True, "valign": "top", "border": 1, "border_color": "#999999", "num_format": "@"}
        header = book.add_format(cell | {"bold": True, "bg_color": "#D9D9D9"})
        given = book.add_format(cell | {"bg_color": "#F2F2F2"})
        # As Text, a remark such as "- late" is not taken for a formula.
        text = book.add_format(cell | {"locked": False})
        number = book.add_format(cell | {"locked": False, "num_format": "0", "align": "center"})
        tab.write_string(0, 0, titles[0], book.add_format({"bold": True, "font_size": 14}))
        tab.write_string(1, 0, titles[1])
        tab.merge_range(2, 0, 2, 5, "")
        tab.write_string(2, 0, titles[2], book.add_format({"text_wrap": True, "valign": "top"}))
        tab.set_row(2, 48 if len(titles[2]) < 330 else 64)
        for column, (name, width) in enumerate(widths):
            tab.set_column(column, column, width)
            tab.write_string(FIRST_ROW - 2, column, name, header)
        for row, sheet in enumerate(sheets, FIRST_ROW - 1):
            stamp = (sheet.rater.candidate_id, sheet.ratee.candidate_id, cycle, str(iteration))
            for at, value in enumerate((sheet.rater.name, sheet.ratee.name, *answers, *stamp)):
                if isinstance(value, str):
                    tab.write_string(row, at, value, given)
                elif sheet.is_own and not value.is_asked_of_self:
                    tab.write_blank(row, at, None, given)
                else:
                    is_number = value.kind == "rank" or (value.scale and not value.scale.labels)
                    tab.write_blank(row, at, None, number if is_number else text)
        _add_drop_downs(tab, lists, sheets, rubric)
        repeated = {"type": "duplicate", "format": book.add_format({"bg_color": "#FFC7CE", "bold": True})}
        for at, column in enumerate(answers, _FIRST_ANSWER):
            for first, last, _ in _rankings(sheets) if column.kind == "rank" else ():
                tab.conditional_format(first, at, last, at, repeated)
        lists.hide()
        tab.freeze_panes(FIRST_ROW - 1, _FIRST_ANSWER)
        tab.set_selection(FIRST_ROW - 1, _FIRST_ANSWER, FIRST_ROW - 1, _FIRST_ANSWER)
        tab.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        # No password: it only stops a slip from changing the names or the stamp.
        tab.protect("", {"format_columns": True, "format_rows": True})
    return output.getvalue()


def _rankings(sheets: list[Sheet]) -> list[tuple[int, int, int]]:
    """For each rater, the first and last of their rows on squadmates, counted from 0, and their last rank."""
    spans = []
    on_others = (pair for pair in enumerate(sheets, FIRST_ROW - 1) if not pair[1].is_own)
    for _, own in groupby(on_others, lambda pair: pair[1].rater):
        rows = list(own)
        spans.append((rows[0][0], rows[-1][0], rows[0][1].last_rank))
    return spans


def _add_drop_downs(tab: Worksheet, lists: Worksheet, sheets: list[Sheet], rubric: Rubric) -> None:
    """The choices stand on a tab of their own, since a list within the rule may hold only 255 characters."""
    listed: dict[tuple[str | int, ...], int] = {}

    def drop_down(choices: Iterable[str | int]) -> dict[str, Any]:
        choices = tuple(choices)
        column = listed.setdefault(choices, len(listed))
        for row, choice in enumerate(choices):
            if isinstance(choice, str):
                lists.write_string(row, column, choice)
            else:
                lists.write_number(row, column, choice)
        source = f"=Lists!{xl_range_abs(0, column, len(choices) - 1, column)}"
        return {"validate": "list", "source": source, "error_message": "Pick one from the list."}

    def on_scale(scale: Question) -> dict[str, Any]:
        ends = f"From {scale_ends(scale)}."[:255]
        between = {"validate": "integer", "criteria": "between", "minimum": scale.low, "maximum": scale.high}
        return (drop_down(scale.labels) if scale.labels else between | {"error_message": ends}) | {
            "input_message": ends
        }

    first, last = FIRST_ROW - 1, FIRST_ROW - 2 + len(sheets)
    words = {"mark": rubric.marks, "trait": sorted(rubric.traits)}
    for at, column in enumerate(answer_columns(rubric), _FIRST_ANSWER):
        if column.kind == "rank":
            for top, bottom, last_rank in _rankings(sheets):
                tab.data_validation(top, at, bottom, at, drop_down(range(1, last_rank + 1)))
        elif column.scale:
            tab.data_validation(first, at, last, at, on_scale(column.scale))
        elif column.kind in words:
            tab.data_validation(first, at, last, at, drop_down(map(str.capitalize, words[column.kind])))
