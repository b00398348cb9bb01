"""Transcripts as rows of numbers. Nothing here sees a score, and a row depends on no other transcript."""

import numpy as np
import polars as pl
from scipy import sparse

from ...models.hashing import hash_together
from ...models.tagger.turn_tagger import TurnTagger
from ...models.tagger.words import QUESTION, HashedTalk, read_talk

PARTICIPATION_COLUMNS = 6
_TERM_BITS = 20
# A speaker's last words count most: each earlier turn counts this much of the next, down to a floor. For someone with
# many turns the fading is stretched, so that it spans the later half of them.
_FADING = 0.9
_MANY_TURNS = 44
_FLOOR = 0.1


def talk_features(turns: pl.DataFrame) -> sparse.csr_array:
    """How speakers took part, then counts of hashed words and of unordered pairs at most two words apart."""
    talk = read_talk(turns)
    speaker = pl.col("talk"), pl.col("speaker")
    later, spoken = (
        turns.select(pl.int_range(pl.len()).reverse().over(*speaker), n=pl.len().over(*speaker)).to_numpy().T
    )
    weight = np.maximum(_FADING ** (later / np.maximum(spoken / _MANY_TURNS, 1)), _FLOOR)
    terms = [(talk.unit, hash_together([talk.written], _TERM_BITS, seed=1))]
    for step in (1, 2):
        pair = np.sort([talk.written, talk.beside(talk.written, step)], axis=0)
        terms.append((talk.unit[pair[0] > 0], hash_together(list(pair), _TERM_BITS, seed=2)[pair[0] > 0]))
    asking = talk.unit[talk.mark == QUESTION]
    terms.append((asking, hash_together([asking * 0], _TERM_BITS, seed=3)))
    units, columns = (np.concatenate(part) for part in zip(*terms, strict=True))
    counts = sparse.csr_array(
        (weight[units], (talk.transcript[units], columns)), (talk.transcript[-1] + 1, 2**_TERM_BITS)
    )
    return sparse.csr_array(sparse.hstack([sparse.csr_array(_participation(talk)), counts]))


def _participation(talk: HashedTalk) -> np.ndarray:
    words = pl.col("words")
    speakers = pl.DataFrame({"talk": talk.transcript, "speaker": talk.speaker, "words": talk.length})
    speakers = speakers.group_by("talk", "speaker").agg(words.sum(), turns=pl.len())
    talks = speakers.group_by("talk").agg(
        words.sum().log1p(),
        pl.col("turns").sum().log1p(),
        speakers=pl.len(),
        largest_share=words.max() / words.sum().clip(1),
        words_a_turn=(words.sum() / pl.col("turns").sum()).log1p(),
        quietest=words.min().log1p(),
    )
    return talks.sort("talk").drop("talk").to_numpy()


def tag_frequencies(turns: pl.DataFrame, tagger: TurnTagger) -> np.ndarray:
    """Each tag's share of all the tags that `tagger` gives a transcript."""
    tags = tagger.predict(turns)["tags"]
    counts = np.column_stack([np.bincount(turns["talk"], tags.list.contains(name)) for name in tagger.tags_])
    return counts / counts.sum(axis=1, keepdims=True)


def whole_texts(turns: pl.DataFrame) -> pl.Series:
    return turns.group_by("talk", maintain_order=True).agg(pl.col("text").str.join(" "))["text"]
