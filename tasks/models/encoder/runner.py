"""Runs the encoder, and remembers its scores for each text."""

import threading
from collections import OrderedDict
from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from .graph import LONGEST, TOKENIZER_FILE, Graph

WEIGHTS_FILE = Path(__file__).with_name("weights.onnx")
_FEWEST_REMEMBERED = 20_000


class Encoder:
    def __init__(self, weights: Path = WEIGHTS_FILE) -> None:
        self._graph = Graph(weights)
        self._tokenizer = Tokenizer.from_file(str(TOKENIZER_FILE))
        self._tokenizer.enable_truncation(LONGEST)
        self._known: OrderedDict[str, np.ndarray] = OrderedDict()
        self._room = _FEWEST_REMEMBERED
        self._lock = threading.Lock()

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        """A row for each text, which depends on that text alone."""
        with self._lock:
            distinct = dict.fromkeys(texts)
            new = [text for text in distinct if text not in self._known]
            scores = self._graph.run([self._tokenizer.encode(text).ids for text in new])
            self._known.update(zip(new, scores, strict=True))
            self._forget_oldest(distinct)
            return np.array([self._known[text] for text in texts], np.float32).reshape(len(texts), self._graph.width)

    def _forget_oldest(self, just_read: Collection[str]) -> None:
        """Themes ask for the sentences that screening has read, so there is always room for a whole squad's."""
        self._room = max(self._room, 2 * len(just_read))
        for text in just_read:
            self._known.move_to_end(text)
        while len(self._known) > self._room:
            self._known.popitem(last=False)


@cache
def shipped_encoder() -> Encoder:
    return Encoder()
