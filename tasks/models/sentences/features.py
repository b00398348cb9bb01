"""What the sentence classifier sees of a sentence."""

import re
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer

from ...text.ngrams import term
from ..word_vectors import load_word_vectors

TOKEN = re.compile(r"[a-z]+(?:'[a-z]+)?|[,;.]")
NEGATION = re.compile(r"not|never|no|nobody|nothing|without|rarely|cannot|\w+n't|instead|stop|less|lacks?")
CLAUSE_BREAKS = {",", ";", ".", "but", "and", "when", "even", "because"}
NOT_A_COMMAND = re.compile(
    r"your?|snc|an?|the|i|we|he|she|her|it|they|there|that|when|if|on|in|too|no|nobody|people|several|candidate"
    r"|.*(s|ed|ing|ly)"
)
BLOCK_WEIGHTS = {"stems": 1.0, "wording": 1.0, "letters": 0.6}


class SentenceFeatures:
    """TF-IDF of stems (the trait), of wording (the side) and of letters (unseen words), and word vectors."""

    def __init__(self) -> None:
        self.blocks = {
            "stems": TfidfVectorizer(analyzer=_stems, sublinear_tf=True),  # pyright: ignore[reportArgumentType]
            "wording": TfidfVectorizer(analyzer=_wording, sublinear_tf=True, min_df=2),  # pyright: ignore[reportArgumentType]
            "letters": TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 5), sublinear_tf=True, min_df=3),
        }

    def fit(self, texts: Sequence[str]) -> Self:
        for block in self.blocks.values():
            block.fit(texts)
        return self

    def transform(self, texts: Sequence[str], are_remarks: Sequence[bool] | None = None) -> Any:
        embed = load_word_vectors().embed
        affirmed, negated = zip(*map(_by_negation, texts), strict=True)
        first_words = ["".join(_tokens(text)[:1]) for text in texts]
        # Staff who open with a verb are giving advice. Raters who do so have only dropped the subject.
        commands = np.array([not NOT_A_COMMAND.fullmatch(word) for word in first_words])
        if are_remarks is not None:
            commands &= ~np.array(are_remarks)
        vectors = [embed(texts), *(embed([" ".join(words) for words in part]) for part in (affirmed, negated))]
        dense = np.hstack([*vectors, 0.5 * embed(first_words), 0.5 * commands[:, None]])
        worded = [BLOCK_WEIGHTS[name] * block.transform(texts) for name, block in self.blocks.items()]
        return sparse.hstack([*worded, sparse.csr_matrix(dense)], format="csr")

    def to_arrays(self) -> dict[str, np.ndarray]:
        arrays = {}
        for name, block in self.blocks.items():
            arrays[f"{name}_terms"] = np.frombuffer("\n".join(block.get_feature_names_out()).encode(), np.uint8)
            arrays[f"{name}_idf"] = np.asarray(block.idf_, np.float32)
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Any) -> Self:
        features = cls()
        for name, block in features.blocks.items():
            block.set_params(vocabulary=arrays[f"{name}_terms"].tobytes().decode().split("\n"))
            block.idf_ = arrays[f"{name}_idf"]
        return features


def _tokens(text: str) -> list[str]:
    return TOKEN.findall(text.lower().replace("’", "'"))


def _stems(text: str) -> list[str]:
    return [stem for token in _tokens(text) if token.isalpha() and (stem := term(token))]


def _wording(text: str) -> list[str]:
    """Words and pairs with the stop words left in, since "should" and "too" tell the side."""
    words = _tokens(text)
    affirmed, negated = _by_negation(text)
    return [
        *words,
        *map(" ".join, zip(["^", *words], words, strict=False)),
        *(f"+{term(word)}" for word in affirmed),
        *(f"-{term(word)}" for word in negated),
        *(["negated"] if negated else []),
    ]


def _by_negation(text: str) -> tuple[list[str], list[str]]:
    """The words outside the reach of a negation, and those inside it."""
    affirmed, negated, negating = [], [], False
    for token in _tokens(text):
        if NEGATION.fullmatch(token):
            negating = True
            continue
        negating = negating and token not in CLAUSE_BREAKS
        (negated if negating else affirmed).append(token)
    return affirmed, negated
