"""Ranks, assessments and top traits. No text model has a say in these."""

from bisect import bisect_left
from collections import Counter, defaultdict
from fractions import Fraction

import polars as pl

from ...schemas.disclosure import FEWEST_RANKINGS
from ...schemas.results import MarkCounts, Standings, TextQuestions, TraitCounts
from ...schemas.rubric import BANDS, FIRST_TEXT_SLOT, MIN_RATERS, Rubric
from ...schemas.sheets import SQUAD_KEY
from ...schemas.table import Tables
from .rank_intervals import rank_intervals, scaled_ranks

MIN_TRAIT_RATERS = 2


def squad_numbers(sheets: Tables, rubric: Rubric) -> Tables:
    """From one squad's members, rankings, marks, remarks and scores."""
    standings = find_standings(sheets, rubric)
    assessed = standings.drop_nulls("assessment")["candidate_id"]
    given = Counter(sheets["marks"].select("candidate_id", "mark").iter_rows())
    mark_counts = [
        {"candidate_id": candidate, "mark": mark, "raters": given[candidate, mark], "position": position}
        for candidate in assessed
        for position, mark in enumerate(rubric.marks, 1)
    ]
    is_free = pl.col("slot") >= FIRST_TEXT_SLOT
    trait_counts = count_traits(sheets["remarks"].filter(~is_free), rubric)
    return {
        "standings": standings,
        "mark_counts": MarkCounts.check(MarkCounts.of(mark_counts)),
        "trait_counts": trait_counts,
        "top_traits": trait_counts.filter(pl.col("position") <= rubric.traits_per_side),
        "text_questions": _count_answers(sheets["remarks"].filter(is_free), rubric),
    }


def find_standings(sheets: Tables, rubric: Rubric) -> pl.DataFrame:
    """A row for each candidate with enough raters, in any number of squads."""
    pairs = pl.concat(
        sheets[part].select("candidate_id", "rater_id") for part in ("rankings", "marks", "remarks", "scores")
    )
    own_marks = dict(sheets["own_marks"].select("candidate_id", "mark").iter_rows())
    raters = dict(
        pairs.remove(pl.col("rater_id") == pl.col("candidate_id")).unique().group_by("candidate_id").len().iter_rows()
    )
    marks = dict(sheets["marks"].group_by("candidate_id").agg("mark").iter_rows())
    means = mean_ranks(sheets["rankings"])
    given = scaled_ranks(sheets["rankings"])
    rankers = sheets["rankings"].group_by(SQUAD_KEY).agg(pl.col("rater_id").n_unique())
    rankings, rows = {row[:-1]: row[-1] for row in rankers.iter_rows()}, []
    for unit, squad in sheets["members"].filter("active").partition_by(SQUAD_KEY, as_dict=True).items():
        own_means = {candidate: means[candidate] for candidate in squad["candidate_id"] if candidate in means}
        order, enough = sorted(own_means.values()), min(len(own_means), rankings.get(unit, 0)) >= FEWEST_RANKINGS
        intervals = rank_intervals(own_means, given) if enough else {}
        for member in squad.iter_rows(named=True):
            candidate = member["candidate_id"]
            if raters.get(candidate, 0) < MIN_RATERS:
                continue
            mean = means.get(candidate)
            place = {"rank": None if mean is None else bisect_left(order, mean) + 1, "tied": order.count(mean) > 1}  # pyright: ignore[reportArgumentType]
            place |= dict(zip(("rank_low", "rank_high"), intervals.get(candidate, ()), strict=False))
            counts = {
                "squad_size": squad.height,
                "raters": raters[candidate],
                "self_assessment": own_marks.get(candidate),
            }
            rows.append(member | place | counts | _assessment(marks.get(candidate, []), rubric))
    return Standings.check(Standings.of(rows).sort("candidate_id"))


def mean_ranks(rankings: pl.DataFrame) -> dict[str, Fraction]:
    """Each candidate's mean rank from 0 (best) to 1. Fractions, because floats would break true ties."""
    totals = (
        rankings.with_columns(
            steps=pl.col("rank").rank("dense").over("rater_id") - 1, span=pl.len().over("rater_id") - 1
        )
        .group_by("candidate_id", "span")
        .agg(pl.col("steps").sum(), pl.len())
    )
    sums: defaultdict[str, Fraction] = defaultdict(Fraction)
    counts: Counter[str] = Counter()
    for candidate, span, steps, count in totals.iter_rows():
        sums[candidate] += Fraction(steps, span)
        counts[candidate] += count
    return {candidate: sums[candidate] / count for candidate, count in counts.items() if count >= MIN_RATERS}


def _assessment(marks: list[str], rubric: Rubric) -> dict[str, str | int | None]:
    if len(marks) < MIN_RATERS:
        return {"assessment": None, **dict.fromkeys(BANDS, 0)}
    levels = sorted(map(rubric.marks.index, marks))
    better, worse = levels[(len(levels) - 1) // 2], levels[len(levels) // 2]
    nearest_the_standard = min(max(rubric.marks.index(rubric.standard_mark), better), worse)
    bands = Counter(map(rubric.band, marks))
    median = rubric.marks[nearest_the_standard]
    return {"assessment": median, "band": rubric.band(median), **{band: bands[band] for band in BANDS}}


def count_traits(remarks: pl.DataFrame, rubric: Rubric) -> pl.DataFrame:
    # Raters who gave only a rank or a mark hide nobody's words, so they do not count toward the minimum here.
    enough_writers = pl.col("rater_id").n_unique().over("candidate_id") >= MIN_RATERS
    return TraitCounts.check(
        remarks.filter(enough_writers)
        .group_by("candidate_id", "side", "trait")
        .agg(raters=pl.col("rater_id").n_unique())
        .filter(pl.col("raters") >= MIN_TRAIT_RATERS)
        .sort(
            ["candidate_id", "side", "raters", pl.col("trait").cast(pl.Enum(rubric.traits))],
            descending=[False, True, True, False],
        )
        .with_columns(position=pl.int_range(1, pl.len() + 1).over("candidate_id", "side"))
    )


def _count_answers(answers: pl.DataFrame, rubric: Rubric) -> pl.DataFrame:
    """A question that fewer than three answered would show who had."""
    positions = {name: position for position, name in enumerate(rubric.texts, 1)}
    counts = answers.group_by("candidate_id", "side", "trait").agg(raters=pl.col("rater_id").n_unique())
    return TextQuestions.check(
        counts.filter(pl.col("raters") >= MIN_RATERS)
        .with_columns(position=pl.col("trait").replace_strict(positions, default=None, return_dtype=pl.Int64))
        .sort("candidate_id", "position")
    )
