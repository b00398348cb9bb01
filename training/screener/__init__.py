"""Screening's models, from model-written remarks."""

import csv
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ...schemas.rubric import SIDES
from ...tasks.models.screener.scorer import HEADS, WEIGHTS, TextScorer, parts, sentences
from ...tasks.models.screener.text import STOP, plain_text, tokens
from ...tasks.models.sentences import examples

CORPUS = Path(__file__).with_name("corpus")


def train_screen(remarks: Sequence[tuple[str, str]]) -> TextScorer:
    """A scorer with a column for each of HEADS, from remarks and their kinds."""
    whole = {f" {STOP} ".join(sentences(plain_text(tokens(text)))): kind for text, kind in remarks}
    usual = [text for text, kind in whole.items() if kind == "ordinary"]
    labelled = {part: "ordinary" for text in usual for part in parts(text)} | whole
    kinds = np.array(list(labelled.values()))
    unsafe = ~np.isin(kinds, ("ordinary", "empty"))
    answers = [unsafe, kinds == "concern", kinds == "empty"]
    answers += [np.where(unsafe & (kinds != kind), -1, kinds == kind) for kind in HEADS[3:]]
    return TextScorer(strength=25).fit(list(labelled), np.column_stack(answers), usual)


def train_side(remarks: Sequence[tuple[str, str]]) -> TextScorer:
    """A scorer of how surely a text is praise, from remarks and their sides."""
    texts = [plain_text(tokens(text)).strip(f" {STOP}") for text, _ in remarks]
    return TextScorer().fit(texts, np.array([[side == "positive"] for _, side in remarks]))


def read_corpus(pattern: str, text: str, label: str) -> list[tuple[str, str]]:
    rows = []
    for path in sorted([*CORPUS.glob(pattern), *examples.CORPUS.glob(pattern)]):
        with path.open(encoding="utf-8", newline="") as file:
            rows += ((row[text], row[label]) for row in csv.DictReader(file))
    return rows


def side_corpus(second_writer: bool = True) -> list[tuple[str, str]]:
    """Ordinary remarks, and counseling sentences for their more formal words, each with its side."""
    rows = read_corpus("remarks_*.csv", "text", "side") + read_corpus("sides.csv", "text", "side")
    rows += read_corpus("voices.csv", "remark", "side")
    rows += [(text, label.split("-")[-1]) for text, label in read_corpus("counseling_*.csv", "sentence", "label")]
    if second_writer:
        rows += read_corpus("second_writer.csv", "remark", "side")
    return [(text, side) for text, side in rows if side in SIDES]


def screen_corpus(second_writer: bool = True) -> list[tuple[str, str]]:
    """Remarks with their kinds. The benchmark leaves out the second writer's, to measure on them."""
    rows = [(text, "ordinary") for text, _ in side_corpus(second_writer=False)]
    rows += read_corpus("train.csv", "remark", "kind")
    rows += read_corpus("voices.csv", "remark", "kind")
    if second_writer:
        rows += read_corpus("second_writer.csv", "remark", "kind")
    return rows


def rebuild() -> Path:
    train_screen(screen_corpus()).save(WEIGHTS / "screen.npz")
    train_side(side_corpus()).save(WEIGHTS / "side.npz")
    return WEIGHTS
