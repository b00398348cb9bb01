"""Prints or saves rows as a table, CSV, JSON or a workbook."""

import argparse
import csv
import io
import json
import math
import sys
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

from ..schemas.errors import InputError
from ..schemas.formula_guard import guard_formula

Rows = Sequence[Sequence[Any]]
FIRST_EXCEL_YEAR = 1900
CALENDAR = "ics"


def add_export_options(parser: argparse.ArgumentParser, *more_formats: str) -> None:
    parser.add_argument(
        "--format",
        choices=[*WRITERS, *more_formats],
        help="a table, unless this or the ending of --output says otherwise",
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write to a file")


def chosen_format(options: argparse.Namespace) -> str:
    ending = options.output.suffix.lower().removeprefix(".") if options.output else ""
    return options.format or (ending if ending in (*WRITERS, CALENDAR) else "table")


def export(columns: Sequence[str], rows: Rows, options: argparse.Namespace) -> None:
    kind = chosen_format(options)
    if kind == CALENDAR:
        raise InputError(f"Only action items make a calendar. Use: peerbrief actions export -o {options.output}")
    if kind == "xlsx" and not options.output and sys.stdout.isatty():
        raise InputError("A workbook cannot be shown here. Add --output FILE.xlsx.")
    put_out(WRITERS[kind](columns, rows), f"{len(rows):,} rows", options)


def put_out(content: bytes, what: str, options: argparse.Namespace) -> None:
    if options.output:
        options.output.write_bytes(content)
        print(f"Wrote {what} to {options.output}")
    else:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()


def _table(columns: Sequence[str], rows: Rows) -> bytes:
    from tabulate import tabulate

    def cell(value: Any) -> Any:
        if value is None or isinstance(value, int | float | Decimal):
            return value
        # Control characters in a remark must not reach the terminal.
        return "".join(c if c.isprintable() else " " for c in str(value))

    cells = [[*map(cell, row)] for row in rows]
    texts = [index for index in range(len(columns)) if any(isinstance(row[index], str) for row in cells)]
    table = tabulate(cells, [*map(cell, columns)], floatfmt=".10g", disable_numparse=texts or False)
    return f"{table}\n".encode()


def _csv(columns: Sequence[str], rows: Rows) -> bytes:
    """For Excel, which needs the byte order mark to read UTF-8 and would run a text like =1+1."""
    output = io.StringIO()
    csv.writer(output).writerows(
        [guard_formula(value) if isinstance(value, str) else value for value in row] for row in [columns, *rows]
    )
    return output.getvalue().encode("utf-8-sig")


def _json(columns: Sequence[str], rows: Rows) -> bytes:
    if len(set(columns)) < len(columns):
        raise InputError("Two columns have the same name, so JSON would lose one. Rename one with AS.")

    records = [dict(zip(columns, map(_json_value, row), strict=True)) for row in rows]
    return f"{json.dumps(records, indent=1, ensure_ascii=False, default=str)}\n".encode()


def _json_value(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _json_value(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [*map(_json_value, value)]
    number = float(value) if isinstance(value, Decimal) else value
    return None if isinstance(number, float) and not math.isfinite(number) else number


def _xlsx(columns: Sequence[str], rows: Rows) -> bytes:
    from ..tasks.render.spreadsheet import Tab, workbook

    def cell(value: Any) -> Any:
        if isinstance(value, date) and value.year < FIRST_EXCEL_YEAR:
            return str(value)
        if isinstance(value, int) and abs(value) > sys.float_info.max:
            return str(value)
        return value

    return workbook({"peerbrief": Tab(columns, [[*map(cell, row)] for row in rows])})


WRITERS = {"table": _table, "csv": _csv, "json": _json, "xlsx": _xlsx}
