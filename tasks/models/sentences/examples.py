"""The labelled text that sentences are classified by. All that is shipped is model-written and model-labelled.

It ships, unlike other corpora, since `bank add` and another school's rubric fit the classifier again.
"""

import zlib
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import polars as pl

from ....reports.bank import CLOSINGS, OPENING, PLACEHOLDER, load_bank
from ....schemas.rubric import SIDES

CORPUS = Path(__file__).with_name("labelled")
MAX_REMARKS_OF_A_PAIR = 150
# The thesis names the seven themes (V.C) but not the traits in each; this grouping is ours.
THEME_TRAITS = {
    "physical": ("endurance",),
    "team": ("justice", "dependability", "unselfishness", "loyalty"),
    "communication": ("tact", "bearing"),
    "mental": ("judgment", "decisiveness", "courage", "knowledge"),
    "attitude": ("initiative", "integrity", "enthusiasm"),
}
THEMES = {OPENING: "opening", **dict.fromkeys(CLOSINGS, "closing")} | {
    f"{trait}-{side}": theme for theme, traits in THEME_TRAITS.items() for trait in traits for side in SIDES
}
STAND_INS = {
    "subject": "SNC",
    "squad": "squad",
    "rank": "5 of 12",
    "assessment": "within standards",
    "marks": "3 marks above the standard and 8 within",
}


class Example(NamedTuple):
    text: str
    label: str
    weight: float = 1.0
    is_remark: bool = False


def as_read(template: str) -> str:
    """A bank sentence as it might be printed."""
    return PLACEHOLDER.sub(lambda found: STAND_INS.get(found[1], found[1]), template)


def counseling_examples(files: str = "counseling_*.csv") -> list[Example]:
    """Sentences as staff write them. They are what will be classified, so each counts three times."""
    return [Example(text, label, 3.0) for text, label in _read(files).select("sentence", "label").rows()]


def bank_examples() -> list[Example]:
    return [Example(as_read(sentence.text), sentence.bin) for sentence in load_bank().sentences]


def shipped_examples(counseling_files: str = "counseling_*.csv") -> list[Example]:
    return [*counseling_examples(counseling_files), *bank_examples(), *remark_examples(_read("remarks_*.csv"))]


def remark_examples(remarks: pl.DataFrame, weight: float = 1.0) -> list[Example]:
    """Remarks (`trait`, `side`, `text`) as their raters labelled them; of a large pair, a sample fixed by the text."""
    labelled = {
        (f"{trait}-{side}", text) for trait, side, text in remarks.select("trait", "side", "text").rows() if text
    }
    shuffled = sorted((label, zlib.crc32(text.encode()), text) for label, text in labelled)
    return [
        Example(text, label, weight, is_remark=True)
        for _, pair in groupby(shuffled, key=lambda row: row[0])
        for label, _, text in list(pair)[:MAX_REMARKS_OF_A_PAIR]
    ]


def name_examples(traits: Iterable[str]) -> list[Example]:
    """For another school's traits, sentences that at least teach their names."""
    frames = {
        "positive": ("SNC shows excellent {}.", "Your {} is a strength.", "Peers praised your {}.", "Strong {}."),
        "negative": ("SNC should work on {}.", "Your {} is lacking.", "You need to improve your {}.", "Poor {}."),
    }
    return [Example(frame.format(t), f"{t}-{side}", 3.0) for t in traits for side in SIDES for frame in frames[side]]


def _read(files: str) -> pl.DataFrame:
    return pl.concat(pl.read_csv(path, infer_schema=False) for path in sorted(CORPUS.glob(files)))
