"""The English word list: SCOWL's words, with symspellpy's counts. See tasks/text/LEXICON-LICENCE.txt."""

import gzip
import math
from collections import defaultdict
from pathlib import Path

from ..tasks.text.lexicon import LEXICON_FILE

LISTS = ("english", "american", "british", "british_z", "variant_1", "british_variant_1")
# The usual frequency at each SCOWL size. It tempers the counts, which come from the web and favour its words.
ZIPF_OF_SIZE = {10: 5.0, 20: 4.0, 35: 3.0, 40: 2.6, 50: 2.0, 55: 1.6, 60: 1.3, 70: 0.8}


def build_lexicon(scowl: Path, counts_file: Path) -> str:
    """A line for each frequency: ten times the Zipf value (log10 of uses in a billion words), then its words."""
    counts = {word: int(count) for word, count in map(str.split, counts_file.read_text("utf-8-sig").splitlines())}
    billions = sum(counts.values()) / 1e9
    zipf: dict[str, float] = {}
    for size, usual in ZIPF_OF_SIZE.items():
        for kind in ("words", "contractions", "upper", "proper-names"):
            for path in filter(Path.exists, (scowl / f"{name}-{kind}.{size}" for name in LISTS)):
                for word in path.read_text(encoding="utf-8").split():
                    if not word.endswith("'s") or kind == "contractions":
                        count = counts.get(word.lower())
                        seen = math.log10(count / billions) if count else min(usual, 1.5)
                        zipf.setdefault(word, 0.65 * seen + 0.35 * usual)
    lines = defaultdict(list)
    for word, value in sorted(zipf.items()):
        lines[round(10 * value)].append(word)
    return "".join(f"{tenths} {' '.join(words)}\n" for tenths, words in sorted(lines.items(), reverse=True))


def rebuild(scowl: Path, word_counts: Path) -> Path:
    LEXICON_FILE.write_bytes(gzip.compress(build_lexicon(scowl, word_counts).encode(), mtime=0))
    return LEXICON_FILE
