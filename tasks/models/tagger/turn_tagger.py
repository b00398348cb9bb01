"""Discourse tags for the turns of a transcript."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl

from ....schemas.errors import InputError
from .adapter import Adapter
from .stack import Stack
from .turns import in_speaking_order, tag_matrix
from .words import read_talk

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
METHODS = ("default", "lsa", "lsa+")
# With fewer tagged turns than this, building on the shipped tagger beats starting afresh.
_ENOUGH_TO_START_AFRESH = 10_000
_TURNS_A_BATCH = 4000
_PREDICTED = {"tags": pl.List(pl.String), "certainty": pl.Float64, "unsure": pl.Boolean}


@dataclass(eq=False)
class TurnTagger:
    """Learns tags from a turns frame, and gives each turn of another its tags, likeliest first.

    A turn gets every tag whose probability is above `cutoff`, or else the likeliest. It is `unsure` when its certainty
    is below `unsure_below`. The other options are those of "lsa" and "lsa+"; docs/methods/tagging.md describes them.
    """

    method: str = "default"
    cutoff: float | None = None
    unsure_below: float = 0.5
    dimensions: int = 300
    neighbours: int = 10
    threshold: float | None = None
    question_tag: str = "uncertainty"
    response_tag: str = "response"
    question_boost: float = 1.0
    response_boost: float = 0.3

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"There is no tagging method {self.method!r}. Choose one of {', '.join(METHODS)}.")
        if min(self.dimensions, self.neighbours) < 1:
            raise InputError("The tagger's dimensions and neighbours must be at least 1.")

    @classmethod
    def default(cls) -> Self:
        """The tagger that ships, trained on the AMI Meeting Corpus (Carletta et al. 2005, CC BY 4.0)."""
        tagger = cls()
        tagger.tags_, tagger.model_ = list(_shipped()[0]), _shipped()[1]
        return tagger

    def fit(self, turns: pl.DataFrame, background: Sequence[str] = ()) -> Self:
        """Untagged turns serve only as context. `background` documents help to shape the LSA methods' space."""
        turns, _ = in_speaking_order(turns, with_tags=True)
        self.tags_, has_tag = tag_matrix(turns["tags"])
        if self.method != "default":
            from .lsa import NearestTurns

            boosts = (
                self._boost(self.question_tag, self.question_boost),
                self._boost(self.response_tag, self.response_boost),
            )
            self.model_ = NearestTurns(self.dimensions, self.neighbours, self.threshold, *boosts)
            self.model_.fit(turns, has_tag, background)
        elif has_tag.any(axis=1).sum() < _ENOUGH_TO_START_AFRESH or len(self.tags_) == 1:
            self.model_ = Adapter.learn(_shipped()[1], read_talk(turns), has_tag)
        else:
            from .fitting import train_stack

            self.model_ = train_stack(read_talk(turns), has_tag)
        return self

    def predict(self, turns: pl.DataFrame) -> pl.DataFrame:
        """A row for each row given, in the same order: `transcript_id`, `turn`, `tags`, `certainty` and `unsure`."""
        self._require_fitted()
        distinct, places = in_speaking_order(turns)
        keys = turns.select("transcript_id", "turn")
        if turns.is_empty():
            return keys.hstack(pl.DataFrame(schema=_PREDICTED))
        if isinstance(self.model_, Stack | Adapter):
            talks = [read_talk(batch) for batch in _batches(distinct)]
            chances = np.vstack([self.model_.chances(talk) for talk in talks])
            certainty, cutoff = chances.max(axis=1) * np.concatenate([talk.length > 0 for talk in talks]), 0.5
        else:
            (chances, certainty), cutoff = self.model_.chances(distinct), 0.4
        tags = _chosen(chances, self.tags_, cutoff if self.cutoff is None else self.cutoff)
        certainty = pl.Series(certainty[places], dtype=pl.Float64).round(4)
        return keys.with_columns(tags=tags.gather(places), certainty=certainty, unsure=certainty < self.unsure_below)

    def save(self, path: Path | str) -> None:
        """Write the default method's weights: plain arrays, holding no text but the tags' names."""
        self._require_fitted()
        if not isinstance(self.model_, Stack | Adapter):
            raise InputError(f"A {self.method!r} tagger holds its turns' words and is not saved. Fit it again instead.")
        with Path(path).open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, tags=np.array(self.tags_), **self.model_.arrays())

    @classmethod
    def load(cls, path: Path | str) -> Self:
        tagger = cls()
        tagger.tags_, tagger.model_ = _read_weights(Path(path))
        return tagger

    def _boost(self, tag: str, boost: float) -> np.ndarray:
        """The paper's one-letter names, U and R, count too."""
        named = np.array([name.casefold() in (tag.casefold(), tag[:1].casefold()) for name in self.tags_])
        return named * boost * (self.method == "lsa+")

    def _require_fitted(self) -> None:
        if not hasattr(self, "model_"):
            raise InputError("This tagger is not trained. Call fit first, or use TurnTagger.default().")


def _batches(turns: pl.DataFrame) -> list[pl.DataFrame]:
    """Whole transcripts, some thousands of turns at a time, so that memory stays bounded."""
    batch = pl.col("row").min().over("talk") // _TURNS_A_BATCH
    return turns.with_row_index("row").with_columns(batch=batch).partition_by("batch")


def _chosen(chances: np.ndarray, names: list[str], cutoff: float) -> pl.Series:
    ranked = pl.Series(names).gather(np.argsort(-chances, axis=1, kind="stable").ravel())
    counts = pl.Series((chances > cutoff).sum(axis=1).clip(min=1))
    return pl.select(pl.lit(ranked.reshape(chances.shape).arr.to_list()).list.head(pl.lit(counts))).to_series()


def _read_weights(path: Path) -> tuple[list[str], Stack | Adapter]:
    with np.load(path) as file:
        arrays = dict(file)
    stack = Stack.from_arrays(arrays)
    return arrays["tags"].tolist(), Adapter(stack, arrays["adapter"]) if "adapter" in arrays else stack


@cache
def _shipped() -> tuple[list[str], Stack]:
    tags, model = _read_weights(WEIGHTS_FILE)
    return tags, model.base if isinstance(model, Adapter) else model
