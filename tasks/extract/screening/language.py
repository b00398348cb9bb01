"""Finds text that screening cannot read. Its model knows only English, and would pass a warning in another."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from ...preprocess.wording import SHORTHAND
from ...text.guesses import guess
from ...text.lexicon import load_lexicon
from ...text.spelling import SLIPS, is_known
from ...text.writing import WORD, fold_name

_CLAUSE_END = re.compile(r"[.!?;:,()\"“”\n]")
# How foreign each kind of word looks. A slip of the keyboard is near a common word, and most foreign words are not.
_UNKNOWN, _NEAR_A_WORD, _RARE = 1.0, 0.5, 0.5
_WINDOW, _FOREIGN_IN_WINDOW, _FOREIGN_IN_SHORT = 5, 3.0, 1.5
_COMMON_ZIPF, _RARE_ZIPF, _SLIP_COST = 3.5, 3.3, 2.5


def is_unreadable(text: str, names: Collection[str] = ()) -> bool:
    """Whether any part is in another script or language. `names` are folded words that may be anyone's name."""
    text = unicodedata.normalize("NFKC", text)
    if not text.isascii():
        if any(not _is_latin(word) and fold_name(word) not in names for word in re.findall(r"[^\W\d_]+", text)):
            return True
        if not WORD.search(text):
            return any(unicodedata.category(character) == "So" for character in text)
    if sum(map(_chunk_foreignness, text.split())) < _FOREIGN_IN_SHORT:
        return False
    return any(_is_foreign(clause, names) for clause in _CLAUSE_END.split(text))


def _is_foreign(clause: str, names: Collection[str]) -> bool:
    looks = [_foreignness(word) for word in WORD.findall(clause) if fold_name(word) not in names]
    if len(looks) < _WINDOW:
        return sum(looks) >= max(_FOREIGN_IN_SHORT, 0.5 * len(looks))
    return any(sum(looks[start : start + _WINDOW]) >= _FOREIGN_IN_WINDOW for start in range(len(looks) - _WINDOW + 1))


def _is_latin(word: str) -> bool:
    return word.isascii() or all(unicodedata.name(letter, "").startswith(("LATIN", "MODIFIER")) for letter in word)


@lru_cache(maxsize=1 << 16)
def _chunk_foreignness(chunk: str) -> float:
    return sum(map(_foreignness, WORD.findall(chunk)))


@lru_cache(maxsize=1 << 16)
def _foreignness(written: str) -> float:
    lexicon, word = load_lexicon(), written.lower().replace("’", "'").removesuffix("'s")
    if not word.isascii():
        return _NEAR_A_WORD if lexicon.zipf.get(fold_name(word), 0) >= _COMMON_ZIPF else _UNKNOWN
    if (
        word in lexicon.jargon
        or word in SLIPS
        or word in SHORTHAND
        or lexicon.zipf.get(word, 0) >= (_RARE_ZIPF if len(word) > 3 else 4.6)
    ):
        return 0.0
    if word in lexicon.zipf:
        return _RARE if len(word) < 6 else 0.0
    if len(word) <= 2:
        return 0.0 if word == "i" else _RARE
    if is_known(word):
        return 0.0 if "'" in word or len(word) > 5 else _RARE
    near = guess(word)
    if near and near.cost <= _SLIP_COST and lexicon.zipf.get(near.word, 0) >= _COMMON_ZIPF:
        return 0.0 if len(word) > 6 or "'" in near.word else _NEAR_A_WORD
    return _UNKNOWN
