import random

import numpy as np
import polars as pl
import pytest
from peerbrief import ScorePredictor
from peerbrief.schemas.errors import InputError
from peerbrief.tasks.train.score import regressions as score_models
from peerbrief.tasks.train.score_evaluation import evaluate_predictor
from peerbrief.tasks.train.score_tables import within_condition
from polars.testing import assert_frame_equal

METHODS = ["default", "lsa", "tags"]
STRONG = ["The bridge is two miles north.", "The radio is in the truck.", "The river is very deep."]
WEAK = ["Where are we going now?", "Who has got the map?", "What do we do next?"]


def exercise(seed, transcripts=30):
    """Teams that state facts score high, and teams that ask score low."""
    rng = random.Random(seed)
    skills = {f"t{number}": rng.random() for number in range(transcripts)}
    rows = [
        (name, turn, "ABC"[turn % 3], rng.choice(STRONG if rng.random() < skill else WEAK))
        for name, skill in skills.items()
        for turn in range(rng.randint(16, 24))
    ]
    turns = pl.DataFrame(rows, ["transcript_id", "turn", "speaker", "text"], orient="row")
    return turns, pl.DataFrame({"transcript_id": list(skills), "score": [100 * skill for skill in skills.values()]})


def one_liners(texts, **columns):
    return pl.DataFrame({"transcript_id": range(len(texts)), "turn": 0, "text": texts, **columns})


def r_of(predictor, seed=1):
    turns, scores = exercise(seed)
    predicted = predictor.predict(turns)
    assert predicted["transcript_id"].equals(scores["transcript_id"])
    return np.corrcoef(predicted["score"], scores["score"])[0, 1]


@pytest.mark.parametrize("method", METHODS)
def test_predicts_new_teams(method):
    assert r_of(ScorePredictor(method).fit(*exercise(0))) > 0.8


def test_many_transcripts_are_dealt_among_models(monkeypatch):
    monkeypatch.setattr(score_models, "_TRANSCRIPTS_A_MODEL", 12)
    predictor = ScorePredictor().fit(*exercise(0))
    assert len(predictor.model_.parts_) == 3
    assert r_of(predictor) > 0.8


@pytest.mark.parametrize("method", METHODS)
def test_row_order_ids_and_the_rest_of_the_batch_change_nothing(method):
    new, _ = exercise(1)
    new = new.with_columns(transcript_id="new " + pl.col("transcript_id"))
    expected = ScorePredictor(method).fit(*exercise(0)).predict(new)
    mixed = [frame.with_columns(pl.col("transcript_id").str.reverse()).reverse() for frame in exercise(0)]
    alone = ScorePredictor(method).fit(*mixed).predict(new.filter(transcript_id="new t0").reverse())
    assert_frame_equal(alone, expected.head(1))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("transcripts", [1, 2, 3])
def test_always_gives_numbers(method, transcripts):
    predictor = ScorePredictor(method).fit(*exercise(0, transcripts))
    assert predictor.predict(one_liners(["", None, "zebra"]))["score"].is_finite().to_list() == [True] * 3
    assert predictor.predict(one_liners([""]))["score"].is_finite().all()
    assert predictor.predict(one_liners(["a"]).clear()).columns == ["transcript_id", "score"]


def test_lsa_averages_the_nearest_transcripts_of_other_teams():
    turns = one_liners(["red", "red", "red", "blue"], team_id=["a", "b", "c", "d"], score=[10, 20, 60, 1000])
    assert ScorePredictor("lsa").fit(turns, turns).predict(turns)["score"][:3].to_list() == pytest.approx(
        [40, 35, 15], abs=0.01
    )


def test_tag_correlations_show_what_goes_with_a_good_score():
    table = ScorePredictor("tags").fit(*exercise(0)).correlations_.drop_nulls()
    assert (table["tag"][0], table["tag"][-1]) == ("factual", "uncertainty")
    assert table["r"][-1] < -0.8 and table["p"][-1] < 0.001
    assert table["frequency"].sum() == pytest.approx(1)


@pytest.mark.parametrize("method", METHODS)
def test_a_real_signal_passes(method):
    turns, scores = exercise(0)
    evaluation = evaluate_predictor(turns, scores, method)
    model, words, condition = evaluation.summary.rows(named=True)
    assert evaluation.beats_baselines and evaluation.reason is None
    assert words["r"] < model["low"] < model["r"] < model["high"] and condition["r"] is None
    assert evaluation.held_out.select(pl.corr("score", "predicted")).item() == pytest.approx(model["r"])


def test_noise_rarely_passes():
    passes = 0
    for seed in range(20):
        turns, scores = exercise(seed, 10)
        passes += evaluate_predictor(turns, scores.with_columns(pl.col("score").shuffle(seed)), "lsa").beats_baselines
    assert passes <= 1


def test_a_model_that_only_hears_the_condition_is_withheld():
    turns, scores = exercise(0)
    scores = scores.with_columns(condition=pl.col("score") > 50, score=(pl.col("score") > 50) + pl.col("score") / 1e3)
    assert "condition alone" in evaluate_predictor(turns, scores, "lsa").reason


def test_a_model_that_only_counts_words_is_withheld():
    turns = one_liners(["go " * size for size in range(1, 13)], score=range(12))
    assert "word count alone" in evaluate_predictor(turns, turns).reason


def test_a_teams_other_transcripts_are_held_out_with_it():
    teams = [f"team{number // 4}" for number in range(48)]
    turns = one_liners(teams, score=np.repeat(np.random.default_rng(0).normal(size=12), 4))
    assert evaluate_predictor(turns, turns, "lsa").beats_baselines
    assert not evaluate_predictor(turns.with_columns(team_id="text"), turns, "lsa").beats_baselines


def test_too_little_to_learn_from_is_a_reason_and_not_an_error():
    turns, scores = exercise(0)
    for few, reason in [
        (scores.head(9), "there are 9 from 9"),
        (scores.clear(), "there are 0 from 0"),
        (scores.with_columns(team_id=pl.lit("a")), "there are 30 from 1"),
        (scores.with_columns(score=5), "same score"),
    ]:
        evaluation = evaluate_predictor(turns, few)
        assert reason in evaluation.reason and not evaluation.beats_baselines and evaluation.held_out.is_empty()


def test_scores_are_standardised_within_condition():
    scores = pl.DataFrame({"transcript_id": range(4), "score": [1, 2, 3, 50], "condition": list("aaab")})
    assert within_condition(scores)["score"].to_list() == [-1, 0, 1, 0]


@pytest.mark.parametrize(
    ("scores", "message"),
    [
        ({"transcript_id": ["t0"]}, "no column score"),
        ({"transcript_id": ["other"], "score": [1]}, "No transcript has a score"),
        ({"transcript_id": ["t0", "t1"], "score": ["1", "good"]}, "Row 2"),
        ({"transcript_id": ["t0", "t0"], "score": [1, 2]}, "differing rows"),
    ],
)
def test_bad_scores_are_explained(scores, message):
    with pytest.raises(InputError, match=message):
        ScorePredictor().fit(exercise(0, 2)[0], pl.DataFrame(scores))
