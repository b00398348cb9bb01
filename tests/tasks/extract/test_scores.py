import random

import polars as pl
import pytest
from peerbrief.schemas.rubric import Rubric
from peerbrief.schemas.sheets import Scores
from peerbrief.tasks.extract.scores import contributions, question_scores

RUBRIC = Rubric(questions=[{"kind": "scale", "name": "Effort"}], self_ratings=True)
NO_EARLIER = pl.DataFrame(schema=["candidate_id", "question", "peers_mean"])
WORTH = {"A": 4, "B": 4, "C": 4, "D": 4, "E": 1}


def agreeing(worth, raters=None, own=None):
    given = {(rater, who): score for rater in raters or worth for who, score in worth.items() if who != rater}
    return given | {(who, who): score for who, score in (own or {}).items()}


def results(given, rubric=RUBRIC):
    rows = (
        {"rater_id": rater, "candidate_id": who, "question": "effort", "score": score}
        for (rater, who), score in given.items()
    )
    scores = question_scores(frame := Scores.of(rows), NO_EARLIER, rubric)
    joined = scores.join(contributions(frame, scores, rubric), on="candidate_id", how="left")
    return joined.rows_by_key("candidate_id", named=True, unique=True)


def factors(*arguments):
    return {who: row["factor"] for who, row in results(*arguments).items()}


@pytest.mark.parametrize("raters", ["ABCDE", "ABCD", "BCDE"])
def test_where_raters_agree_the_factor_is_webpas_whoever_is_missing(raters):
    assert factors(agreeing(WORTH, raters)) == pytest.approx(
        {who: score / 3.4 for who, score in WORTH.items()}, abs=1e-3
    )


def test_neither_generosity_nor_a_self_rating_nor_row_order_moves_a_factor():
    rng = random.Random(0)
    for _ in range(30):
        given = {pair: rng.uniform(2, 5) for pair in agreeing(WORTH, rng.sample("ABCDE", rng.choice([4, 5])))}
        changed = {pair: score / 2 if pair[0] == "B" else score for pair, score in given.items()} | {("A", "A"): 5}
        assert factors(dict(rng.sample(list(changed.items()), len(changed)))) == pytest.approx(
            factors(given), abs=1.1e-3
        )
        assert sum(factors(given).values()) == pytest.approx(5, abs=0.01)


def test_a_self_rating_stands_beside_the_peers_and_is_flagged_when_far():
    found = results(agreeing(WORTH, own={"A": 5, "B": 2, "E": 5}))
    assert [found["E"][name] for name in ("peers_mean", "self_score", "team_mean", "raters")] == [1, 5, 3.4, 4]
    assert [(row["free_rider"], row["self_view"]) for row in found.values()] == [
        (False, None), (False, "below"), (False, None), (False, None), (True, "above"),
    ]  # fmt: skip


def test_a_score_needs_three_peers_and_a_self_rating_is_not_one():
    assert results(agreeing({"A": 4, "B": 3, "C": 2}, own={"A": 5, "B": 5, "C": 5})) == {}
    [(who, only)] = results(agreeing({"A": 4, "B": 3, "C": 2, "D": 1}, "ABC")).items()
    assert who == "D" and only["team_mean"] is None


def test_a_scale_whose_low_end_is_best_and_one_that_does_not_count():
    reversed_scale = Rubric(questions=[{"kind": "scale", "name": "Effort", "best": "low"}])
    assert factors({pair: 6 - score for pair, score in agreeing(WORTH).items()}, reversed_scale) == factors(
        agreeing(WORTH)
    )
    uncounted = Rubric(questions=[{"kind": "scale", "name": "Effort", "counts": False}])
    assert set(factors(agreeing(WORTH), uncounted).values()) == {None}


def test_a_team_of_zeros_has_equal_factors():
    from_zero = Rubric(questions=[{"kind": "scale", "name": "Effort", "low": 0}])
    assert set(factors(agreeing(dict.fromkeys("ABCD", 0)), from_zero).values()) == {1}
