"""A remark with the behaviours that it may describe, and a theme as it is found."""

from collections import defaultdict
from typing import NamedTuple

import polars as pl

from ....schemas.sheets import QUOTABLE


class Mention(NamedTuple):
    sentence: str
    printed: bool
    behaviour: str
    chance: float


class Remark(NamedTuple):
    remark_id: str
    rater_id: str
    side: str
    trait: str
    quotable: bool
    printed: str
    ngrams: str
    mentions: list[Mention]


class Theme(NamedTuple):
    theme: str
    behaviour: str | None
    raters: int
    remark_ids: list[str]
    shown_in: list[str]


def remarks_by_candidate(prepared: pl.DataFrame, mentions: pl.DataFrame) -> dict[str, list[Remark]]:
    """In the order of their ids, so that nothing turns on who wrote them."""
    of_remark = defaultdict(list)
    for remark_id, *mention in mentions.select("remark_id", *Mention._fields).iter_rows():
        of_remark[remark_id].append(Mention(*mention))
    found = defaultdict(list)
    table = prepared.with_columns(quotable=QUOTABLE).sort("remark_id").select("candidate_id", *Remark._fields[:-1])
    for candidate, *remark in table.iter_rows():
        found[candidate].append(Remark(*remark, mentions=of_remark[remark[0]]))
    return found
