"""Small facts about written text that spelling, naming and levelling share."""

import re
import string
import unicodedata

from .ngrams import ABBREVIATIONS

WORD = re.compile(r"(?<!\w)[^\W\d_]+(?:['’][^\W\d_]+)*(?!\w)")
CANDIDATE_TITLES = "candidate|cand|cadet|cdt|midshipman|midn|recruit|trainee|oc|snc|mr|mrs|ms|miss"
STAFF_TITLES = "sergeant|sgt|ssgt|gysgt|gunny|corporal|cpl|lieutenant|lt|captain|capt|major|maj|colonel|col|instructor"
TITLES = f"{CANDIDATE_TITLES}|{STAFF_TITLES}"

_NOT_LOWER = bytes(set(range(256)) - set(string.ascii_lowercase.encode()))
_CODE = re.compile(r"[=<>@_\\{}#]|://|\w\.\w")
_STOP = re.compile(r"""([\w.]*)([.!?])["'’”)]*$""")


def fold_name(word: str) -> str:
    """A name without the case, accents and apostrophes that writers leave out."""
    if not word.isascii():
        word = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c) and c != "’")
    return word.lower().replace("'", "")


def is_code(token: str) -> bool:
    """Whether a run of characters is a formula, a tag, an address or the like, which stays as typed."""
    return bool(_CODE.search(token))


def is_shouted(text: str) -> bool:
    """Whether the text is nearly all in capitals, so that a capital tells nothing."""
    return text.isupper() or (len(text) > 20 and 5 * len(text.encode().translate(None, _NOT_LOWER)) < len(text))


def starts_sentence(before: str) -> bool:
    """Whether a sentence starts after this text."""
    before = before.rstrip(" \t\"'“‘(-•*")
    if not before or before.endswith("\n"):
        return True
    stop = _STOP.search(before[-20:])
    return bool(stop) and (stop[2] != "." or stop[1].lower() not in ABBREVIATIONS)
