"""Word vectors, distilled from a sentence encoder.

The teacher is sentence-transformers/all-MiniLM-L6-v2 (Apache-2.0), in Xenova's ONNX export. It encodes each word alone,
and random walks over the English word pairs that come with symspellpy. The table is the least-squares fit whose sums
give the walks' vectors, drawn towards the words' own. So it learns how much each word counts as well as what it means.
"""

import random
from collections import defaultdict
from itertools import accumulate
from pathlib import Path

import numpy as np
from nltk.stem.snowball import EnglishStemmer
from scipy import sparse
from scipy.sparse.linalg import cg

from ..tasks.models.word_vectors import WEIGHTS_FILE
from ..tasks.text.lexicon import load_lexicon

TEACHER = "Xenova/all-MiniLM-L6-v2"
ROWS, DIMENSIONS = 32_000, 128
COMMON_ROWS = 18_000
WALKS = 120_000
PULL_TO_OWN_VECTOR = 1.0


def choose_words() -> tuple[list[str], dict[str, int]]:
    """The word of each row, and the row of each word. A rarer word shares the row of a commoner one with its stem."""
    lexicon, stem = load_lexicon(), EnglishStemmer().stem
    ranked = [word.lower() for word, zipf in lexicon.zipf.items() if zipf >= (1.5 if word.islower() else 3.3)]
    heads: list[str] = []
    row_of_word: dict[str, int] = {}
    row_of_stem: dict[str, int] = {}
    for word in dict.fromkeys([*ranked[:COMMON_ROWS], *lexicon.jargon, *ranked]):
        if len(heads) >= COMMON_ROWS and stem(word) in row_of_stem:
            row_of_word[word] = row_of_stem[stem(word)]
        elif len(heads) < ROWS:
            row_of_word[word] = len(heads)
            row_of_stem.setdefault(stem(word), len(heads))
            heads.append(word)
    return heads, row_of_word


def random_walks(pairs_file: Path, heads: list[str], row_of_word: dict[str, int]) -> list[list[str]]:
    """Strings of short phrases. Counts are flattened, and phrases start anywhere, so that rare words get a turn."""
    rng, pairs = random.Random(0), defaultdict(dict)
    for first, second, count in map(str.split, pairs_file.read_text(encoding="utf-8-sig").splitlines()):
        if first in row_of_word and second in row_of_word:
            pairs[first][second] = int(count) ** 0.75
    followers = {word: (list(after), list(accumulate(after.values()))) for word, after in pairs.items()}
    starts = (heads, list(accumulate((rank + 300) ** -0.7 for rank in range(len(heads)))))
    walks = []
    for _ in range(WALKS):
        walk = [""]
        for _ in range(rng.randint(5, 10)):
            words, weights = followers.get(walk[-1], starts) if rng.random() < 0.7 else starts
            walk += rng.choices(words, cum_weights=weights)
        walks.append(walk[1:])
    return walks


def encode(texts: list[str]) -> np.ndarray:
    """The teacher's unit vectors. Texts of one length go together, so none is padded."""
    import onnxruntime  # pyright: ignore[reportMissingImports]
    from huggingface_hub import hf_hub_download  # pyright: ignore[reportMissingImports]
    from tokenizers import Tokenizer  # pyright: ignore[reportMissingImports]

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download(TEACHER, "onnx/model.onnx"), options)
    tokenizer = Tokenizer.from_file(hf_hub_download(TEACHER, "tokenizer.json"))
    tokenizer.no_padding()
    tokens = [tokenizer.encode(text).ids for text in texts]
    lengths, vectors = np.array(list(map(len, tokens))), np.zeros((len(texts), 384), np.float32)
    for length in np.unique(lengths):
        alike = np.flatnonzero(lengths == length)
        for batch in np.array_split(alike, len(alike) // 64 + 1):
            ids = np.array([tokens[at] for at in batch])
            feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            vectors[batch] = np.asarray(session.run(None, feed)[0]).mean(axis=1)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def fit_table(own: np.ndarray, walks: list[list[int]], targets: np.ndarray) -> np.ndarray:
    own, targets = own - own.mean(axis=0), targets - targets.mean(axis=0)
    axes = np.linalg.eigh(targets.T @ targets)[1][:, ::-1][:, :DIMENSIONS]
    lengths = np.array(list(map(len, walks)))
    uses = sparse.csr_array(
        (np.repeat(lengths**-0.5, lengths), np.concatenate(walks), np.r_[0, lengths.cumsum()]), (len(walks), len(own))
    )
    own, targets = own @ axes, targets @ axes
    rarity = 1 - np.exp(-((np.arange(len(own)) / 300) ** 0.5))
    prior = own * rarity[:, None]
    summed = uses @ prior
    prior = prior @ np.linalg.lstsq(summed, targets)[0]
    normal = uses.T @ uses + PULL_TO_OWN_VECTOR * sparse.eye_array(len(own))
    scaling = sparse.diags_array(1 / normal.diagonal())
    misses = uses.T @ (targets - uses @ prior)
    return prior + np.column_stack([cg(normal, miss, M=scaling, rtol=1e-4)[0] for miss in misses.T])


def save_table(table: np.ndarray, row_of_word: dict[str, int]) -> None:
    scales = np.abs(table).max(axis=1) / 127
    np.savez(
        WEIGHTS_FILE,
        words=np.frombuffer(" ".join(row_of_word).encode(), np.uint8),
        rows=np.array(list(row_of_word.values()), np.uint16),
        table=np.round(table / scales[:, None]).astype(np.int8),
        scales=(scales / scales.mean()).astype(np.float16),
    )


def rebuild(word_pairs: Path) -> Path:
    heads, row_of_word = choose_words()
    walks = random_walks(word_pairs, heads, row_of_word)
    walk_rows = [[row_of_word[word] for word in walk] for walk in walks]
    save_table(fit_table(encode(heads), walk_rows, encode(list(map(" ".join, walks)))), row_of_word)
    return WEIGHTS_FILE
