"""Rows of the problems table, and the rule that keeps one fault from being listed thousands of times."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import polars as pl

from .sheets import Problems
from .wording import counted

Problem = dict[str, Any]

# More rows than this with the very same fault in one file are reported as one problem.
_MANY = 100


class FaultySheet(NamedTuple):
    """What a fix needs to know of a sheet that a problem is about. It has no rank, mark or remark."""

    file_id: int
    row: int
    rater: str
    ratee: str
    rater_id: str | None
    unit: tuple[str, ...]  # The rater's squad, or else that of the person rated. Empty if neither is known.
    suggested: str | None = None  # The id of the person who is nearest to a name in doubt.


def faulty_sheets(stored: Problem) -> list[FaultySheet]:
    sheets = (FaultySheet(*cells) for cells in json.loads(stored["sheets"] or "[]"))
    return [sheet._replace(unit=tuple(sheet.unit)) for sheet in sheets]


def _stored_sheets(problems: Iterable[Problem]) -> str | None:
    sheets = list(dict.fromkeys(sheet for found in problems for sheet in found.get("sheets") or ()))
    return json.dumps(sheets) if sheets else None


def problem(code: str, cause: str, remedy: str, severity: str = "set_aside", **place: Any) -> Problem:
    return {"severity": severity, "code": code, "cause": cause, "remedy": remedy} | place


def listed(items: Sequence[object], most: int = 12) -> str:
    shown = ", ".join(map(str, items[:most]))
    return shown if len(items) <= most else f"{shown} and {len(items) - most} more"


def as_one(first: Problem, rows: Sequence[int], details: Sequence[str]) -> Problem:
    """One problem that stands for the same fault on many rows."""
    return first | {
        "row": rows[0],
        "cause": f"{first['cause']} This holds for {counted(len(rows), 'row')}: {listed(rows)}.",
        "detail": listed(details, 200) or None,
    }


def problem_table(problems: Iterable[Problem]) -> pl.DataFrame:
    alike = defaultdict(list)
    for found in problems:
        alike[tuple(found.get(key) for key in ("file", "tab", "column", "cause", "remedy"))].append(found)
    kept = []
    for group in alike.values():
        # One row of a ranking grid may have the same fault in several cells.
        details: dict[int, set[str]] = defaultdict(set)
        in_row = defaultdict(list)
        for found in group:
            details[found.get("row") or 0].add(found.get("detail") or "")
            in_row[found.get("row") or 0].append(found)
        by_row = {row: " ".join(sorted(details[row])).strip() for row in sorted(details)}
        if len(by_row) > _MANY:
            whole = as_one(group[0], list(by_row), [f"row {row}: {detail}" for row, detail in by_row.items()])
            kept.append(whole | {"sheets": _stored_sheets(group)})
        else:
            kept += [
                group[0] | {"row": row or None, "detail": detail or None, "sheets": _stored_sheets(in_row[row])}
                for row, detail in by_row.items()
            ]
    table = Problems.of(kept).with_columns(pl.col("tab").replace("", None))
    return table.sort(pl.col("severity") == "notice", "file", "tab", "row", "code", "column", "cause", "remedy")
