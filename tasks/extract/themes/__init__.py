"""Finds the behaviours that several of a candidate's raters describe. docs/methods/themes.md has the method."""

import polars as pl

from ....reports.catalogue import Catalogue
from ....schemas.results import Themes
from ....schemas.rubric import MIN_RATERS, SIDES
from ....schemas.settings import Settings
from .agreement import agreed_behaviours
from .remarks import Remark, remarks_by_candidate
from .shared_words import shared_word_themes


def find_themes(
    prepared: pl.DataFrame, mentions: pl.DataFrame, catalogue: Catalogue, settings: Settings
) -> pl.DataFrame:
    """One squad's `Themes`. A candidate's depend on the remarks about that candidate alone."""
    rows = []
    for candidate, remarks in remarks_by_candidate(prepared, mentions).items():
        if len({remark.rater_id for remark in remarks}) >= MIN_RATERS:
            rows += [theme | {"candidate_id": candidate} for theme in _themes_of(remarks, catalogue, settings)]
    return Themes.check(Themes.of(rows).sort("candidate_id", "side", "position"))


def _themes_of(remarks: list[Remark], catalogue: Catalogue, settings: Settings) -> list[dict[str, object]]:
    rows = []
    for side in SIDES:
        found = agreed_behaviours(remarks, side, catalogue)
        found += shared_word_themes(remarks, side, found, settings.text.word_forms)
        found.sort(key=lambda theme: -theme.raters)
        rows += [theme._asdict() | {"side": side, "position": at} for at, theme in enumerate(found, 1)]
    return rows
