"""Reduce a text to its 1- to 3-grams: the features that remarks and sentences are matched on."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from nltk.tokenize import PunktSentenceTokenizer, RegexpTokenizer

WordForms = Literal["stems", "lemmas"]

ABBREVIATIONS = frozenset(
    """pvt pfc lcpl cpl sgt ssgt gysgt msgt 1stsgt sgtmaj lt 2ndlt 1stlt capt cpt maj ltcol col gen cdr cdt cand
    plt sqd ldr mr mrs ms dr jr sr st vs approx esp e.g i.e a.m p.m u.s""".split()  # noqa: SIM905
)

# No negation is here: it carries the side of a remark. Nearly every remark is about "SNC", so that word is.
STOP_WORDS = frozenset(
    """a about above after again against all am an and any are as at be because been before being below between both
    but by can could did do does doing down during each few for from further had has have having he her here hers
    herself him himself his how i if in into is it its itself just me more most my myself now of off on once only or
    other our ours ourselves out over own same she should snc so some such than that the their theirs them themselves
    then there these they this those through to too under until up very was we were what when where which while who
    whom why will with would you your yours yourself yourselves""".split()  # noqa: SIM905
)

_CLITIC = re.compile(r"['’](?:s|d|ll|m|re|ve)$")
_NEGATION = re.compile(r"\w+n['’]t|cannot")
_INNER_STOP = re.compile(r"[.!?][^\s.!?]*\s+\S")
_AFTER_STOP = re.compile(r"(?<=[.!?])\s+")
# Punkt breaks at every stop but one that is quoted or repeated, or follows a number, an initial or an abbreviation.
_DOUBTFUL_STOP = re.compile(
    r"[.!?](?:\S|\s+\W)|\.(?:(?<=[\d\W]\.)|(?<=\b\w\.)|"
    + "|".join(rf"(?<=\b{re.escape(word)}\.)" for word in sorted(ABBREVIATIONS))
    + ")",
    re.IGNORECASE,
)


def sentences(text: str) -> list[str]:
    """The text's sentences as Punkt splits them. Punkt is slow, so it is asked only where there is doubt."""
    text = text.strip()
    if not _INNER_STOP.search(text):
        return [text] if text else []
    return _punkt().tokenize(text) if _DOUBTFUL_STOP.search(text) else _AFTER_STOP.split(text)


def words(text: str, respell: Callable[[str], str] | None = None) -> list[str]:
    found = _tokenizer().tokenize(text)
    return " ".join(map(respell, found)).split() if respell else found


def ngrams(text: str, word_forms: WordForms = "stems", respell: Callable[[str], str] | None = None) -> list[str]:
    """Each sentence's 1- to 3-grams, words joined by a space. `respell` corrects a lower-case word beforehand."""
    found: list[str] = []
    for sentence in sentences(text.lower()):
        terms = [reduced for word in words(sentence, respell) if (reduced := term(word, word_forms))]
        found += terms
        found += map(" ".join, zip(terms, terms[1:], strict=False))
        found += map(" ".join, zip(terms, terms[1:], terms[2:], strict=False))
    return found


def phrases(text: str, word_forms: WordForms = "stems") -> dict[str, str]:
    """Each n-gram of the text with its first wording there, such as "fall hike": "falls out of hikes"."""
    found: dict[str, str] = {}
    for sentence in sentences(text):
        spans: Iterable[tuple[int, int]] = _tokenizer().span_tokenize(sentence)
        kept = [(t, start, end) for start, end in spans if (t := term(sentence[start:end].lower(), word_forms))]
        for size in (1, 2, 3):
            for at in range(len(kept) - size + 1):
                run = kept[at : at + size]
                found.setdefault(" ".join(t for t, _, _ in run), sentence[run[0][1] : run[-1][2]])
    return found


@lru_cache(maxsize=1 << 16)
def term(word: str, word_forms: WordForms = "stems") -> str:
    """A lower-case word's stem or lemma; "not" for a negated verb, and "" for a stop word."""
    word = _CLITIC.sub("", word)
    if _NEGATION.fullmatch(word):
        return "not"
    return "" if word in STOP_WORDS else _reducer(word_forms)(word.replace("’", "'"))


@cache
def _reducer(word_forms: WordForms) -> Callable[[str], str]:
    if word_forms == "lemmas":
        from simplemma import lemmatize

        return lambda word: lemmatize(word, lang="en").lower()
    from nltk.stem.snowball import EnglishStemmer

    return EnglishStemmer().stem


@cache
def _tokenizer() -> "RegexpTokenizer":
    from nltk.tokenize import RegexpTokenizer

    return RegexpTokenizer(r"\w+(?:['’]\w+)*")


@cache
def _punkt() -> "PunktSentenceTokenizer":
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    parameters = PunktParameters()
    parameters.abbrev_types = set(ABBREVIATIONS)
    return PunktSentenceTokenizer(parameters)
