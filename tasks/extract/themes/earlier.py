"""What this iteration's remarks say of the themes of a candidate's last result."""

from collections import Counter

import polars as pl

from ....reports.catalogue import IMPROVING, Catalogue
from ....schemas.questions import EITHER
from ....schemas.results import EarlierThemes
from .agreement import COUNTS
from .remarks import Remark, remarks_by_candidate


def follow_up(
    earlier: pl.DataFrame, prepared: pl.DataFrame, mentions: pl.DataFrame, catalogue: Catalogue
) -> pl.DataFrame:
    """`earlier` has the `PrintedThemes` of each candidate's last result."""
    if earlier.is_empty():
        return EarlierThemes.of()
    remarks = remarks_by_candidate(prepared, mentions)
    # What may not count is not read, so it may be about anything.
    unread = pl.col("kind").is_in(["ordinary", "empty"]).not_() & (pl.col("evidence") + pl.col("held_evidence") == "")
    with_unread = set(prepared.filter(unread, pl.col("side") != "positive")["candidate_id"])
    known = (theme for theme in earlier.iter_rows(named=True) if theme["behaviour"] in catalogue)
    traits = Counter((theme["candidate_id"], theme["side"], catalogue[theme["behaviour"]].trait) for theme in known)
    rows = []
    for theme in earlier.iter_rows(named=True):
        behaviour, own = catalogue.get(theme["behaviour"]), remarks[theme["candidate_id"]]
        akin = {each.id for each in catalogue.values() if behaviour and each.topic == behaviour.topic}
        alike = {name for name in akin if catalogue[name].side == theme["side"]}
        again = any(_mentions(remark, alike, 0) for remark in own if remark.side in (theme["side"], EITHER))
        trait = behaviour.trait if behaviour else ""
        alone = traits[theme["candidate_id"], theme["side"], trait] == 1
        better = [remark for remark in own if _says_better(remark, akin, trait if alone else None)]
        rows.append(
            theme
            | {"raised_again": again or not behaviour or theme["candidate_id"] in with_unread}
            | {"improved_for": len({remark.rater_id for remark in better})}
            | {"improved_in": sorted({remark.remark_id for remark in better})}
        )
    return EarlierThemes.check(EarlierThemes.of(rows))


def _says_better(remark: Remark, akin: set[str], trait: str | None) -> bool:
    """Praise for a change often leaves out what changed. Its trait tells, if only one theme had that trait."""
    is_about_it = _mentions(remark, akin) or (remark.side == "positive" and remark.trait == trait)
    return is_about_it and _mentions(remark, {IMPROVING})


def _mentions(remark: Remark, behaviours: set[str], least: float = COUNTS) -> bool:
    return any(mention.behaviour in behaviours and mention.chance >= least for mention in remark.mentions)
