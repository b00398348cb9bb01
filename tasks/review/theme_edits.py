"""What staff's edits do to a draft's themes."""

from collections.abc import Collection

import polars as pl

from ...schemas.drafts import Result, Row, theme_key
from ...schemas.results import MIN_THEME_RATERS
from ...schemas.rubric import SIDES
from ...schemas.workspace import digest
from .edit_log import InForce


def theme_sources(draft: Result, edits: InForce) -> dict[tuple[str, str], str]:
    """A rewording rests on the words that it replaced. To drop a theme that is gone does no harm."""
    words = {theme_key(theme): theme["theme"] for theme in draft["themes"]}
    keys = {*words, *(target for kind, target in edits if kind == "theme")}
    return {("theme", key): digest(words.get(key)) for key in keys}


def with_theme_edits(
    draft: Result, edits: InForce, remarks: pl.DataFrame, held: Collection[str]
) -> dict[str, list[Row]]:
    """`remarks` are the candidate's. One that staff hold back counts for nothing."""

    def counted_again(remark_ids: list[str], raters: int) -> tuple[list[str], int]:
        left = [remark_id for remark_id in remark_ids if remark_id not in held]
        if left == remark_ids:
            return left, raters
        return left, remarks.filter(pl.col("remark_id").is_in(left))["rater_id"].n_unique()

    kept = []
    for theme in draft["themes"]:
        remark_ids, raters = counted_again(theme["remark_ids"], theme["raters"])
        if raters >= MIN_THEME_RATERS and ("no_theme", theme_key(theme)) not in edits:
            wording = edits.get(("theme", theme_key(theme)), {}).get("value", theme["theme"])
            shown_in = [remark_id for remark_id in theme["shown_in"] if remark_id not in held]
            kept.append(theme | {"theme": wording, "raters": raters, "remark_ids": remark_ids, "shown_in": shown_in})
    kept.sort(key=lambda theme: -theme["raters"])
    themes = [
        theme | {"position": position}
        for side in sorted(SIDES)
        for position, theme in enumerate((theme for theme in kept if theme["side"] == side), 1)
    ]
    earlier = [
        old
        | dict(
            zip(("improved_in", "improved_for"), counted_again(old["improved_in"], old["improved_for"]), strict=True)
        )
        for old in draft["earlier_themes"]
    ]
    return {"themes": themes, "earlier_themes": earlier}
