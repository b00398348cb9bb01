"""Runs the encoder, offline, and remembers its scores for each text."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

WEIGHTS_FILE = Path(__file__).with_name("weights.onnx")
TOKENIZER_FILE = Path(__file__).with_name("tokenizer.json")
LONGEST = 128  # Tokens. A caller cuts longer text into pieces.
_TOKENS_AT_ONCE = 512
_MOST_REMEMBERED = 20_000


class Encoder:
    def __init__(self, weights: Path = WEIGHTS_FILE) -> None:
        onnxruntime.disable_telemetry_events()  # In case a notebook had loaded it already.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # A run has a worker on each core.
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        self._width: int = self._session.get_outputs()[0].shape[1]
        self._tokenizer = Tokenizer.from_file(str(TOKENIZER_FILE))
        self._tokenizer.enable_truncation(LONGEST)
        self._known: dict[str, np.ndarray] = {}
        self._lock = threading.Lock()

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        """A row for each text, which depends on that text alone."""
        with self._lock:
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            self._read(text for text in dict.fromkeys(texts) if text not in self._known)
            return np.array([self._known[text] for text in texts], np.float32).reshape(len(texts), self._width)

    def _read(self, texts: Iterable[str]) -> None:
        by_length = defaultdict(list)
        for text in texts:
            ids = self._tokenizer.encode(text).ids
            by_length[len(ids)].append((text, ids))
        for length, alike in by_length.items():
            size = _TOKENS_AT_ONCE // length
            for start in range(0, len(alike), size):
                batch, ids = zip(*alike[start : start + size], strict=True)
                [scores] = self._session.run(None, {"ids": np.array(ids, np.int64)})
                self._known.update(zip(batch, np.asarray(scores), strict=True))


@cache
def shipped_encoder() -> Encoder:
    return Encoder()
