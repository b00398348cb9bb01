"""Runs the encoder, and remembers its scores for each text."""

import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from .graph import LONGEST, TOKENIZER_FILE, Graph

WEIGHTS_FILE = Path(__file__).with_name("weights.onnx")
_MOST_REMEMBERED = 20_000


class Encoder:
    def __init__(self, weights: Path = WEIGHTS_FILE) -> None:
        self._graph = Graph(weights)
        self._tokenizer = Tokenizer.from_file(str(TOKENIZER_FILE))
        self._tokenizer.enable_truncation(LONGEST)
        self._known: dict[str, np.ndarray] = {}
        self._lock = threading.Lock()

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        """A row for each text, which depends on that text alone."""
        with self._lock:
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            new = [text for text in dict.fromkeys(texts) if text not in self._known]
            scores = self._graph.run([self._tokenizer.encode(text).ids for text in new])
            self._known.update(zip(new, scores, strict=True))
            return np.array([self._known[text] for text in texts], np.float32).reshape(len(texts), self._graph.width)


@cache
def shipped_encoder() -> Encoder:
    return Encoder()
