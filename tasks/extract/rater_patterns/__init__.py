"""Patterns in one squad's sheets that staff may want to look at. They change no result, and prove nothing."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl

from ....schemas.rubric import Rubric
from ..screening import screen_remarks
from .contrasts import RankGrid, cliques, lone_ranks, mutual_lows

PATTERNS = ("outlier", "mutual_low", "clique", "pasted_remark", "rank_at_odds")
COLUMNS = {"pattern": pl.String, "rater_ids": pl.List(pl.String), "candidate_id": pl.String, "sentence": pl.String}
PASTED_SHARE = 2 / 3
AT_ODDS_SHARE, AT_ODDS_LEAST = 0.4, 3


class Finding(NamedTuple):
    pattern: str
    rater_ids: list[str]
    candidate_id: str | None
    sentence: str


def find_rater_patterns(
    rankings: pl.DataFrame, marks: pl.DataFrame, remarks: pl.DataFrame, rubric: Rubric
) -> pl.DataFrame:
    """A row for each finding. `rater_ids` is private, and the sentence names nobody and quotes nothing."""
    at_odds = list(_ranks_at_odds(rankings, marks, rubric))
    # A reversed ranking would otherwise be an outlier on half the squad, and hide the real ones.
    reversed_by = [finding.rater_ids[0] for finding in at_odds if finding.candidate_id is None]
    grid = RankGrid(rankings.filter(~pl.col("rater_id").is_in(reversed_by)))
    found = [*_against_the_rest(grid), *_pasted_remarks(remarks), *at_odds]
    found.sort(key=lambda finding: (PATTERNS.index(finding.pattern), finding.candidate_id or "", finding.rater_ids))
    return pl.DataFrame(found, schema=COLUMNS, orient="row")


def _against_the_rest(grid: RankGrid) -> Iterator[Finding]:
    groups = [
        ("mutual_low", group, "Two raters ranked each other low, and well below where the other raters put them.")
        for group in mutual_lows(grid)
    ] + [
        ("clique", group, f"A group of {len(group)} ranked one another well above where the other raters put them.")
        for group in cliques(grid)
    ]
    yield from (Finding(pattern, group, None, sentence) for pattern, group, sentence in groups)
    for rater, candidate, lower in lone_ranks(grid):
        if not any(rater in group and candidate in group for _, group, _ in groups):
            sentence = f"One rater ranked this candidate much {'lower' if lower else 'higher'} than the others did."
            yield Finding("outlier", [rater], candidate, sentence)


def _pasted_remarks(remarks: pl.DataFrame) -> Iterator[Finding]:
    words = pl.col("text").str.to_lowercase().str.replace_all(r"[\W_]+", " ").str.strip_chars()
    repeated = (
        remarks.select("rater_id", "candidate_id", words, rated=pl.col("candidate_id").n_unique().over("rater_id"))
        .group_by("rater_id", "rated", "text")
        .agg(times=pl.col("candidate_id").n_unique())
        .filter(pl.col("times") >= 3, pl.col("times") >= PASTED_SHARE * pl.col("rated"), pl.col("text") != "")
    )
    most: Counter[tuple[str, int]] = Counter()
    kinds = screen_remarks(repeated["text"].to_list()) if repeated.height else []
    for (rater, rated, _, times), kind in zip(repeated.iter_rows(), kinds, strict=True):
        if kind != "empty":
            most[rater, rated] = max(most[rater, rated], times)
    for (rater, rated), times in most.items():
        sentence = f"One rater wrote the same remark about {times} of the {rated} people they rated."
        yield Finding("pasted_remark", [rater], None, sentence)


def _ranks_at_odds(rankings: pl.DataFrame, marks: pl.DataFrame, rubric: Rubric) -> Iterator[Finding]:
    level = pl.col("mark").cast(pl.Enum(rubric.marks)).to_physical().cast(pl.Int64)
    both = rankings.join(marks.select("rater_id", "candidate_id", level), on=["rater_id", "candidate_id"])
    for rater, candidates, ranks, levels in both.group_by("rater_id").agg("candidate_id", "rank", "mark").iter_rows():
        ranked_lower = np.sign(np.subtract.outer(ranks, ranks))
        agree = ranked_lower * np.subtract.outer(levels, levels)
        against = agree < 0
        # Several people out of order, and not one person who is out of order with many.
        if against.sum() > 4 * (agree > 0).sum() and against.sum() / 2 > max(against.sum(axis=1).max(), 3):
            sentence = "One rater's ranking runs against their own assessments. It may have been entered in reverse."
            yield Finding("rank_at_odds", [rater], None, sentence)
            continue
        # A squadmate who is two marks out of order counts twice.
        weight = np.clip(-agree, 0, 2).sum(axis=1)
        for at in np.flatnonzero(weight >= max(AT_ODDS_LEAST, AT_ODDS_SHARE * (len(ranks) - 1))):
            low = ranked_lower[at, against[at]].sum() > 0
            marked, ranked = ("better", "higher") if low else ("worse", "lower")
            sentence = (
                f"One rater assessed this candidate as {marked} than several people whom they ranked {ranked}. "
                "The rank or the assessment may be a slip."
            )
            yield Finding("rank_at_odds", [rater], candidates[at], sentence)
