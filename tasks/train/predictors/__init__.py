"""Which n-grams go with rank, assessment and each trait-side pair in one iteration, and how well they predict."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from sklearn.linear_model import Ridge

from ....schemas.results import ModelScores, PredictiveNgrams
from ....schemas.settings import Settings
from ....schemas.table import Tables
from .counts import Counts, count_ngrams, readable_phrases
from .models import NgramCorrelation, NgramRegression

MIN_SQUADS = 3
MIN_CANDIDATES = 30
MIN_REMARKS = 300
FOLDS = 3
CANDIDATE_ALPHA = 300.0
REMARK_ALPHA = 3.0
STRONGEST_OF_A_STANDING = 200
STRONGEST_OF_A_PAIR = 15
ERROR = "mean absolute error (lower is better)"


@dataclass(frozen=True)
class Outcome:
    """A row of ModelScores, and the weights to publish."""

    score: dict[str, Any]
    weights: tuple[pl.DataFrame, ...] = ()


def train_predictors(prepared: pl.DataFrame, standings: pl.DataFrame, settings: Settings) -> Tables:
    """`predictive_ngrams` and `model_scores` from all the squads of one iteration."""
    counts = count_ngrams(prepared, standings, settings.rubric)
    outcomes = {
        (model, target): _standing_model(counts, model, target)
        for model in ("correlation", "regression")
        for target in ("rank", "assessment")
    }
    outcomes["regression", "trait"] = _trait_model(counts)
    scores = ModelScores.of({"model": model, "target": target} | o.score for (model, target), o in outcomes.items())
    weights = [part.with_columns(model=pl.lit(model)) for (model, _), o in outcomes.items() for part in o.weights]
    if not weights:
        return {"predictive_ngrams": PredictiveNgrams.of(), "model_scores": scores}
    published = pl.concat(weights, how="diagonal")
    phrases = readable_phrases(published["ngram"], counts, settings.text.word_forms)
    published = pl.concat(
        [PredictiveNgrams.of(), published.with_columns(phrase=pl.Series(phrases, dtype=pl.String))],
        how="diagonal_relaxed",
    )
    return {"predictive_ngrams": published.sort("model", "target", "weight", "ngram"), "model_scores": scores}


def _standing_model(counts: Counts, model: str, target: str) -> Outcome:
    known = np.flatnonzero(counts.candidates[target].is_not_null().to_numpy())
    matrix, values = counts.by_candidate[known], counts.candidates[target].to_numpy()[known]
    squads = counts.candidates["squad_number"].to_numpy()[known]
    if shortfall := _shortfall(squads, MIN_CANDIDATES, "candidates", values, matrix):
        return Outcome({"metric": ERROR, "used": False, "note": shortfall})

    def fit(rows: Any) -> Any:
        if model == "correlation":
            return NgramCorrelation().fit(matrix[rows], values[rows])
        return Ridge(CANDIDATE_ALPHA, tol=1e-6).fit(matrix[rows], values[rows])

    errors, baseline_errors = np.empty(len(known)), np.empty(len(known))
    for train, test in _folds(squads):
        errors[test] = np.abs(fit(train).predict(matrix[test]).ravel() - values[test])
        baseline_errors[test] = np.abs(np.median(values[train]) - values[test])
    data = f"{len(known)} candidates in {len(set(squads))} squads, each squad held out once."
    fitted = fit(slice(None))
    coefficients = fitted.coef_.ravel()
    limit, spearman = (None, fitted.spearman_) if model == "correlation" else (STRONGEST_OF_A_STANDING, None)
    weights = _strongest(counts, target, coefficients, np.abs(coefficients), limit, spearman)
    error, baseline = errors.mean(), baseline_errors.mean()
    return Outcome(_score(ERROR, error, baseline, error < baseline, data), (weights,))


def _trait_model(counts: Counts) -> Outcome:
    metric = "share of remarks given their trait and side (higher is better)"
    pairs = counts.remarks["pair"].unique().sort().to_list()
    labels = counts.remarks["pair"].rank("dense").to_numpy().astype(int) - 1
    matrix, squads = counts.by_remark, counts.remarks["squad_number"].to_numpy()
    if shortfall := _shortfall(squads, MIN_REMARKS, "remarks", labels, matrix):
        return Outcome({"metric": metric, "used": False, "note": shortfall})
    matches = np.eye(len(pairs), dtype=np.float32)[labels]
    # Remarks are a hundred times as many as candidates, so one fold measures well enough.
    train, test = next(_folds(squads))
    predicted = NgramRegression(REMARK_ALPHA).fit(matrix[train], matches[train]).predict(matrix[test]).argmax(axis=1)
    accuracy = np.mean(predicted == labels[test])
    baseline = np.mean(np.bincount(labels[train]).argmax() == labels[test])
    data = f"{len(labels)} remarks in {len(set(squads))} squads, {len(set(squads[test]))} of them held out."
    fitted = NgramRegression(REMARK_ALPHA).fit(matrix, matches)
    weights = [
        _strongest(counts, pair, row, row, STRONGEST_OF_A_PAIR) for pair, row in zip(pairs, fitted.coef_, strict=True)
    ]
    return Outcome(_score(metric, accuracy, baseline, accuracy > baseline, data), tuple(weights))


def _shortfall(squads: np.ndarray, needed: int, things: str, values: np.ndarray, matrix: Any) -> str | None:
    if len(squads) < needed or len(set(squads)) < MIN_SQUADS:
        return (
            f"Too little data: it needs {needed} {things} in {MIN_SQUADS} squads, "
            f"and has {len(squads)} in {len(set(squads))}."
        )
    if values.min() == values.max():
        return f"Too little data: all the {things} have the same value."
    return None if matrix.nnz else "Too little data: no n-gram was used by three raters."


def _folds(squads: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Rows to train on and to test on, with each squad wholly on one side."""
    folds = np.unique(squads, return_inverse=True)[1] % FOLDS
    for fold in range(FOLDS):
        yield np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)


def _score(metric: str, score: Any, baseline: Any, better: Any, data: str) -> dict[str, Any]:
    note = data if better else f"{data} No better than the baseline, so take its n-grams as chance."
    figures = {"score": round(float(score), 4), "baseline": round(float(baseline), 4)}
    return {"metric": metric, "used": True, "note": note, **figures}


def _strongest(
    counts: Counts,
    target: str,
    weights: np.ndarray,
    strength: np.ndarray,
    limit: int | None,
    spearman: np.ndarray | None = None,
) -> pl.DataFrame:
    kept = np.flatnonzero(strength > 1e-6)
    kept = kept[np.argsort(-strength[kept], kind="stable")[:limit]]
    figures = {"weight": weights} if spearman is None else {"weight": weights, "spearman": spearman}
    return counts.vocabulary[kept].with_columns(
        *(pl.Series(name, values[kept].astype(float).round(6)) for name, values in figures.items()),
        target=pl.lit(target),
    )
