"""The thesis's two ways to label a counseling sentence (IV.F and V.C)."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import Pipeline, make_pipeline

from ...text.ngrams import ngrams


def naive_bayes() -> Pipeline:
    """Multinomial Naive Bayes on the counts of stemmed 1- to 3-grams, with add-one smoothing."""
    return make_pipeline(CountVectorizer(analyzer=ngrams), MultinomialNB())  # pyright: ignore[reportArgumentType]


class KeywordLabeller(BaseEstimator):
    """One point for each of a class's keywords in a sentence. Its keywords are the n-grams most peculiar to it."""

    def __init__(self, keywords: int = 100) -> None:
        self.keywords = keywords

    def fit(self, texts: Sequence[str], labels: Sequence[str]) -> Self:
        self.vectorizer_ = CountVectorizer(analyzer=ngrams, binary=True)  # pyright: ignore[reportArgumentType]
        present: Any = self.vectorizer_.fit_transform(texts)
        self.classes_, classes = np.unique(labels, return_inverse=True)
        uses = np.eye(len(self.classes_))[classes].T @ present
        # The 3 keeps an n-gram that was seen once or twice from looking peculiar to its class.
        peculiarity = uses / (uses.sum(axis=0) + 3)
        best = np.argsort(-peculiarity, axis=1, kind="stable")[:, : self.keywords]
        self.is_keyword_ = np.zeros_like(uses)
        np.put_along_axis(self.is_keyword_, best, 1, axis=1)
        self.is_keyword_ *= uses > 0
        return self

    def predict_proba(self, texts: Sequence[str]) -> np.ndarray:
        """Each class's share of the points; even shares when there are none."""
        points = self.vectorizer_.transform(texts) @ self.is_keyword_.T + 0.05
        return points / points.sum(axis=1, keepdims=True)
