"""Remarks that a person must read, from sheets that count and from those that do not."""

from collections import defaultdict

import polars as pl

from ...schemas.concerns import LEVELS, is_risk_to_life
from ...schemas.context import Place
from ...schemas.drafts import Row
from ...schemas.progress import Concerns
from ...schemas.workspace import digest

TO_BE_READ = pl.col("alarm").is_not_null()


def list_concerns(remarks: pl.DataFrame, place: Place) -> pl.DataFrame:
    """`remarks` are screened, and say whom each is about, who wrote it and where."""
    return Concerns.of(
        remark | place.columns() | {"concern_id": digest(place, *_report(remark))[:8], "level": remark["alarm"]}
        for remark in remarks.filter(TO_BE_READ).iter_rows(named=True)
    )


def merge_concerns(stored: pl.DataFrame, found: pl.DataFrame) -> pl.DataFrame:
    """A cycle's concerns after one iteration was screened. None is dropped, whatever screening now says.

    One whose sheet has since been given its person or its iteration keeps its id, and so what was done about it.
    """
    concerns = {row["concern_id"]: row for row in stored.iter_rows(named=True)}
    found = found.sort("concern_id", "source").unique("concern_id", keep="first", maintain_order=True)
    reports = {(row["iteration"], *_report(row)) for row in found.iter_rows(named=True)}
    ids_by_text = defaultdict(list)
    for concern_id, old in concerns.items():
        ids_by_text[old["text"]].append(concern_id)
    for row in found.iter_rows(named=True):
        same_words = [concerns[concern_id] for concern_id in ids_by_text[row["text"]]]
        if not row["iteration"] and any(old["iteration"] and _report(old) == _report(row) for old in same_words):
            continue
        in_reach = [old for old in same_words if old["iteration"] in (0, row["iteration"])]
        twins = [old for old in in_reach if _report(old) == _report(row)] or [
            old for old in in_reach if _was_mended(old, row) and (old["iteration"], *_report(old)) not in reports
        ]
        if twins:
            concerns[twins[0]["concern_id"]] = row | _no_less_grave(twins[0], row)
        elif row["concern_id"] not in concerns:
            concerns[row["concern_id"]] = row
            ids_by_text[row["text"]].append(row["concern_id"])
    return Concerns.of(concerns.values())


def _no_less_grave(old: Row, new: Row) -> Row:
    graver = min(new, old, key=lambda concern: list(LEVELS).index(concern["level"]))
    topic = old["topic"] if is_risk_to_life(old) and not is_risk_to_life(new) else new["topic"] or old["topic"]
    return {"concern_id": old["concern_id"], "level": graver["level"], "topic": topic}


def _report(concern: Row) -> tuple[str | None, str]:
    return concern["candidate_id"] or concern["ratee"], concern["text"]


def _was_mended(old: Row, new: Row) -> bool:
    return old["candidate_id"] is None or old["rater_id"] == new["rater_id"]
