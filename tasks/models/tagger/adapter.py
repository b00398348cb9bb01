"""The default tagger for a few tagged turns: a unit's own tags, learnt on top of what the shipped tagger sees."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..sigmoid import sigmoid
from .features import nearby, wording_features
from .stack import Stack
from .words import HashedTalk, pick


@dataclass(frozen=True)
class Adapter:
    """A logistic regression for each tag, on a turn's wording and on what `base` makes of it and its neighbours."""

    base: Stack
    weights: np.ndarray  # feature, tag; the biases are the last row

    @classmethod
    def learn(cls, base: Stack, turns: HashedTalk, has_tag: np.ndarray) -> "Adapter":
        from sklearn.linear_model import LogisticRegression

        tagged = has_tag.any(axis=1)
        features = _features(base, turns)[tagged]
        seen = np.unique(features.indices)
        weights = np.zeros((features.shape[1] + 1, has_tag.shape[1]), np.float32)
        for at, present in enumerate(has_tag[tagged].T):
            if present.all():
                weights[-1, at] = np.log(len(present) + 1)
                continue
            model = LogisticRegression(C=0.5, max_iter=300).fit(features[:, seen], present)
            weights[seen, at], weights[-1, at] = model.coef_[0], np.ravel(model.intercept_)[0]
        return cls(base, weights)

    def chances(self, turns: HashedTalk) -> np.ndarray:
        return sigmoid(_features(self.base, turns) @ self.weights[:-1] + self.weights[-1])

    def arrays(self) -> dict[str, np.ndarray]:
        return {**self.base.arrays(), "adapter": self.weights}


def _features(base: Stack, turns: HashedTalk) -> sparse.csr_array:
    chances = base.chances(turns)
    around = [pick(chances, nearby(turns, step)) / 2 for step in (-1, 1)]
    seen_by_base = np.column_stack([2 * chances, 2 * np.sqrt(chances), *around])
    return sparse.csr_array(sparse.hstack([wording_features(turns, marks=False), sparse.csr_array(seen_by_base)]))
