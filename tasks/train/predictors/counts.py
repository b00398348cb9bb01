"""An iteration's publishable remarks as sparse counts, in an order that owes nothing to ids or row order."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from scipy import sparse

from ....schemas.rubric import BANDS, MIN_RATERS, Rubric
from ....schemas.sheets import QUOTABLE, SQUAD_KEY
from ...text.ngrams import WordForms, phrases

MAX_NGRAMS = 20_000
SQUADS_AT_ONCE = 12  # A row for every use of an n-gram is big, so only so many squads have them at a time.


@dataclass(frozen=True)
class Counts:
    vocabulary: pl.DataFrame  # ngram, raters
    remarks: pl.DataFrame  # squad_number, pair, printed
    candidates: pl.DataFrame  # squad_number, rank (over squad size), assessment (1 above, 2 within, 3 below)
    by_remark: Any
    by_candidate: Any


def count_ngrams(prepared: pl.DataFrame, standings: pl.DataFrame, rubric: Rubric) -> Counts:
    remarks = prepared.filter(QUOTABLE).with_columns(
        content=pl.col("ngrams").hash() // 2**20, pair=pl.format("{}-{}", "trait", "side")
    )
    levels = {mark: BANDS.index(rubric.band(mark)) + 1.0 for mark in rubric.marks}
    candidates = (
        standings.select(
            "candidate_id",
            squad_number=pl.struct(SQUAD_KEY).rank("dense") - 1,
            rank=pl.col("rank") / pl.col("squad_size"),
            assessment=pl.col("assessment").replace_strict(levels, default=None, return_dtype=pl.Float64),
        )
        .join(remarks.group_by("candidate_id").agg(pl.col("content").sum()), on="candidate_id", validate="1:1")
        .sort("squad_number", "rank", "assessment", "content")
        .drop("content")
        .with_row_index("candidate")
    )
    remarks = (
        remarks.join(candidates.select("candidate_id", "candidate", "squad_number"), on="candidate_id", validate="m:1")
        .sort("candidate", "pair", "content")
        .with_row_index("remark")
    )
    # Raters rate within one squad, so the counts of several squads add up.
    sizes = remarks.group_by(pl.col("squad_number") // SQUADS_AT_ONCE, maintain_order=True).len()["len"]
    shares = [remarks.slice(end - size, size) for size, end in zip(sizes, sizes.cum_sum(), strict=True)] or [remarks]
    vocabulary = (
        pl.concat(_uses(share).group_by("ngram").agg(raters=pl.col("rater").n_unique()) for share in shares)
        .group_by("ngram")
        .sum()
        .filter(pl.col("raters") >= MIN_RATERS)
        .sort("raters", "ngram", descending=[True, False])
        .head(MAX_NGRAMS)
    )
    columns = vocabulary.with_row_index("column")
    cells = pl.concat(
        _uses(share).join(columns, on="ngram", maintain_order="left").select("remark", "column") for share in shares
    )
    by_remark = _tally(cells["remark"], cells["column"], (remarks.height, vocabulary.height))
    owners = _tally(remarks["candidate"], remarks["remark"], (candidates.height, remarks.height))
    return Counts(
        vocabulary, remarks.select("squad_number", "pair", "printed"), candidates, by_remark, owners @ by_remark
    )


def readable_phrases(stemmed: pl.Series, counts: Counts, word_forms: WordForms) -> list[str]:
    """Each n-gram as a remark words it, such as "asks for help" for "ask help"."""
    column_of = {ngram: column for column, ngram in enumerate(counts.vocabulary["ngram"])}
    uses, printed = counts.by_remark.tocsc(), counts.remarks["printed"]
    wanted, found, read = set(stemmed), {}, set()
    for ngram in sorted(wanted, key=lambda ngram: (-ngram.count(" "), ngram)):
        # A remark that misspells the n-gram counts for it, but cannot word it.
        for remark in uses.indices[uses.indptr[column_of[ngram]] : uses.indptr[column_of[ngram] + 1]].tolist():
            if ngram in found:
                break
            if remark not in read:
                read.add(remark)
                for other, wording in phrases(printed[remark], word_forms).items():
                    found.setdefault(other, wording)
    return [re.sub(r"\b[A-Z][a-z]+", lambda word: word[0].lower(), found.get(ngram, ngram)) for ngram in stemmed]


def _uses(remarks: pl.DataFrame) -> pl.DataFrame:
    uses = remarks.select("remark", rater=pl.col("rater_id").rank("dense"), ngram=pl.col("ngrams").str.split("|"))
    return uses.explode("ngram").filter(pl.col("ngram") != "")


def _tally(rows: pl.Series, columns: pl.Series, shape: tuple[int, int]) -> Any:
    places = (rows.cast(pl.Int32).to_numpy(), columns.cast(pl.Int32).to_numpy())
    return sparse.csr_array((np.ones(len(rows), np.float32), places), shape=shape)
