"""A team's score, predicted from its talk."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import polars as pl
from scipy import stats
from sklearn.linear_model import BayesianRidge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ....schemas.errors import InputError
from ...models.lsa import LsaSpace
from ...models.tagger.turn_tagger import TurnTagger
from ..score_tables import read_transcripts
from .features import tag_frequencies, talk_features, whole_texts
from .regressions import NearestTranscripts, TalkRegression

METHODS = ("default", "lsa", "tags")


@dataclass(eq=False)
class ScorePredictor:
    """Learns from a unit's own scores. It always gives a number; `evaluate_predictor` says whether to trust it.

    `dimensions` and `neighbours` are for "lsa". `tagger` is for "tags", and is the shipped one if left out; fitting
    "tags" leaves each tag's correlation with the scores in `correlations_`.
    """

    method: str = "default"
    dimensions: int = 300
    neighbours: int = 10
    tagger: TurnTagger | None = None

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"There is no scoring method {self.method!r}. Choose one of {', '.join(METHODS)}.")
        if min(self.dimensions, self.neighbours) < 1:
            raise InputError("The predictor's dimensions and neighbours must be at least 1.")

    def fit(self, turns: pl.DataFrame, scores: pl.DataFrame, background: Sequence[str] = ()) -> Self:
        """Transcripts without a score, and `background` documents, only help to shape the space of "lsa"."""
        turns, talks = read_transcripts(turns, scores)
        scored = talks.drop_nulls("score")
        if scored.is_empty():
            raise InputError("No transcript has a score. Check that transcript_id is the same in both tables.")
        features = self._fit_features(turns, background)[scored["talk"].to_numpy()]
        self._fit_model(features, scored)
        if self.method == "tags":
            self.correlations_ = _correlations(self._tagger().tags_, features, scored["score"].to_numpy())
        return self

    def predict(self, turns: pl.DataFrame) -> pl.DataFrame:
        """A row a transcript, in the order they first appear: `transcript_id` and `score`."""
        if not hasattr(self, "model_"):
            raise InputError("This predictor is not trained. Call fit with turns and scores first.")
        ordered, talks = read_transcripts(turns)
        predicted = self._apply(self._features(ordered), talks) if len(talks) else []
        found = talks.select("transcript_id", score=pl.Series(predicted, dtype=pl.Float64))
        return (
            turns.select("transcript_id")
            .unique(maintain_order=True)
            .join(found, "transcript_id", maintain_order="left")
        )

    def held_out(self, turns: pl.DataFrame, scored: pl.DataFrame, fold: np.ndarray) -> np.ndarray:
        """Each scored transcript's prediction by the other folds. The frames come from `read_transcripts`."""
        features = self._fit_features(turns, ())[scored["talk"].to_numpy()]
        predicted = np.zeros(len(scored))
        for held in np.unique(fold)[:, None] == fold:
            self._fit_model(features[~held], scored.filter(~held))
            predicted[held] = self._apply(features[held], scored.filter(held))
        return predicted

    def _fit_features(self, turns: pl.DataFrame, background: Sequence[str]) -> Any:
        if self.method == "lsa":
            self.space_ = LsaSpace(self.dimensions).fit(turns["text"].to_list(), background)
        return self._features(turns)

    def _features(self, turns: pl.DataFrame) -> Any:
        if self.method == "lsa":
            return self.space_.transform(whole_texts(turns).to_list())
        return tag_frequencies(turns, self._tagger()) if self.method == "tags" else talk_features(turns)

    def _fit_model(self, features: Any, scored: pl.DataFrame) -> None:
        scores = scored["score"].to_numpy()
        if self.method == "lsa":
            self.model_ = NearestTranscripts(self.neighbours).fit(features, scores, scored["team"].to_numpy())
        elif self.method == "tags":
            self.model_ = make_pipeline(StandardScaler(), BayesianRidge()).fit(features, scores)
        else:
            self.model_ = TalkRegression().fit(features, scores)

    def _apply(self, features: Any, talks: pl.DataFrame) -> np.ndarray:
        if isinstance(self.model_, NearestTranscripts):
            return self.model_.predict(features, talks["team"].to_numpy())
        return np.asarray(self.model_.predict(features))

    def _tagger(self) -> TurnTagger:
        return self.tagger or TurnTagger.default()


def _correlations(tags: list[str], frequencies: np.ndarray, scores: np.ndarray) -> pl.DataFrame:
    """`r` and its two-sided `p` are null for a tag whose frequency never varies."""
    rows = [
        (tag, column.mean(), *(stats.pearsonr(column, scores) if np.ptp(column) and np.ptp(scores) else (None, None)))
        for tag, column in zip(tags, frequencies.T, strict=True)
    ]
    schema = {"tag": pl.String, "frequency": pl.Float64, "r": pl.Float64, "p": pl.Float64}
    return pl.DataFrame(rows, schema, orient="row").sort("r", descending=True, nulls_last=True, maintain_order=True)
