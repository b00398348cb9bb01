"""How well two sets of tags agree, and how well a tagger does on transcripts it has not seen."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from statistics import fmean

import polars as pl

from ...schemas.errors import InputError
from ..models.tagger.turn_tagger import TurnTagger
from ..models.tagger.turns import in_speaking_order

TagSets = Iterable[Collection[str]]


def union_tags(*taggings: pl.DataFrame) -> pl.DataFrame:
    """The paper's corrected tags: a row a turn, with every tag that any of these turns frames gave it."""
    turns, _ = in_speaking_order(pl.concat(taggings, how="diagonal_relaxed"), with_tags=True)
    return turns.drop("talk").with_columns(pl.col("turn").cast(pl.Int64)).sort("transcript_id", "turn")


def c_value(first: TagSets, second: TagSets) -> float:
    """The tag sets' intersection over their union, averaged over turns."""
    return fmean(len(a & b) / len(a | b) if a | b else 1 for a, b in _paired(first, second))


def kappa(first: TagSets, second: TagSets) -> float:
    """Cohen's kappa. A turn with several tags agrees in part, by its C-value; with one tag a turn it is the usual."""
    pairs = _paired(first, second)
    ones, others = (Counter(side) for side in zip(*pairs, strict=True))
    chance = sum(c_value([a], [b]) * m * n for a, m in ones.items() for b, n in others.items()) / len(pairs) ** 2
    return (c_value(*zip(*pairs, strict=True)) - chance) / (1 - chance) if chance < 1 else float("nan")


def evaluate_tagger(
    turns: pl.DataFrame, tagger: TurnTagger | None = None, folds: int = 5, background: Sequence[str] = ()
) -> pl.DataFrame:
    """One row: `turns`, `c_value` and `kappa`, each transcript tagged by a copy of `tagger` fitted to other folds.

    With as many folds as transcripts, this is the paper's leaving out of one transcript at a time.
    """
    turns, _ = in_speaking_order(turns, with_tags=True)
    tagged = pl.col("tags").list.len() > 0
    talks = turns.filter(tagged)["talk"].unique().sort().to_list()
    if min(len(talks), folds) < 2:
        raise InputError("Holding out a transcript needs two folds and two tagged transcripts. Tag another one.")
    given, found = [], []
    for fold in range(min(folds, len(talks))):
        held = pl.col("talk").is_in(talks[fold::folds])
        test = turns.filter(held)
        predicted = replace(tagger or TurnTagger()).fit(turns.filter(~held), background).predict(test)
        scored = test.with_columns(found=predicted["tags"]).filter(tagged)
        given += scored["tags"].to_list()
        found += scored["found"].to_list()
    return pl.DataFrame({"turns": len(given), "c_value": c_value(given, found), "kappa": kappa(given, found)})


def _paired(first: TagSets, second: TagSets) -> list[tuple[frozenset[str], frozenset[str]]]:
    ones, others = ([frozenset([tags] if isinstance(tags, str) else tags) for tags in side] for side in (first, second))
    if not ones or len(ones) != len(others):
        raise InputError(f"Agreement needs the same turns on both sides, not {len(ones)} and {len(others)}.")
    return list(zip(ones, others, strict=True))
