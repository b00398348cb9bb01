"""Leaves out the quotes that a one-page form has no room for."""

from collections.abc import Collection

import polars as pl

from .leads import SHOWS_THEME

# Of a column of the shipped form.
LINES_A_SIDE, LETTERS_A_LINE = 21, 58
LINES_FOR_PROGRESS, LINES_A_SCALE = 8, 1.4


def fit_quotes(quotes: pl.DataFrame, with_progress: Collection[str], scales: int = 0) -> pl.DataFrame:
    """Every trait keeps its first quote. Then come those that show a theme, and then the rest in turn."""
    shows_theme = pl.col("reason").str.starts_with(SHOWS_THEME)
    lines = (pl.col("text").str.len_chars() + 2 + LETTERS_A_LINE - 1) // LETTERS_A_LINE
    by_need = quotes.with_columns(later=pl.col("position") > 1, spare=~shows_theme, lines=lines)
    used: dict[tuple[str, str], int] = {}
    kept = []
    for quote in by_need.sort("later", "spare", "position", "trait").iter_rows(named=True):
        column = quote["candidate_id"], quote["side"]
        room = LINES_A_SIDE - LINES_A_SCALE * scales - LINES_FOR_PROGRESS * (quote["candidate_id"] in with_progress)
        if not quote["later"] or used[column] + quote["lines"] <= room:
            used[column] = used.get(column, 0) + quote["lines"]
            kept.append(quote)
    trait = ["candidate_id", "side", "trait"]
    fitted = pl.DataFrame(kept, quotes.schema).sort(*trait, "position")
    return fitted.with_columns(position=pl.int_range(1, pl.len() + 1).over(trait))
