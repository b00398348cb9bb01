"""What is learnt from a workspace's own transcripts: its tags and its scores."""

import polars as pl

from ...schemas.problems import problem
from ...schemas.settings import Transcripts
from ...schemas.sheets import Problems
from ...schemas.stage_tables import OwnTags, Predicted
from ...schemas.transcripts import PredictorFit, ScorePredictions, TagCorrelations

_BEATS = "On teams it has not seen, the model does better than word count or the condition alone."
_FEWEST_FOR_AN_INTERVAL = 4


def tag_with_own_tags(turns: pl.DataFrame, settings: Transcripts) -> OwnTags:
    """Each turn's tags or, with nothing to learn from, a notice that the shipped tagger is used."""
    from ..models.tagger.turn_tagger import TurnTagger

    if not turns["given_tags"].list.len().sum():
        cause = "transcripts.own_tags is set, but there are no tags to learn from, so the shipped tagger is used."
        remedy = "Bring a turns table with tags. Debriefs and exercises learn only from debriefs and exercises."
        return OwnTags(turns.clear(), Problems.of([problem("no_own_tags", cause, remedy, "notice")]))
    tagger = TurnTagger(method=settings.tagger).fit(turns.rename({"given_tags": "tags"}))
    return OwnTags(tagger.predict(turns), Problems.of())


def evaluate_scores(turns: pl.DataFrame, scores: pl.DataFrame, settings: Transcripts) -> Predicted:
    """How far the predictor can be trusted and, if it can, each scored transcript's held-out prediction."""
    if scores.is_empty():
        return Predicted(PredictorFit.of(), ScorePredictions.of())
    from .score_evaluation import evaluate_predictor

    evaluation = evaluate_predictor(_with_teams(turns, scores), scores, settings.predictor)
    fit = evaluation.summary.with_columns(used=evaluation.beats_baselines, note=pl.lit(evaluation.reason or _BEATS))
    held_out = evaluation.held_out.with_columns(held_out=True)
    return Predicted(
        PredictorFit.check(fit), ScorePredictions.check(held_out if evaluation.beats_baselines else held_out.clear())
    )


def predict_scores(turns: pl.DataFrame, transcripts: pl.DataFrame, settings: Transcripts) -> Predicted:
    """For the transcripts that have no score."""
    from .score.predictor import ScorePredictor

    turns, scores = _with_teams(turns, transcripts), transcripts.drop_nulls("score")
    scored = pl.col("transcript_id").is_in(scores["transcript_id"].to_list())
    predicted = ScorePredictor(settings.predictor).fit(turns.filter(scored), scores).predict(turns.filter(~scored))
    return Predicted(
        PredictorFit.of(), ScorePredictions.check(predicted.with_columns(predicted="score", held_out=False))
    )


def correlate_tags(speaker_tags: pl.DataFrame, speakers: pl.DataFrame, scores: pl.DataFrame) -> pl.DataFrame:
    from scipy import stats

    talks = speakers.group_by("transcript_id").agg(total=pl.sum("turns")).join(scores, on="transcript_id")
    rows = []
    for (tag,), tagged in speaker_tags.sort("tag").group_by("tag", maintain_order=True):
        counts = talks.join(tagged.group_by("transcript_id").agg(pl.sum("turns")), on="transcript_id", how="left")
        pairs = counts.select("score", share=pl.col("turns").fill_null(0) / pl.col("total")).sort(pl.all())
        row = {"tag": tag, "transcripts": len(pairs)}
        if len(pairs) >= _FEWEST_FOR_AN_INTERVAL and all(column.n_unique() > 1 for column in pairs):
            found = stats.pearsonr(*(column.to_numpy() for column in pairs))
            row |= dict(
                zip(("r", "low", "high"), map(float, (found.correlation, *found.confidence_interval())), strict=True)
            )
        rows.append(row)
    return TagCorrelations.of(rows)


def _with_teams(turns: pl.DataFrame, transcripts: pl.DataFrame) -> pl.DataFrame:
    teams = transcripts.select("transcript_id", "team_id")
    return turns.join(teams, on="transcript_id", validate="m:1", maintain_order="left")
