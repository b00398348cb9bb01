"""Whether a predictor deserves trust: its r on teams it has not seen, beside two that never read the talk."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import polars as pl

from .score.features import whole_texts
from .score.predictor import ScorePredictor
from .score_tables import read_transcripts

FEWEST_TRANSCRIPTS = 10
FEWEST_TEAMS = 5
_FOLDS = 10
_RESAMPLES = 1000
_SUMMARY = {"predictor": pl.String, "r": pl.Float64, "low": pl.Float64, "high": pl.Float64}
_BASELINES = {"word_count": "word count", "condition": "the condition"}


class Evaluation(NamedTuple):
    # A row each for model, word_count and condition: `predictor`, `r`, `low`, `high`, and, the same in each row,
    # `transcripts`, `teams`, `beats_baselines` and `reason`. An r that cannot be measured is null.
    summary: pl.DataFrame
    # A row a scored transcript: `transcript_id`, `score` and `predicted`. Empty when there is too little data.
    held_out: pl.DataFrame

    @property
    def beats_baselines(self) -> bool:
        return self.summary["beats_baselines"][0]

    @property
    def reason(self) -> str | None:
        """Why predictions should be withheld, as a sentence for staff."""
        return self.summary["reason"][0]


def evaluate_predictor(
    turns: pl.DataFrame, scores: pl.DataFrame, method: str | ScorePredictor = "default", seed: int = 0
) -> Evaluation:
    """Ten folds by team. The model passes if its r is above both baselines' and its 95% interval is above zero."""
    predictor = ScorePredictor(method) if isinstance(method, str) else replace(method)
    turns, talks = read_transcripts(turns, scores)
    scored = talks.drop_nulls("score")
    actual = scored["score"].to_numpy()
    # Teams are numbered by their talk, so the folds do not depend on ids.
    team = scored.select(pl.col("talk").min().over("team").rank("dense") - 1).to_series().to_numpy()
    teams = len(np.unique(team))
    found = dict.fromkeys(["model", *_BASELINES], (None, None, None))
    held_out = scored.select("transcript_id", "score", predicted=pl.col("score")).clear()
    if len(scored) < FEWEST_TRANSCRIPTS or teams < FEWEST_TEAMS:
        reason = (
            f"A prediction needs {FEWEST_TRANSCRIPTS} scored transcripts from {FEWEST_TEAMS} teams; "
            f"there are {len(scored)} from {teams}."
        )
    elif not np.ptp(actual):
        reason = "Every transcript has the same score, so there is nothing to learn."
    else:
        fold = np.random.default_rng(seed).permutation(teams)[team] % _FOLDS
        predicted = predictor.held_out(turns, scored, fold)
        words = whole_texts(turns).str.count_matches(r"\S+").gather(scored["talk"]).to_numpy().astype(float)
        condition = scored["condition"].fill_null("").rank("dense").to_numpy()
        found = {
            "model": _r_and_interval(predicted, actual, team),
            "word_count": _r_and_interval(_by_word_count(words, actual, fold), actual, team),
            "condition": _r_and_interval(_by_condition(condition, actual, fold), actual, team),
        }
        held_out = scored.select("transcript_id", "score", predicted=pl.Series(predicted)).sort("transcript_id")
        reason = _objection(found)
    summary = pl.DataFrame([(name, *figures) for name, figures in found.items()], _SUMMARY, orient="row")
    verdict = {"beats_baselines": reason is None, "reason": pl.lit(reason, pl.String)}
    return Evaluation(summary.with_columns(transcripts=len(scored), teams=teams, **verdict), held_out)


def _objection(found: dict[str, tuple[float, float, float] | tuple[None, None, None]]) -> str | None:
    r, low, _ = found["model"]
    if r is None or low is None or low <= 0:
        return "On teams it has not seen, the model is not clearly better than chance."
    for name, said in _BASELINES.items():
        if (rival := found[name][0]) is not None and round(rival, 2) >= round(r, 2):
            return f"On teams it has not seen, the model does no better than {said} alone."
    return None


def _by_word_count(words: np.ndarray, scores: np.ndarray, fold: np.ndarray) -> np.ndarray:
    """A line through the count or through its logarithm, whichever fits the other folds better."""
    predicted = np.zeros(len(scores))
    lines = [np.column_stack([np.ones(len(words)), size]) for size in (words, np.log1p(words))]
    for held in np.unique(fold)[:, None] == fold if np.ptp(words) else ():
        fits = [line @ np.linalg.lstsq(line[~held], scores[~held])[0] for line in lines]
        predicted[held] = fits[np.argmin([np.var((fit - scores)[~held]) for fit in fits])][held]
    return predicted


def _by_condition(condition: np.ndarray, scores: np.ndarray, fold: np.ndarray) -> np.ndarray:
    """The condition's mean in the other folds, or their overall mean if they lack it."""
    predicted = np.zeros(len(scores))
    for held in np.unique(fold)[:, None] == fold if np.ptp(condition) else ():
        totals, counts = (np.bincount(condition, values * ~held)[condition] for values in (scores, 1.0))
        predicted[held] = np.where(counts > 0, totals / counts.clip(1), scores[~held].mean())[held]
    return predicted


def _r_and_interval(
    predicted: np.ndarray, actual: np.ndarray, team: np.ndarray
) -> tuple[float, float, float] | tuple[None, None, None]:
    """Each end is the wider of Fisher's, which holds for few transcripts, and a bootstrap's, which respects teams."""
    if not np.ptp(predicted):
        return None, None, None
    x, y = ((values - values.mean()) / values.std() for values in (predicted, actual))
    r = float(np.clip(np.mean(x * y), -1 + 1e-12, 1 - 1e-12))
    sums = np.column_stack([np.bincount(team, values) for values in (x**0, x, y, x * x, y * y, x * y)])
    drawn = np.random.default_rng(0).multinomial(len(sums), np.full(len(sums), 1 / len(sums)), _RESAMPLES) @ sums
    _, mx, my, xx, yy, xy = (drawn / drawn[:, :1]).T
    resampled = (xy - mx * my) / np.sqrt(((xx - mx**2) * (yy - my**2)).clip(1e-12))
    ends = [
        *np.quantile(resampled, [0.025, 0.975]),
        *np.tanh(np.arctanh(r) + np.array([-1.96, 1.96]) / np.sqrt(len(x) - 3)),
    ]
    return r, float(max(min(ends), -1)), float(min(max(ends), 1))
