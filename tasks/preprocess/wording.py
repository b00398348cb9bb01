"""Level a writer's words: capitals, shorthand, doubled words and common mix-ups."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from operator import eq

from ..text.lexicon import load_lexicon
from ..text.spelling import Speller
from ..text.writing import WORD, is_code, is_shouted, starts_sentence

SHORTHAND = {
    "u": "you", "ur": "your", "bc": "because", "b/c": "because", "cuz": "because", "bcuz": "because", "w/": "with",
    "w/o": "without", "ppl": "people", "thru": "through", "tho": "though", "altho": "although", "rly": "really",
    "abt": "about", "b4": "before", "pls": "please", "plz": "please", "prob": "probably", "prolly": "probably",
    "probly": "probably", "esp": "especially", "smth": "something", "sth": "something", "nite": "night",
    "gonna": "going to", "wanna": "want to", "kinda": "kind of", "sorta": "sort of", "outta": "out of", "til": "until",
    "ldr": "leader", "sqd": "squad", "plt": "platoon", "ldrshp": "leadership", "every1": "everyone",
    "some1": "someone", "any1": "anyone", "idk": "not sure", "sncs": "SNC's", "mins": "minutes", "hrs": "hours",
}  # fmt: skip

_ALSO_ACRONYMS = frozenset({"SAW", "SALUTE", "ACE", "LACE", "MARCH", "AI", "EMS", "SAT", "LED"})
_PLURAL_ACRONYM = re.compile(r"[A-Z]{2,5}s")
_STRESSED_ZIPF = 4.7
_STRESSED = frozenset(
    """rude lazy loud dull calm smug meek vain lax weak shy numb tidy neat glad mad sad dumb wise bold keen cold mute
    lame ugly epic tons lies lied lie liar quit yell yells nags brag hate mess ego tact grit guts fake zero nope meh ugh
    wow yeah snob warm firm rash fond""".split()  # noqa: SIM905
)
_DOUBLED_BY_RIGHT = frozenset({"had", "that", "her", "in", "on", "so", "no", "do", "it", "you", "go", "rah", "bye"})
# A word that is spelt right but is the wrong word, with what comes before and after it where that is certain.
_MIX_UPS = {
    "of": ("have", "should|could|would", "(?!course).*"),
    "its": (
        "it's",
        ".*",
        "a|an|the|not|been|like|always|never|nothing|obvious|because|just|too|going|hard|handled",
    ),
    "there": (
        "their",
        "with|of|off|on|for|to|do|does|fix|checks?",
        "own|gear|job|mistakes|(rifle|pack|rack|footlocker)s?",
    ),
    "hole": ("whole", "the", "squad|platoon|team|time|company|day|way|thing"),
    "then": ("than", "better|worse|rather|faster|slower|harder|more|less", "anyone|anybody|everyone|most|others|the"),
    "loose": ("lose", "to|not|will|can|doesn't|won't", "his|her|their|focus|control|bearing|track"),
    "to": ("too", "way|far|is|bit|little", "much|many|slow|quiet|long|hard|often|loud"),
    "here": ("hear", "can|can't|cannot|barely|could", "him|her|them|you|SNC"),
    "peoples": ("people's", "of|other|on|in|to", "[a-z]+s|gear|time"),
    "your": ("you're", ".*", "a|an|the|not"),
}


class WordLeveller:
    def __init__(self, speller: Speller, glossary: Iterable[str] = ()) -> None:
        self._speller = speller
        self._glossary = {word.lower(): word for entry in glossary for word in WORD.findall(entry)}
        self._level_token = cache(self._level_token)

    def level(self, text: str) -> str:
        """A one-line text in sentence case, with a final stop. One that opens with a sign, as `=1+1`, gets neither."""
        written = text.split()
        shouted = is_shouted(text)
        titled = not shouted and _is_titled(written)
        tokens = [self._level_token(token, shouted, titled) for token in written]
        lowered = " ".join(tokens).lower().rstrip(".").split()
        if any(map(eq, lowered, lowered[1:])):
            tokens = _without_doubles(tokens)
        if not _MIX_UPS.keys().isdisjoint(lowered):
            _mend_mix_ups(tokens)
        opens = is_prose = text.lstrip("\"'(")[:1].isalnum()
        for at, token in enumerate(tokens):
            if opens:
                tokens[at] = _capitalised(token)
            elif token[0].isupper() and at and self._has_stray_capital(*tokens[at - 1 : at + 2]):
                tokens[at] = token.lower()
            opens = _ends_sentence(token)
        text = " ".join(tokens)
        return f"{text}." if is_prose and _lacks_stop(text) else text

    def _level_token(self, token: str, shouted: bool, titled: bool) -> str:
        body = token.lstrip("\"'(").rstrip(".,;:?\"')")
        if body.lower() in SHORTHAND and body.lower() not in self._glossary and (shouted or body != "U"):
            return token.replace(body, SHORTHAND[body.lower()], 1)
        if is_code(body):
            return token
        if re.fullmatch(r"\d+(?:st|nd|rd|th|s)", body, re.IGNORECASE):
            return token.lower()
        if re.fullmatch(r"m\d+[a-z]?\d?", body):
            return token.upper()
        return WORD.sub(lambda word: self._level_word(word[0], shouted, titled, word[0] == body), token)

    def _level_word(self, written: str, shouted: bool, titled: bool, alone: bool) -> str:
        head, apostrophe, tail = written.partition("'")
        if apostrophe and (tail.lower() == "s" or head.lower() == "i"):
            return f"{self._level_word(head, shouted, titled, True)}'{tail.lower()}"
        lexicon, word = load_lexicon(), written.lower()
        if len(word) == 1:
            if word == "a":
                return word if shouted or titled else written
            return written.upper() if alone and word in "io" else written
        if not shouted and _PLURAL_ACRONYM.fullmatch(written):
            return written
        common = lexicon.zipf.get(word, 0) >= 2
        if word in self._glossary and not (common and (shouted or written.islower())):
            return self._glossary[word]
        if word in lexicon.jargon:
            term = lexicon.jargon[word]
            return written if term.islower() and written.istitle() and not titled else term
        if word.endswith("s") and not common and lexicon.jargon.get(word[:-1], "").isupper():
            return lexicon.jargon[word[:-1]] + "s"
        if (written.istitle() and not titled) or (written in _ALSO_ACRONYMS and not shouted):
            return written
        if lexicon.zipf.get(word.title(), 0) >= 3.5 and not common:
            return word.title()
        could_be = word not in lexicon.zipf or not (shouted or _may_be_stressed(word))
        if written.isupper() and could_be and self._is_acronym(word, shouted):
            return written
        return word if written.isupper() or titled or common else written

    def _has_stray_capital(self, before: str, token: str, after: str = "") -> bool:
        """Whether a word inside a sentence is a common one that is no name, nor part of one such as Eagle Scout."""
        if not before[-1].isalpha() or before.istitle() or (token.isalpha() and after.istitle()):
            return False
        word, lexicon = token.rstrip(".,"), load_lexicon()
        listed = word in lexicon.zipf or word in (self._glossary.get(word.lower()), lexicon.jargon.get(word.lower()))
        return word.istitle() and len(word) > 1 and not listed and lexicon.zipf.get(word.lower(), 0) > 3.5

    def _is_acronym(self, word: str, shouted: bool) -> bool:
        """Whether unknown capitals stay: a misspelt word in capitals would show a writer's habit."""
        if "'" in word or len(word) > (4 if shouted else 6):
            return False
        return not shouted or self._speller.for_matching(word) == word


def _may_be_stressed(word: str) -> bool:
    """Capitals for stress are a writer's habit. A short word that nobody stresses, such as CAD, is an acronym."""
    return len(word) > 4 or word in _STRESSED or load_lexicon().zipf[word] >= _STRESSED_ZIPF


def _is_titled(tokens: list[str]) -> bool:
    """Whether Every Word Has A Capital."""
    return len(tokens) > 3 and not any(token[0].islower() for token in tokens) and sum(map(str.istitle, tokens)) > 2


def _without_doubles(tokens: list[str]) -> list[str]:
    """Drop the first of a word typed twice. Three in a row are meant."""
    words = ["", *(token.lower().rstrip(".,") for token in tokens), "", ""]
    return [
        token
        for token, before, word, after, later in zip(tokens, words, words[1:], words[2:], words[3:], strict=False)
        if word != after or word in (before, later) or word in _DOUBLED_BY_RIGHT or not token.isalpha()
    ]


def _mend_mix_ups(tokens: list[str]) -> None:
    for at, token in enumerate(tokens[:-1]):
        if mix_up := _MIX_UPS.get(token.lower()):
            meant, before, after = mix_up
            if re.fullmatch(before, tokens[at - 1].lower() if at else "") and re.fullmatch(
                after, tokens[at + 1].rstrip(".,")
            ):
                tokens[at] = meant


def _capitalised(token: str) -> str:
    return token if is_code(token) else re.sub(r"""^["'(]*\w""", lambda start: start[0].upper(), token)


@lru_cache(maxsize=1 << 16)
def _ends_sentence(token: str) -> bool:
    return token[-1] in ".?" and token.lower() != "etc." and starts_sentence(token)


def _lacks_stop(text: str) -> bool:
    last = text.rstrip("\"')")[-1:]
    return last.isalnum() or last == "%"
