"""Matches the sentences of a squad's remarks to the catalogue."""

import re
from functools import lru_cache

import numpy as np
import polars as pl

from ....reports.catalogue import IMPROVING, Behaviour, catalogue_with, shipped_catalogue
from ....schemas.sheets import Mentions
from ...models.encoder.behaviours import learnt_behaviours, read_behaviours
from ...models.encoder.plain import as_read
from ...models.sigmoid import sigmoid

FAINT = 0.1  # A smaller chance is not kept.
# A sentence this close in meaning to a unit's examples has even odds of describing their behaviour.
AS_CLOSE, SHARPNESS = 0.6, 25.0
# What a mention's log-odds gain from: the encoder's; their lead over the sentence's likeliest behaviour; the log of
# how many other raters seem to say the same; and a trait that the behaviour is usually written under.
BASE, FROM_ENCODER, FROM_LEAD, FROM_OTHERS, FROM_TRAIT = 0.75, 0.6, 0.3, 0.65, 1.1
# Others can make a doubtful reading likely, but a crowd must not make every remark a part of its theme.
FEWEST_OTHERS, MOST_OTHERS = 0.02, 3.0
# The encoder takes any comparison with the past for progress.
_NO_PROGRESS = re.compile(
    r"\b(worse|declin|regress|backslid|slipp|downhill|same as (before|last)|right back to"
    r"|(no|not|never|nothing|little)( \w+){0,2} (better|improv|chang|progress))"
)


def match_behaviours(prepared: pl.DataFrame, own: tuple[Behaviour, ...]) -> pl.DataFrame:
    """The `Mentions` of one squad's `PreparedRemarks`."""
    catalogue, about = catalogue_with(own), ["candidate_id", "side", "rater_id", "remark_id", "trait"]
    parts = (
        prepared.select(*about, sentence=pl.col(column).str.split("\n"), printed=pl.lit(column == "evidence"))
        for column in ("evidence", "held_evidence")
    )
    sentences = pl.concat(parts).explode("sentence").filter(pl.col("sentence") != "").sort(*about, "sentence")
    if sentences.is_empty():
        return Mentions.of()
    texts = sentences["sentence"].unique().sort()
    odds = _log_odds(texts.to_list(), own)[texts.search_sorted(sentences["sentence"]).to_numpy()]
    traits = pl.Series([each.trait for each in catalogue.values()]).to_numpy()
    named = sentences["trait"].unique().sort()
    usual = (named.to_numpy()[:, None] == traits)[named.search_sorted(sentences["trait"]).to_numpy()]
    lead, others = odds - odds.max(axis=1, keepdims=True), _other_raters(sentences, sigmoid(odds))
    chances = sigmoid(BASE + FROM_ENCODER * odds + FROM_LEAD * lead + FROM_OTHERS * np.log(others) + FROM_TRAIT * usual)
    rows, columns = np.nonzero(chances >= FAINT)
    found = sentences[rows].with_columns(
        behaviour=pl.Series(list(catalogue)).gather(columns), chance=chances[rows, columns].astype(float).round(3)
    )
    key = ["remark_id", "sentence", "printed", "behaviour"]
    return Mentions.check(found.group_by(key).agg(pl.col("chance").max()).sort(key))


def _other_raters(sentences: pl.DataFrame, chances: np.ndarray) -> np.ndarray:
    """For each sentence and behaviour, the expected number of the candidate's other raters on that side who say it."""
    rater, side = (
        sentences.select(pl.struct(key).rle_id()).to_series().to_numpy()
        for key in (["candidate_id", "side", "rater_id"], ["candidate_id", "side"])
    )
    starts = np.unique(rater, return_index=True)[1]
    by_rater = np.maximum.reduceat(chances, starts).astype(float)
    by_side = np.add.reduceat(by_rater, np.unique(side[starts], return_index=True)[1])
    return (by_side[side[starts]] - by_rater).clip(0, MOST_OTHERS).astype(np.float32)[rater] + FEWEST_OTHERS


def _log_odds(texts: list[str], own: tuple[Behaviour, ...]) -> np.ndarray:
    """A column for each behaviour of the catalogue. A special case counts for its broader behaviour too."""
    catalogue = catalogue_with(own)
    column = {name: at for at, name in enumerate(catalogue)}
    learnt, meanings = read_behaviours(texts)
    odds = np.full((len(texts), len(catalogue)), -SHARPNESS, np.float32)
    odds[:, [column[name] for name in learnt_behaviours()]] = learnt
    odds[[bool(_NO_PROGRESS.search(text)) for text in texts], column[IMPROVING]] = -SHARPNESS
    for name, examples in _own_examples(own).items():
        mean = examples.mean(axis=0)
        # Not a matrix product, whose last digits depend on the other rows.
        nearest = np.max([(meanings * each).sum(axis=1) for each in (*examples, mean / np.linalg.norm(mean))], axis=0)
        odds[:, column[name]] = np.maximum(odds[:, column[name]], SHARPNESS * (nearest - AS_CLOSE))
    for behaviour in (each for each in catalogue.values() if each.broader and not each.culled):
        broader = column[behaviour.broader]
        odds[:, broader] = np.maximum(odds[:, broader], odds[:, column[behaviour.id]])
    return odds


@lru_cache(maxsize=4)
def _own_examples(own: tuple[Behaviour, ...]) -> dict[str, np.ndarray]:
    """The meanings of the examples that the model was not trained on."""
    shipped = {example for behaviour in shipped_catalogue().values() for example in behaviour.examples}
    added = {behaviour.id: [as_read(text) for text in behaviour.examples if text not in shipped] for behaviour in own}
    return {name: read_behaviours(texts)[1] for name, texts in added.items() if texts}
