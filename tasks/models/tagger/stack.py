"""The default tagger: linear models score each act's wording, and perceptrons weigh that against its neighbours'."""

from dataclasses import dataclass, fields

import numpy as np

from ..sigmoid import sigmoid
from .features import context_features, wording_features
from .segments import Segmenter
from .word_meanings import WordMeanings
from .words import HashedTalk

# Wording weights are whole multiples of this, which keeps the file small.
WORDING_STEP = 1 / 100


@dataclass(frozen=True)
class Stack:
    wording: np.ndarray  # plain or punctuated, hashed feature, tag
    vocabulary: WordMeanings
    layers: list[np.ndarray]  # each is perceptron, input, output; the biases are the last input
    segmenter: Segmenter | None

    def chances(self, turns: HashedTalk) -> np.ndarray:
        """The chance that each turn has each tag: that at least one of its segments has."""
        acts, source = self.segmenter.split(turns) if self.segmenter else (turns, np.arange(len(turns)))
        return 1 - np.multiply.reduceat(1 - self._act_chances(acts), np.searchsorted(source, np.arange(len(turns))))

    def _act_chances(self, acts: HashedTalk) -> np.ndarray:
        scores = np.zeros((len(acts), self.wording.shape[2]))
        for marks in np.unique(acts.punctuated):
            scored = wording_features(acts, marks) @ self.wording[int(marks)]
            scores += (acts.punctuated == marks)[:, None] * scored * WORDING_STEP
        # In single precision, rounding would let the other transcripts of a batch move a certainty's last digit.
        signal = np.hstack([context_features(acts, scores), self.vocabulary.features(acts)], dtype=float)
        for layer in self.layers[:-1]:
            signal = np.maximum(signal @ layer[:, :-1] + layer[:, -1:], 0)
        return sigmoid(signal @ self.layers[-1][:, :-1] + self.layers[-1][:, -1:]).mean(axis=0)

    def arrays(self) -> dict[str, np.ndarray]:
        cuts = {"cuts": self.segmenter.weights} if self.segmenter else {}
        layers = {f"layer_{at}": layer for at, layer in enumerate(self.layers)}
        return {"wording": self.wording, **vars(self.vocabulary), **layers, **cuts}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> "Stack":
        vocabulary = WordMeanings(*(arrays[field.name] for field in fields(WordMeanings)))
        layers = [arrays[name] for name in sorted(arrays) if name.startswith("layer_")]
        return cls(arrays["wording"], vocabulary, layers, Segmenter(arrays["cuts"]) if "cuts" in arrays else None)
