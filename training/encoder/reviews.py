"""Real prose about a person: students' reviews of instructors, with model-made labels for some of their sentences."""

import hashlib
import re
import zlib
from pathlib import Path

import polars as pl

from .corpus import CORPUS, Remark, Sentence

_SIDE_OF_RATING = {1.0: "negative", 5.0: "positive"}


def read_reviews(path: Path, *, held_out: bool) -> list[Remark]:
    """A fifth of the instructors are held out. A sentence with no label is taken to be no concern, and no more."""
    labels = dict(pl.read_csv(CORPUS / "review_labels.csv", infer_schema=False).iter_rows())
    return [
        Remark(
            [Sentence(sentence, labels.get(sentence_hash(sentence), "no_concern")) for sentence in _sentences(text)],
            _SIDE_OF_RATING.get(rating),
        )
        for instructor, rating, text in pl.read_parquet(path).select("ratee", "rating", "text").drop_nulls().iter_rows()
        if (zlib.crc32(str(instructor).encode()) % 5 == 0) == held_out
    ]


def sentence_hash(sentence: str) -> str:
    return hashlib.blake2b(sentence.encode(), digest_size=6).hexdigest()


def _sentences(text: str) -> list[str]:
    """Cut as they were for labelling."""
    return [" ".join(piece.split()) for piece in re.split(r"(?<=[.!?])\s+", text.strip()) if re.search(r"\w", piece)]
