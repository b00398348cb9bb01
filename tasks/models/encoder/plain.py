"""Reduce a remark to the plain words that screening's rules and the encoder read."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from ...text.ngrams import ABBREVIATIONS
from ...text.spelling import Speller
from ...text.writing import fold_name

STOP, PAUSE = ".", ","
CENSORED, CLOCK_TIME, NUMBER = "xcensored", "xtime", "xnumber"

# "sh!t" is a censored word, and "great!he" is two.
_CENSORED = r"\b[^\W\d_]{1,2}[!1][^\W\d_]{1,4}\b|[^\W\d_]+(?:(?!@\w+\.\w)[*#@$][*#@$!1]*[^\W\d_]+|\*{2,})"
_TOKEN = re.compile(rf"{_CENSORED}|[^\W\d_]+(?:'[^\W\d_]+)*|\d+(?::\d\d)?|[.!?;,:()]|^-+$|--|[–—]")
_APOSTROPHES = str.maketrans("’‘`´ʼ", "'''''", "\u200b\u200c\u200d\u00ad\ufeff")
_BURNS_OUT = re.compile(r"\bburn\w*(?= \w+sel(?:f|ves) out\b)")  # One word from self-injury, and never that.
_CLOCK_TIME = re.compile(r"[0-2]\d[0-5]\d|\d\d?:\d\d")
_CLITIC = re.compile(r"(.+?)(n't|'(?:s|d|ll|m|re|ve))")
_CLITICS = {"n't": "not", "'s": "s", "'d": "would", "'ll": "will", "'m": "am", "'re": "are", "'ve": "have"}
_SHORTHAND = {
    "can't": "can not", "cannot": "can not", "won't": "will not", "ain't": "is not", "u": "you", "ur": "your",
    "w": "with", "bc": "because", "thx": "thanks", "ty": "thanks", "firewatch": "fire watch", "fireteam": "fire team",
    "id": "i would", "ldr": "leader", "sqd": "squad", "plt": "platoon", "bunky": "bunkie", "roomie": "roommate",
}  # fmt: skip
# Starts of words that the speller lacks, and would turn into harmless ones.
_SLANG = re.compile(
    r"\w*(fuck|shit)|(dumb|jack|lard|fat|smart)ass|bellend|incel|unalive|rhabdo|asperger|spaz|trann|beaner|raghead|towelhead"
    r"|(idk|stfu|gtfo|lmao|adhd|ptsd|meds|lgbtq?|shrooms|oppo|trans|maga|braindead|manchild|nutjob|fatso|handsy)$"
    r"|(covid|donuts?|doofus|fiancee?|manlet|midwatch|numpty|snuck|suckup|themself|vicodin|laxatives?)$"
)
_FOR_THE_ENCODER = {"she": "he", "herself": "himself", CENSORED: "fucking", CLOCK_TIME: "5 am", NUMBER: "6"}
_AFTER_HIM = frozenset(
    """. , a an the to and or but so if in on at for with from by of as about up out off over down away again that this
    it he i we you they is was when because after before during until how what why not do get go be because anywhere
    alone around into through all any some more like than""".split()  # noqa: SIM905
)


def tokens(text: str) -> list[str]:
    """The words as written, with STOP after a sentence and PAUSE after a clause."""
    return list(chain.from_iterable(map(_split_chunk, text.replace("\n", " . ").split())))


def plain_text(written: Iterable[str]) -> str:
    """Tokens in lower case, respelt and with contractions undone, joined by spaces."""
    return _BURNS_OUT.sub("wears", " ".join(map(_plain_word, written)))


@lru_cache(maxsize=1 << 16)
def _split_chunk(chunk: str) -> tuple[str, ...]:
    if not chunk.isascii():
        chunk = unicodedata.normalize("NFKC", chunk.translate(_APOSTROPHES))
    if chunk.endswith(".") and chunk[:-1].lower() in ABBREVIATIONS:
        chunk = chunk.replace(".", "")
    found = _TOKEN.findall(chunk.replace("&", " and "))
    return tuple(token if token[0].isalnum() else STOP if token in ".!?;" else PAUSE for token in found)


@lru_cache(maxsize=1 << 16)
def _plain_word(token: str) -> str:
    if token[0].isdigit():
        return CLOCK_TIME if _CLOCK_TIME.fullmatch(token) else NUMBER
    if not token[0].isalpha():
        return token
    if not token.replace("'", "").isalpha():
        return CENSORED
    word = "'".join(map(fold_name, token.split("'")))
    if word not in _SHORTHAND and not _SLANG.match(word):
        word = Speller().for_matching(word)
    if word in _SHORTHAND:
        return _SHORTHAND[word]
    parts = _CLITIC.fullmatch(word)
    return f"{parts[1]} {_CLITICS[parts[2]]}" if parts else word.replace("'", "")


def encoder_text(plain: str) -> str:
    """A plain text as the encoder reads it. "He" and "she" are one word, so that no verdict turns on which it is."""
    words = [_FOR_THE_ENCODER.get(word, word) for word in plain.strip(f" {STOP}{PAUSE}").split()]
    for at, word in enumerate(words):
        if word in ("him", "his", "her", "hers"):
            words[at] = "him" if at + 1 == len(words) or words[at + 1] in _AFTER_HIM else "his"
    return " ".join(words)


def as_read(text: str) -> str:
    """A text with no names in it, as the encoder reads it."""
    return encoder_text(plain_text(tokens(text)))
