"""Talk as arrays of hashed words, cut into units. Joining or splitting turns only moves the cuts."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl

from ..hashing import hash_word

NO_MARK, COMMA, STOP, QUESTION = range(4)
# A missing full stop says something only where many words have a mark after them, or most turns end in one.
_MARKED_SHARE = 0.08
_TOKEN = r"[\p{L}\p{N}][\w']*(?:[.:]\d+|,\d{3})*[^\p{L}\p{N}]*"
# Exports differ in what becomes of hyphens and apostrophes.
_SPELLINGS = {
    "’": "'",
    r"(?i)\b(mm|uh)(hmm|huh)\b": "$1 $2",
    r"(?i)\b(o)k\b": "${1}kay",
    r"(?i)\b(al)l (right)\b": "$1$2",
    r"(?i)\b((?:do|does|did|is|was|are|were|has|have|would|could|should|ca|wo)n) t\b": "$1't",
    r"(?i)\b(it|that|there|what|let|he|she) s\b": "$1's",
    r"(?i)\b(i|you|we|they|it|that) (ll|re|ve|m|d)\b": "$1'$2",
}


@dataclass(frozen=True)
class HashedTalk:
    # One entry a word
    word: np.ndarray
    written: np.ndarray  # with its apostrophe
    ending: np.ndarray
    mark: np.ndarray
    capital: np.ndarray
    # One entry a unit: a turn, or a segment of one
    length: np.ndarray
    transcript: np.ndarray
    speaker: np.ndarray  # no two transcripts share a number
    start: np.ndarray  # seconds; NaN when unknown
    end: np.ndarray
    punctuated: np.ndarray  # true of its whole transcript

    def __len__(self) -> int:
        return len(self.length)

    @cached_property
    def first(self) -> np.ndarray:
        return np.cumsum(self.length) - self.length

    @cached_property
    def unit(self) -> np.ndarray:
        """The unit of each word."""
        return np.repeat(np.arange(len(self)), self.length)

    @cached_property
    def position(self) -> np.ndarray:
        return np.arange(len(self.word)) - self.first[self.unit]

    def at(self, values: np.ndarray, position: int) -> np.ndarray:
        """Each unit's value at that word, counted from its end if negative; 0 if it is too short."""
        offset = position if position >= 0 else self.length + position
        return pick(values, np.where((offset >= 0) & (offset < self.length), self.first + offset, -1))

    def beside(self, values: np.ndarray, step: int) -> np.ndarray:
        """For each word, the value so many words on in its unit; 0 beyond the unit."""
        position = self.position + step
        return np.roll(values, -step) * ((position >= 0) & (position < self.length[self.unit]))

    def per_transcript(self, values: np.ndarray) -> np.ndarray:
        """For each unit, the sum of `values` over its transcript."""
        return np.bincount(self.transcript, values)[self.transcript]

    def per_unit(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.unit, values, len(self))

    def recut(self, length: np.ndarray, source: np.ndarray) -> "HashedTalk":
        """The same words in units of these lengths, each spoken as its `source` unit was."""
        kept = ("transcript", "speaker", "start", "end", "punctuated")
        return replace(self, length=length, **{name: getattr(self, name)[source] for name in kept})

    def unpunctuated(self, keep_questions: np.ndarray | bool = False) -> "HashedTalk":
        asked = (self.mark == QUESTION) & np.broadcast_to(keep_questions, len(self))[self.unit]
        return replace(self, mark=asked * QUESTION, punctuated=np.zeros(len(self), bool))

    def untimed(self, units: np.ndarray | bool = True) -> "HashedTalk":
        return replace(self, start=np.where(units, np.nan, self.start), end=np.where(units, np.nan, self.end))


def read_talk(turns: pl.DataFrame) -> HashedTalk:
    """`turns` come from `in_speaking_order`."""
    text = pl.col("text")
    for pattern, spelling in _SPELLINGS.items():
        text = text.str.replace_all(pattern, spelling)
    tokens = turns.select(text.str.extract_all(_TOKEN))["text"]
    flat = tokens.explode(empty_as_null=False)
    kinds = flat.unique().sort()
    described = np.array([_describe(token) for token in kinds], np.int64).reshape(-1, 5)
    word, written, ending, mark, capital = described.T[:, flat.cast(pl.Enum(kinds)).to_physical().to_numpy()]
    length, transcript = (column.to_numpy().astype(np.int64) for column in (tokens.list.len(), turns["talk"]))
    speaker = turns.select(pl.struct("talk", "speaker").rank("dense")).to_series().to_numpy().astype(np.int64)
    start, end = turns["start_s"].to_numpy(), turns["end_s"].to_numpy()
    talk = HashedTalk(word, written, ending, mark, capital, length, transcript, speaker, start, end, length > 0)
    marks = talk.per_transcript(talk.per_unit((mark == COMMA) | (mark == STOP)))
    closed = talk.per_transcript(talk.at(mark, -1) != NO_MARK) / talk.per_transcript(np.ones(len(talk)))
    marked = marks > _MARKED_SHARE * talk.per_transcript(length)
    talk = replace(talk, punctuated=closed > np.where(marked, 0.4, 0.7))
    # Captions run end to end. Only times fine enough to show people talking over each other tell anything.
    overlaps = (start < np.roll(end, 1) - 0.05) & (transcript == np.roll(transcript, 1))
    overlaps[:1] = False
    return talk.untimed((talk.per_transcript(overlaps - 0.05) <= 0) | ~np.isfinite(start + end))


def _describe(token: str) -> tuple[int, int, int, int, bool]:
    written = re.sub(r"[\W_]+$", "", token)
    after = set(token[len(written) :])
    mark = QUESTION if "?" in after else STOP if after & set(".!…") else COMMA if after & set(",;:—") else NO_MARK
    word = "0" if written[:1].isdigit() else re.sub(r"[\W_]", "", written.lower())
    return hash_word(word), hash_word(written.lower()), hash_word(word[-3:]), mark, token[0].isupper()


def pick(values: np.ndarray, places: np.ndarray) -> np.ndarray:
    """The values at these places, and zeros where the place is -1."""
    return np.concatenate([values, np.zeros((1, *values.shape[1:]), values.dtype)])[places]
