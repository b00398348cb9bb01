"""Labels counseling sentences with their bin of the sentence bank and their theme."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import polars as pl

from ...reports.bank import bin_names
from ...schemas.errors import InputError
from ...schemas.rubric import MARINE_TRAITS
from ..models.sentences.classifier import SentenceClassifier, shipped_classifier
from ..models.sentences.examples import (
    THEMES,
    Example,
    bank_examples,
    counseling_examples,
    name_examples,
    remark_examples,
    shipped_examples,
)
from ..models.sentences.thesis import KeywordLabeller, naive_bayes

METHODS = ("default", "naive_bayes", "keywords")
COLUMNS = {"label": pl.String, "theme": pl.String, "confidence": pl.Float64}
# A workspace's remarks are not checked as the shipped ones were, and raters often pick a neighbouring trait.
WORKSPACE_REMARK_WEIGHT = 0.3


def classify_sentences(
    texts: Iterable[str],
    method: str = "default",
    *,
    remarks: pl.DataFrame | None = None,
    traits: Sequence[str] = MARINE_TRAITS,
) -> pl.DataFrame:
    """A row for each text: `label` (its bin), `theme`, and `confidence` in the label from 0 to 1.

    `remarks` (`trait`, `side`, `text`) are more to learn from, such as a workspace's ordinary remarks. With another
    school's `traits`, the labels are that school's bins, and a trait outside the seven themes has a null theme.
    """
    if isinstance(texts, str):
        raise InputError("classify_sentences takes a list of sentences. Put a single one in a list.")
    return SentenceSorter(method, remarks, traits).classify([text or "" for text in texts])


class SentenceSorter:
    """One method, trained for one rubric."""

    def __init__(
        self,
        method: str = "default",
        remarks: pl.DataFrame | None = None,
        traits: Sequence[str] = MARINE_TRAITS,
        confirmed: Sequence[Example] = (),
    ) -> None:
        if method not in METHODS:
            raise InputError(f"There is no method {method!r}. Use one of: {', '.join(METHODS)}.")
        extra = [*name_examples(trait for trait in traits if trait not in MARINE_TRAITS), *confirmed]
        if remarks is not None:
            extra += remark_examples(remarks, WORKSPACE_REMARK_WEIGHT)
        self._method = method
        self._by_bin: Any
        self._by_theme: Any = None
        if method == "default":
            self._by_bin = SentenceClassifier().fit(shipped_examples() + extra) if extra else shipped_classifier()
        else:
            examples = sorted([*counseling_examples(), *bank_examples(), *extra])
            self._by_bin = naive_bayes().fit([e.text for e in examples], [e.label for e in examples])
            themed = [(e.text, THEMES[e.label]) for e in examples if e.label in THEMES]
            self._by_theme = naive_bayes() if method == "naive_bayes" else KeywordLabeller()
            self._by_theme.fit(*zip(*themed, strict=True))
        self._in_rubric = np.isin(self._by_bin.classes_, bin_names(traits))
        self.bins: list[str] = self._by_bin.classes_[self._in_rubric].tolist()

    def probabilities(self, texts: Sequence[str]) -> np.ndarray:
        """A column for each of `bins`. What the model gives to traits outside the rubric stays as doubt."""
        return self._by_bin.predict_proba(texts)[:, self._in_rubric]

    def classify(self, texts: Sequence[str]) -> pl.DataFrame:
        if not texts:
            return pl.DataFrame(schema=COLUMNS)
        chances, themes = self.probabilities(texts), None
        if self._by_theme is not None:
            theme_chances = self._by_theme.predict_proba(texts)
            themes = self._by_theme.classes_[theme_chances.argmax(axis=1)].tolist()
            if self._method == "keywords":
                # Keywords give only a theme, so Naive Bayes picks the bin within it.
                fits = np.array([[THEMES.get(name, theme) == theme for name in self.bins] for theme in themes])
                chances = chances * fits
                chances *= theme_chances.max(axis=1, keepdims=True) / (chances.sum(axis=1, keepdims=True) + 1e-300)
        labels = [self.bins[best] for best in chances.argmax(axis=1)]
        confidence = chances.max(axis=1) * [any(map(str.isalpha, text)) for text in texts]
        return pl.DataFrame([labels, themes or list(map(THEMES.get, labels)), confidence], COLUMNS, orient="col")
