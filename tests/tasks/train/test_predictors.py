import random

import numpy as np
import polars as pl
import pytest
from peerbrief.schemas.results import ModelScores, PredictiveNgrams, Standings
from peerbrief.schemas.settings import Settings
from peerbrief.schemas.sheets import TRAINING_COLUMNS, PreparedRemarks
from peerbrief.tasks.text.ngrams import ngrams
from peerbrief.tasks.train.predictors import train_predictors
from peerbrief.tasks.train.predictors.models import NgramCorrelation, NgramRegression
from scipy import sparse, stats
from sklearn.linear_model import Ridge

FILLER = ["field", "class", "drill", "range", "night", "morning", "hike", "chow", "brief", "course", "march", "camp"]
TOPICS = {("tact", "negative"): "yelling", ("endurance", "positive"): "running"}


def iteration(squads=4, size=10):
    """Remarks in which "excellent" goes with a good rank and "sloppy" with a bad one."""
    rng, standings, remarks = random.Random(0), [], []
    for squad in range(squads):
        for rank in range(1, size + 1):
            who = {"candidate_id": f"{squad}-{rank}", "company": "A", "platoon": "1", "squad": str(squad)}
            mark = "above" if rank < 4 else "below" if rank > 7 else "within"
            standings.append(who | {"rank": rank, "squad_size": size, "assessment": mark})
            for rater in set(range(1, size + 1)) - {rank}:
                for (trait, side), topic in TOPICS.items():
                    text = f"{topic}. {rng.choice(FILLER)}. {'sloppy' if rng.random() < rank / size else 'excellent'}."
                    row = {"rater_id": f"{squad}-{rater}", "trait": trait, "side": side, "printed": text}
                    remarks.append(
                        who | row | {"kind": "ordinary", "wrong_side": False, "ngrams": "|".join(ngrams(text))}
                    )
    return PreparedRemarks.of(remarks).select(TRAINING_COLUMNS), Standings.of(standings)


@pytest.fixture(scope="module")
def data():
    return iteration()


@pytest.fixture
def counts():
    rng = np.random.default_rng(0)
    matrix = rng.poisson(0.6, (60, 30)).astype(float)
    matrix[:, 5] = 2
    return matrix, (matrix[:, 0] - matrix[:, 1] + rng.normal(size=60)).round()


def test_correlations_and_their_filter_agree_with_scipy(counts):
    matrix, target = counts
    model = NgramCorrelation().fit(sparse.csr_array(matrix), target)
    pearson = np.array([stats.pearsonr(column, target)[0] if column.std() else 0 for column in matrix.T])
    spearman = np.array([stats.spearmanr(column, target)[0] if column.std() else 0 for column in matrix.T])
    kept = (np.abs(pearson - pearson.mean()) > 1.5 * pearson.std()) & (np.abs(spearman) >= 0.2)
    assert kept[:2].all() and not kept.all()
    assert model.coef_ == pytest.approx(pearson * kept)
    assert model.spearman_[kept] == pytest.approx(spearman[kept])


def test_regression_agrees_with_scikit_learn(counts):
    matrix, target = counts
    targets = np.column_stack([target, matrix[:, 3], np.ones(60)])
    ours = NgramRegression(alpha=3, steps=20).fit(sparse.csr_array(matrix), targets)
    theirs = Ridge(alpha=3).fit(matrix, targets)
    assert ours.coef_ == pytest.approx(theirs.coef_, abs=1e-3)
    assert ours.predict(sparse.csr_array(matrix)) == pytest.approx(theirs.predict(matrix), abs=1e-2)


def test_a_planted_signal_is_found_and_beats_the_baselines(data):
    tables = train_predictors(*data, Settings())
    found, scores = PredictiveNgrams.check(tables["predictive_ngrams"]), ModelScores.check(tables["model_scores"])
    for model in ("correlation", "regression"):
        for target in ("rank", "assessment"):
            phrases = found.filter(model=model, target=target).sort("weight")["phrase"]
            assert (phrases[0], phrases[-1]) == ("excellent", "sloppy")
    assert found.filter(target="tact-negative").sort("weight")["phrase"][-1] == "yelling"
    assert all(used and (score > base) == (target == "trait") for _, target, _, score, base, used, _ in scores.rows())


def test_what_only_one_squad_shows_earns_no_held_out_credit(data):
    prepared, standings = data
    squad = pl.col("candidate_id").str.head(1)
    dialects = prepared.with_columns(
        ngrams=pl.concat_str((pl.col("ngrams").str.split("|").list.get(at) + squad for at in (-1, 0)), separator="|")
    )
    scores = train_predictors(dialects, standings, Settings())["model_scores"]
    assert all(abs(score - base) < 0.1 for score, base in scores.select("score", "baseline").rows())


def test_ids_and_row_order_change_nothing(data):
    renamed = pl.col("^.*_id$").str.reverse()
    shuffled = [frame.with_columns(renamed).sample(fraction=1, shuffle=True, seed=1) for frame in data]
    before, after = train_predictors(*data, Settings()), train_predictors(*shuffled, Settings())
    assert all(before[name].equals(after[name]) for name in before)


def test_only_ordinary_remarks_by_three_raters_are_published(data):
    prepared, standings = data
    tact = prepared.filter(trait="tact")
    extra = [
        tact.filter(pl.col("rater_id").is_in(["0-1", "0-2"])).with_columns(ngrams=pl.lit("rare")),
        tact.with_columns(ngrams=pl.lit("held"), printed=pl.lit("")),
        tact.with_columns(ngrams=pl.lit("shared")),
    ]
    found = set(train_predictors(pl.concat([prepared, *extra]), standings, Settings())["predictive_ngrams"]["ngram"])
    assert found & {"rare", "held", "shared"} == {"shared"}


@pytest.mark.parametrize(("squads", "size"), [(0, 10), (1, 18), (3, 4)])
def test_too_little_data_is_said_and_nothing_is_published(squads, size):
    tables = train_predictors(*iteration(squads, size), Settings())
    scores = ModelScores.check(tables["model_scores"])
    assert tables["predictive_ngrams"].is_empty() and not scores["used"].any()
    assert scores["note"].str.starts_with("Too little data").all() and scores["score"].is_null().all()


def test_a_missing_or_constant_target_leaves_out_only_its_models(data):
    prepared, standings = data
    flat = standings.with_columns(rank=pl.lit(None, pl.Int64), assessment=pl.lit("within"))
    assert train_predictors(prepared, flat, Settings())["model_scores"].filter("used")["target"].to_list() == ["trait"]
