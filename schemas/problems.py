"""Rows of the problems table, and the rule that keeps one fault from being listed thousands of times."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import polars as pl

from .sheets import Problems
from .wording import counted

Problem = dict[str, Any]

# More rows than this with the very same fault in one file are reported as one problem.
_MANY = 100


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
        for found in group:
            details[found.get("row") or 0].add(found.get("detail") or "")
        by_row = {row: " ".join(sorted(details[row])).strip() for row in sorted(details)}
        if len(by_row) > _MANY:
            kept.append(as_one(group[0], list(by_row), [f"row {row}: {detail}" for row, detail in by_row.items()]))
        else:
            kept += [group[0] | {"row": row or None, "detail": detail or None} for row, detail in by_row.items()]
    table = Problems.of(kept).with_columns(pl.col("tab").replace("", None))
    return table.sort(pl.col("severity") == "notice", "file", "tab", "row", "code", "column", "cause", "remedy")
