"""The words that peerbrief knows: English with frequencies, proper names, and the jargon of officer training."""

import gzip
from dataclasses import dataclass
from functools import cache
from pathlib import Path

LEXICON_FILE = Path(__file__).with_name("lexicon.txt.gz")
JARGON_FILE = Path(__file__).with_name("jargon.txt")


@dataclass(frozen=True)
class Lexicon:
    zipf: dict[str, float]
    """Each word as it is written ("fair", "Friday"), likeliest first, with log10 of its uses in a billion words."""
    jargon: dict[str, str]
    """Each word of jargon in lower case, with its form in print."""


@cache
def load_lexicon() -> Lexicon:
    zipf: dict[str, float] = {}
    for line in gzip.decompress(LEXICON_FILE.read_bytes()).decode().splitlines():
        tenths, *words = line.split()
        zipf |= dict.fromkeys(words, int(tenths) / 10)
    lines = JARGON_FILE.read_text(encoding="utf-8").splitlines()
    return Lexicon(zipf, {word.lower(): word for line in lines if not line.startswith("#") for word in line.split()})


def is_ordinary_word(word: str) -> bool:
    """Whether it is known, and not as a name: "radios" and "comms", but not "baker" or "okafor"."""
    lexicon, word = load_lexicon(), word.lower()
    return word.capitalize() not in lexicon.zipf and (word in lexicon.zipf or lexicon.jargon.get(word) == word)
