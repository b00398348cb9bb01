"""Wording that messages and templates share."""

from collections.abc import Mapping
from typing import Any


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def problem_line(problem: Mapping[str, Any]) -> str:
    parts = [problem["file"], *(f"{name} {problem[name]}" for name in ("tab", "row", "column") if problem[name])]
    where = ", ".join(filter(None, parts))
    return f"{where}{': ' * bool(where)}{problem['cause']} {problem['remedy']}".strip()
