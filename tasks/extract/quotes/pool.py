"""What both ways of picking quotes work on: a squad's remarks on one trait and side, in a fixed order."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from ...text.ngrams import WordForms, ngrams, term, words
from ...text.spelling import Speller

# Two remarks repeat each other when they share this much of all their terms.
NEAR_IDENTICAL = 0.8


class Pick(NamedTuple):
    text: str
    reason: str
    covers: list[str]


class TermReader:
    """Reads a squad's remarks for matching, each distinct word once."""

    def __init__(self, word_forms: WordForms = "stems", glossary: Iterable[str] = ()) -> None:
        self._word_forms: WordForms = word_forms
        self._respell = Speller(glossary).for_matching
        self._token_terms = cache(self._token_terms)
        self.terms = cache(self._terms)

    def ngrams(self, text: str) -> list[str]:
        return ngrams(text, self._word_forms, self._respell)

    def repeats(self, text: str, said: Sequence[str]) -> bool:
        """Whether the text is the same as one already said, or nearly."""
        own = self.terms(text).keys()
        for other in said:
            theirs = self.terms(other).keys()
            shared = len(own & theirs)
            if text.lower() == other.lower() or (
                shared >= NEAR_IDENTICAL * max(len(own) + len(theirs) - shared, 1)
                and ("not" in own) == ("not" in theirs)
            ):
                return True
        return False

    def _terms(self, text: str) -> dict[str, str]:
        """Each term of the text, with a word that it stands for."""
        return dict([pair for token in text.lower().split() for pair in self._token_terms(token)])  # noqa: C404

    def _token_terms(self, token: str) -> list[tuple[str, str]]:
        return [(found, word) for word in words(token, self._respell) if (found := term(word, self._word_forms))]
