"""Runs a fine-tuned all-MiniLM-L6-v2, offline. Fine-tuning leaves the table of tokens alone, so all share one."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np
import onnxruntime

TOKENIZER_FILE = Path(__file__).with_name("tokenizer.json")
TABLE_FILE = Path(__file__).with_name("token_table.npz")
LONGEST = 128  # Tokens. A caller cuts longer text into pieces.
_TOKENS_AT_ONCE = 512
_BATCHES_AT_ONCE = 2  # One squad, one talk or a call from a notebook would otherwise leave the second core idle.


class Graph:
    def __init__(self, weights: Path) -> None:
        onnxruntime.disable_telemetry_events()  # In case a notebook had loaded it already.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Its own threads spin while they wait, on cores that other workers need.
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        self.width: int = self._session.get_outputs()[0].shape[-1]

    def run(self, texts: Sequence[list[int]]) -> list[np.ndarray]:
        """The output for each text's token ids. A batch holds texts of one length, so none depends on another."""
        rounded, scales = _token_table()
        by_length, batches = defaultdict(list), []
        for at, ids in enumerate(texts):
            by_length[len(ids)].append(at)
        for length, alike in by_length.items():
            size = _TOKENS_AT_ONCE // length
            batches += [alike[start : start + size] for start in range(0, len(alike), size)]

        def run_batch(batch: list[int]) -> np.ndarray:
            ids = np.array([texts[at] for at in batch])
            return np.asarray(self._session.run(None, {"tokens": rounded[ids] * scales[ids]})[0])

        with ThreadPoolExecutor(_BATCHES_AT_ONCE) as threads:
            rows = chain.from_iterable(threads.map(run_batch, batches))
            outputs = dict(zip(chain.from_iterable(batches), rows, strict=True))
        return [outputs[at] for at in range(len(texts))]


@cache
def _token_table() -> tuple[np.ndarray, np.ndarray]:
    with np.load(TABLE_FILE) as table:
        return table["rounded"], table["scales"]
