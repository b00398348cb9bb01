"""Feature hashing, the same on every machine. Saved weights fit these values only: a change means retraining."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np

_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)

# Takes the hash so far and the next part. The tagger was fitted on one mixer, the action models on the other.
Mixer = Callable[[np.ndarray, np.ndarray], np.ndarray]


@lru_cache(maxsize=1 << 16)
def hash_word(word: str) -> int:
    return crc32(word.encode(errors="replace"))


def mix_by_sum(mixed: np.ndarray, part: np.ndarray) -> np.ndarray:
    mixed = (mixed * np.uint64(0xD6E8FEB86659FD93) + part) * _GOLDEN_RATIO
    return mixed ^ (mixed >> np.uint64(29))


def mix_by_xor(mixed: np.ndarray, part: np.ndarray) -> np.ndarray:
    return ((mixed >> np.uint64(7)) ^ part) * _GOLDEN_RATIO


def hash_together(parts: Sequence[np.ndarray], bits: int, seed: int = 0, mix: Mixer = mix_by_sum) -> np.ndarray:
    """A column below 2**bits for each combination of values. A `seed` for each kind of feature keeps kinds apart."""
    mixed = np.full(len(parts[0]), seed, np.uint64)
    for part in parts:
        mixed = mix(mixed, part.astype(np.uint64, copy=False))
    return (mixed >> np.uint64(64 - bits)).astype(np.int32)
