"""Each candidate's scores on the scales, and their contribution factor. docs/rubric.md has the method."""

from collections import defaultdict
from statistics import fmean

import polars as pl

from ...schemas.drafts import Row
from ...schemas.questions import Question
from ...schemas.results import Contributions, QuestionScores
from ...schemas.rubric import MIN_RATERS, Rubric

FREE_RIDER_BELOW = 0.8
FAR_FROM_PEERS = 0.3  # Of a scale's range.
_ROUNDS = 50

_IS_OWN = pl.col("rater_id") == pl.col("candidate_id")


def question_scores(scores: pl.DataFrame, earlier: pl.DataFrame, rubric: Rubric) -> pl.DataFrame:
    """From one squad's `Scores`. `earlier` has the candidate_id, question and peers_mean of last results."""
    own = {row[:2]: row[2] for row in scores.filter(_IS_OWN).select("candidate_id", "question", "score").rows()}
    before = {row[:2]: row[2] for row in earlier.select("candidate_id", "question", "peers_mean").rows()}
    rows = []
    for position, (name, question) in enumerate(rubric.scales.items(), 1):
        given = scores.filter(~_IS_OWN, question=name).group_by("candidate_id").agg("score").rows()
        means = {candidate: (fmean(each), len(each)) for candidate, each in given if len(each) >= MIN_RATERS}
        team_mean = fmean(mean for mean, _ in means.values()) if len(means) >= MIN_RATERS else None
        scale = dict(zip(("low", "high"), question.bounds, strict=True)) | {"best": question.best, "position": position}
        rows += [
            {"candidate_id": candidate, "question": name, "peers_mean": mean, "raters": raters, "team_mean": team_mean}
            | {"self_score": own.get((candidate, name)), "earlier_mean": before.get((candidate, name)), **scale}
            for candidate, (mean, raters) in means.items()
        ]
    return QuestionScores.check(QuestionScores.of(rows).sort("candidate_id", "position"))


def contributions(scores: pl.DataFrame, by_question: pl.DataFrame, rubric: Rubric) -> pl.DataFrame:
    """`by_question` are the squad's `QuestionScores`. A self-rating moves no factor."""
    counting = {name: question for name, question in rubric.scales.items() if question.counts}
    sheets: dict[tuple[str, str], list[float]] = defaultdict(list)
    for rater, candidate, name, score in (
        scores.filter(~_IS_OWN).select("rater_id", "candidate_id", "question", "score").rows()
    ):
        if name in counting:
            sheets[rater, candidate].append(_share(score, counting[name]))
    factors = _factors({pair: fmean(shares) for pair, shares in sheets.items()})
    published = by_question.filter(pl.col("question").is_in(list(counting))).rows_by_key("candidate_id", named=True)
    rows = [
        {"candidate_id": candidate, "factor": (factor := round(factors[candidate], 3))}
        | {"free_rider": factor < FREE_RIDER_BELOW, "self_view": _self_view(own, counting)}
        for candidate, own in published.items()
    ]
    return Contributions.check(Contributions.of(rows).sort("candidate_id"))


def _share(score: float, question: Question) -> float:
    """Of the best score, as WebPA takes it: on a scale of 1 to 5, a 1 is a fifth of a 5."""
    low, high = question.bounds
    floor = max(low, 0)
    return (floor + question.merit(score) * (high - low)) / (floor + high - low)


def _factors(given: dict[tuple[str, str], float]) -> dict[str, float]:
    """Fits each score as its rater's generosity times its candidate's factor, and scales the factors to a mean of 1."""
    by_rater, factors = defaultdict(dict), dict.fromkeys((candidate for _, candidate in given), 1.0)
    for (rater, candidate), share in given.items():
        by_rater[rater][candidate] = share
    for _ in range(_ROUNDS):
        adjusted = defaultdict(list)
        for shares in by_rater.values():
            # Whoever gave nothing but zeros has told nobody apart.
            if total := fmean(shares.values()):
                expected = fmean(factors[candidate] for candidate in shares)
                for candidate, share in shares.items():
                    adjusted[candidate].append(share / total * expected)
        # Halfway each round, since where few raters overlap a whole step can swing back and forth.
        factors = {name: (old + fmean(adjusted[name] or [old])) / 2 for name, old in factors.items()}
        mean = fmean(factors.values()) if factors else 1
        factors = {name: factor / mean for name, factor in factors.items()}
    return factors


def _self_view(scores: list[Row], questions: dict[str, Question]) -> str | None:
    gaps = [
        questions[row["question"]].merit(row["self_score"]) - questions[row["question"]].merit(row["peers_mean"])
        for row in scores
        if row["self_score"] is not None
    ]
    gap = round(fmean(gaps), 9) if gaps else 0
    return "above" if gap >= FAR_FROM_PEERS else "below" if gap <= -FAR_FROM_PEERS else None
