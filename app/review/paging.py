"""Puts a long list in order, and cuts it into pages."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def unit_order(unit: tuple[str, ...]) -> list[tuple[int, str]]:
    """Shorter names first puts squad 2 before squad 10."""
    return [(len(name), name) for name in unit]


def in_pages(rows: Sequence[T], size: int, asked: int) -> tuple[list[Sequence[T]], int]:
    """The pages, of which there is at least one, and the number of the one nearest to `asked`, from 1."""
    pages = [rows[start : start + size] for start in range(0, len(rows) or 1, size)]
    return pages, min(max(asked, 1), len(pages))
