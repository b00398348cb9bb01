"""One candidate's result as plain data, which can be edited, compared and frozen, and its way to and from tables."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from . import results
from .sheets import SQUAD_KEY
from .table import Table, Tables

RESULT_TABLES: dict[str, type[Table]] = {
    "standings": results.Standings,
    "mark_counts": results.MarkCounts,
    "trait_counts": results.TraitCounts,
    "top_traits": results.TopTraits,
    "text_questions": results.TextQuestions,
    "question_scores": results.QuestionScores,
    "contributions": results.Contributions,
    "quotes": results.Quotes,
    "themes": results.Themes,
    "earlier_results": results.EarlierResults,
    "earlier_themes": results.EarlierThemes,
    "sentences": results.Sentences,
    "goals": results.Goals,
}

Row = dict[str, Any]
# The candidate's rows of each result table, by the table's name. Edits add `peer_assessment`, `comment` and `actions`.
Result = dict[str, Any]


def split_results(tables: Tables) -> dict[str, Result]:
    """By candidate, for those with a standing. Rows are in a fixed order, and a table that is lacking is empty."""
    found: dict[str, Result] = {
        candidate: {name: [] for name in RESULT_TABLES} for candidate in tables["standings"]["candidate_id"]
    }
    for name in RESULT_TABLES.keys() & tables.keys():
        columns = list(RESULT_TABLES[name].column_types())
        order = [column for column in ("candidate_id", "side", "position", "trait") if column in columns]
        for row in tables[name].select(columns).sort(order).iter_rows(named=True):
            if row["candidate_id"] in found:
                found[row["candidate_id"]][name].append(row)
    return found


def join_results(found: Iterable[Result], names: Iterable[str] = RESULT_TABLES) -> Tables:
    found = list(found)
    return {name: RESULT_TABLES[name].of(row for result in found for row in result[name]) for name in names}


def peer_assessment(result: Result) -> str | None:
    return result.get("peer_assessment", result["standings"][0]["assessment"])


def paragraph_of(result: Result) -> str:
    return " ".join(sentence["text"] for sentence in result["sentences"])


def quoted_under(result: Result) -> list[Row]:
    """The traits and free-text questions that the form has quotes for."""
    return [*result["top_traits"], *result["text_questions"]]


def on_form(themes: Iterable[Row], side: str) -> list[Row]:
    return [theme for theme in themes if theme["side"] == side and theme["position"] <= results.THEMES_PER_SIDE]


def theme_key(theme: Row) -> str:
    """The same for as long as the raters' words give this theme."""
    return theme["behaviour"] or f"{theme['side']}/{theme['theme']}"


def read_result(stored: str) -> Result:
    """A table that the release which stored it did not have is empty."""
    return {name: [] for name in RESULT_TABLES} | json.loads(stored)


def to_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def says_the_same(content: Mapping[str, Any] | None, signed: Mapping[str, Any]) -> bool:
    """Whether a draft form says what a signed one does. A value that only a later release prints is no change."""
    return content is not None and all(content.get(name) == signed[name] for name in signed.keys() - {"signature"})


def unit_of(row: Row) -> tuple[str, ...]:
    return tuple(row[level] for level in SQUAD_KEY)
