"""The encoder's other outputs: which of the shipped behaviours a sentence describes, and what it means in general."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from ...text.ngrams import WordForms, term
from ..word_vectors import unit_rows
from .heads import HEADS
from .runner import shipped_encoder

WORDS_FILE = Path(__file__).with_name("words.json")


def read_behaviours(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """For each text, the log-odds of each of `learnt_behaviours`, and its meaning as a vector of length 1."""
    scores, behaviours = shipped_encoder().scores(texts)[:, len(HEADS) :], len(learnt_behaviours())
    return scores[:, :behaviours], unit_rows(scores[:, behaviours:])


def learnt_behaviours() -> list[str]:
    return _words()["behaviours"]


@cache
def everyday_terms(word_forms: WordForms) -> frozenset[str]:
    """Words that remarks use whatever they are about, so that sharing one shows no agreement."""
    return frozenset(term(word, word_forms) for word in _words()["everyday"])


@cache
def _words() -> dict[str, list[str]]:
    return json.loads(WORDS_FILE.read_text(encoding="utf-8"))
