"""Correct spelling: boldly for matching, where a wrong guess costs little, and cautiously for print."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Literal

from ...schemas.errors import InputError
from .guesses import APOSTROPHE, DOUBLING, Guess, guess, is_clipping
from .lexicon import load_lexicon
from .writing import TITLES, WORD, fold_name, is_code, is_shouted, starts_sentence

Spelling = Literal["cautious", "thesis", "off"]

# A guess is printed only if it leads the next by MIN_LEAD, and beats "this is a word that we lack".
MIN_LEAD = 0.9
MIN_SCORE, SCORE_PER_LETTER = 4.6, 0.55
# The dearest slip that is believed in what may be a name, and in what may be a coined word such as "unsquared".
NAME_COST, COINAGE_COST = 2.3, 1.7
NAME_SCORE = 1.5
LONGEST_WORD = 24

_PREFIXES = ("un", "re", "non", "over", "under", "out", "pre", "mis", "de", "anti", "semi", "micro", "hyper", "super")
_SUFFIXES = ("s", "ed", "ing", "er", "ers", "y", "ly", "ish", "ness", "less", "able", "like")
# Slips that the word list cannot show, as they are words too, or too short to guess from.
SLIPS = {
    "cant": "can't", "wont": "won't", "hes": "he's", "shes": "she's", "im": "I'm", "ive": "I've", "whats": "what's",
    "alot": "a lot", "aswell": "as well", "infront": "in front", "noone": "no one", "eachother": "each other",
    "incharge": "in charge", "ontime": "on time", "infact": "in fact", "everytime": "every time", "teh": "the",
    "adn": "and", "wich": "which", "inorder": "in order", "eventhough": "even though", "lieing": "lying",
    "everyones": "everyone's", "someones": "someone's", "elses": "else's", "dosent": "doesn't", "dont": "don't",
    "hasnt": "hasn't", "thats": "that's", "theres": "there's", "theyre": "they're", "youre": "you're", "aint": "ain't",
    "whos": "who's", "weve": "we've", "hed": "he'd",
}  # fmt: skip
_AFTER_TITLE = re.compile(rf"\b(?:{TITLES})\.? $", re.IGNORECASE)


def correct_spelling(texts: Sequence[str], keep: Iterable[str] = (), method: Spelling = "cautious") -> list[str]:
    """The texts, spelt as they would be printed. The words of `keep`, such as names, stay as they are."""
    if isinstance(texts, str) or isinstance(keep, str):
        raise InputError("correct_spelling takes lists, not one string. Put the text or the word in a list.")
    if method not in ("cautious", "thesis", "off"):
        raise InputError(f"There is no spelling method {method!r}. Use cautious, thesis or off.")
    speller = Speller(keep, method)
    return [text and speller.for_print(text) for text in texts]


class Speller:
    def __init__(self, keep: Iterable[str] = (), method: Spelling = "cautious") -> None:
        self._keep = {fold_name(word) for entry in keep for word in WORD.findall(entry)}
        self._method = method
        self.for_matching = cache(self._likeliest)

    def for_print(self, text: str) -> str:
        if self._method == "off" or not any(map(_has_unknown_word, text.split())):
            return text
        shouted = is_shouted(text)

        def respell_token(token: re.Match[str]) -> str:
            if not _has_unknown_word(token[0]):
                return token[0]
            return WORD.sub(lambda word: self._respell(word[0], text, token.start() + word.start(), shouted), token[0])

        return re.sub(r"\S+", respell_token, text)

    def _likeliest(self, word: str) -> str:
        """The likeliest reading of a lower-case word."""
        if is_known(word) or self._is_kept(word):
            return word
        if word in SLIPS:
            return SLIPS[word].lower()
        return found.word if len(word) > 3 and (found := guess(word)) else word

    def _is_kept(self, word: str) -> bool:
        return fold_name(word) in self._keep or fold_name(word).removesuffix("s") in self._keep

    def _respell(self, written: str, text: str, at: int, shouted: bool) -> str:
        body, possessive = (written[:-2], written[-2:]) if written[-2:].lower() in ("'s", "’s") else (written, "")
        word = body.lower().replace("’", "'")
        meant = self.for_matching(word)
        if meant == word:
            return written
        if self._method == "cautious":
            before = text[max(at - 20, 0) : at]
            capital = not (shouted or body.islower())
            if capital and not (body[1:].islower() and starts_sentence(before)):
                return written
            may_be_name = capital or bool(_AFTER_TITLE.search(before))
            if word not in SLIPS and not _is_sure(word, guess(word), may_be_name):
                return written
        meant = SLIPS.get(word, meant).replace("'", "’" if "’" in text else "'")
        if body.isupper():
            return meant.upper() + possessive
        return (meant[0].upper() + meant[1:] if body[0].isupper() else meant) + possessive


def _is_sure(word: str, found: Guess | None, may_be_name: bool) -> bool:
    if found is None:
        return False
    if found.cost <= APOSTROPHE:
        return True
    if found.lead < MIN_LEAD:
        return False
    if found.cost <= DOUBLING and len(word) > 5 and not may_be_name:
        return True
    if found.score < MIN_SCORE - SCORE_PER_LETTER * len(word) + NAME_SCORE * may_be_name:
        return False
    if may_be_name and ((found.cost > NAME_COST and len(word) < 9) or word.title() in load_lexicon().zipf):
        return False
    return found.cost <= COINAGE_COST or not _may_be_coined(word, found)


def _may_be_coined(word: str, found: Guess) -> bool:
    """Whether the word is clipped or well made of known parts, so that the guess may change its sense."""
    lexicon = load_lexicon()

    def is_part(part: str) -> bool:
        return len(part) > 3 and (lexicon.zipf.get(part, 0) > 3.3 or part in lexicon.jargon)

    if word == found.word + "s" or (len(word) < 6 and not found.word.startswith(word) and is_clipping(word)):
        return True
    if any(word.startswith(prefix) and is_part(word[len(prefix) :]) for prefix in _PREFIXES):
        return not found.word.startswith(word[:4])
    if any(word.endswith(end) and is_part(word[: -len(end)]) and not found.word.endswith(end) for end in _SUFFIXES):
        return True
    return " " not in found.word and any(is_part(word[:at]) and is_part(word[at:]) for at in range(4, len(word) - 3))


@lru_cache(maxsize=1 << 16)
def _has_unknown_word(token: str) -> bool:
    return not is_code(token) and not all(is_known(word.lower()) for word in WORD.findall(token))


def is_known(word: str) -> bool:
    """Whether a lower-case word is right, or is not ours to judge."""
    lexicon, word = load_lexicon(), word.replace("’", "'").removesuffix("'s")
    if word in SLIPS:
        return False
    return (
        word in lexicon.zipf
        or word in lexicon.jargon
        or word.removesuffix("s") in lexicon.jargon
        or (len(word) > 6 and any(word.removesuffix(ending) in lexicon.jargon for ending in ("d", "ed", "ing")))
        or lexicon.zipf.get(word.capitalize(), 0) >= 2.5
        or not (2 < len(word) <= LONGEST_WORD and word.isascii() and word.replace("'", "").isalpha())
    )
