"""Typed text, reduced to what stays the same however it is typed."""

import re
import unicodedata
from functools import lru_cache

# Letters that Unicode does not split into a base and an accent, and the marks typed as apostrophes.
PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"} | dict.fromkeys("'’‘`´ʼʻ")
)
_CARDINALS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_NUMBERS = {word: number for words in (_CARDINALS, _ORDINALS) for number, word in enumerate(words.split(), 1)}
_UNIT_WORDS = {"company", "co", "coy", "platoon", "plt", "pl", "squad", "sqd", "sq"}


def fold_text(text: str) -> str:
    """The words of a text without case, accents, apostrophes or punctuation."""
    text = text.casefold().translate(PLAIN_LETTERS)
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text).casefold()
        text = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
    return " ".join(re.findall(r"[^\W_]+", text.translate(PLAIN_LETTERS)))


def whole_number(word: str) -> int | None:
    """The number that a lower-case word stands for: 3, 03, 3.0, 3rd, three or third."""
    digits = re.fullmatch(r"(\d{1,9})(?:[.,]0*|st|nd|rd|th|d)?", word)
    return int(digits[1]) if digits else _NUMBERS.get(word)


def id_key(typed: str) -> str:
    """One key for an id in any case, and after Excel has made a number of it."""
    key = unicodedata.normalize("NFKC", typed).strip().casefold()
    digits = re.fullmatch(r"'?([0-9]+)(?:\.0)?", key)
    return (digits[1].lstrip("0") or "0") if digits else key


@lru_cache(maxsize=4096)
def unit_key(typed: str) -> str:
    """One key for 1, 01, 1st and Squad 1."""
    words = fold_text(re.sub(r"^(\d+)\.0$", r"\1", typed.strip())).split()
    words = [word for word in words if word not in _UNIT_WORDS] or words
    return " ".join(str(whole_number(word) or word) for word in words) or typed.strip()
