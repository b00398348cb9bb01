"""What screening cut from a remark, and what staff have released of it."""

import json
from typing import NamedTuple

import polars as pl

from ...schemas.drafts import Row
from .edit_log import InForce


class Sentence(NamedTuple):
    written: str
    printed: str
    cut_as: str | None
    target: str  # Of an edit that releases it alone.


def sentences_of(remark: Row) -> list[Sentence]:
    """Empty unless screening held back some of it."""
    stored = json.loads(remark["sentences"] or "[]")
    return [Sentence(*sentence, target=f"{remark['remark_id']}/{at}") for at, sentence in enumerate(stored, 1)]


def release_of(sentence: Sentence, edits: InForce) -> Row | None:
    return edits.get(("release", sentence.target)) or edits.get(("release", remark_of(sentence.target)))


def remark_of(target: str) -> str:
    return target.partition("/")[0]


def released_ids(edits: InForce) -> list[str]:
    return list(dict.fromkeys(remark_of(target) for kind, target in edits if kind == "release"))


def with_releases(remarks: pl.DataFrame, edits: InForce) -> pl.DataFrame:
    if not (ids := released_ids(edits)):
        return remarks
    printed = {
        remark["remark_id"]: " ".join(
            sentence.printed
            for sentence in sentences_of(remark)
            if sentence.printed and (not sentence.cut_as or release_of(sentence, edits))
        )
        for remark in remarks.filter(pl.col("remark_id").is_in(ids), pl.col("sentences").is_not_null()).to_dicts()
    }
    return remarks.with_columns(
        printed=pl.col("remark_id").replace_strict(printed, default=pl.col("printed"), return_dtype=pl.String),
        wrong_side=pl.col("wrong_side") & ~pl.col("remark_id").is_in(list(printed)),
    )
