"""Guess what an unknown word was meant to be: the word that is common and a likely slip away.

Costs and scores are in log10 units, so a slip that costs 1 more needs a word that is ten times as common.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA, Postfix, Prefix

from .lexicon import load_lexicon

DOUBLING, APOSTROPHE, SWAP = 1.0, 0.4, 1.7
MISSING_VOWEL, MISSING_CONSONANT, EXTRA_VOWEL, EXTRA_CONSONANT = 1.8, 2.3, 2.3, 3.1
LIKE_SOUND, NEXT_KEY, OTHER_LETTER = 2.0, 3.1, 3.9
FIRST_LETTER, MISSING_SPACE = 1.2, 2.6
RAREST_TARGET, JARGON_ZIPF = 1.5, 3.5

_VOWELS = "aeiouy"
_SOUNDS = (_VOWELS, "csz", "ckq", "gj", "mn", "dt", "fv", "bp", "st", "sx")
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_REPLACING = {
    **{pair: NEXT_KEY for row in _KEY_ROWS for a, b in zip(row, row[1:], strict=False) for pair in (a + b, b + a)},
    **{a + b: LIKE_SOUND for group in _SOUNDS for a in group for b in group},
}
_LETTERS = "abcdefghijklmnopqrstuvwxyz"
# Words that get run together with a neighbour. Prefixes such as "in" and "a" would split real words.
_SMALL_WORDS = ("the", "of", "to", "and", "for", "that", "with", "at", "is", "his", "they", "have", "each", "not")
_STRETCH = re.compile(r"(.)\1{2,}")


class Guess(NamedTuple):
    word: str
    cost: float
    score: float
    lead: float
    """How far the score is ahead of the next word's."""


@lru_cache(maxsize=1 << 15)
def guess(typed: str) -> Guess | None:
    """The likeliest word behind some lower-case letters, if any is near."""
    ranked = sorted(((zipf - cost, word, cost) for word, zipf, cost in _candidates(typed)), reverse=True)
    if not ranked:
        return None
    score, word, cost = ranked[0]
    return Guess(word, cost, score, score - next((s for s, other, _ in ranked if other != word), -99))


def is_clipping(typed: str) -> bool:
    """Whether some letters open a common word that is much longer, as "accel" does."""
    zipf, shelves = _targets()
    longer = (word for extra in range(3, 9) for word in shelves[typed[0], len(typed) + extra][:150])
    return any(word.startswith(typed) and zipf[word] > 3.5 for word in longer)


def _candidates(typed: str) -> Iterator[tuple[str, float, float]]:
    zipf, shelves = _targets()
    if _STRETCH.search(typed):
        shrunk = {_STRETCH.sub(letters, typed) for letters in (r"\1", r"\1\1")}
        yield from ((word, zipf[word], DOUBLING) for word in shrunk if word in zipf)
    reach = 1 if len(typed) < 5 else 2
    shelf = [word for size in range(len(typed) - reach, len(typed) + reach + 1) for word in shelves[typed[0], size]]
    edits = {w: n for w, n, _ in process.extract(typed, shelf, scorer=OSA.distance, score_cutoff=reach, limit=None)}
    new_starts = [typed[1:], typed[1::-1] + typed[2:], *(c + rest for c in _LETTERS for rest in (typed, typed[1:]))]
    edits |= {word: 1 for word in new_starts if word in zipf}
    for word in sorted(edits, key=lambda word: (2 * edits[word] - zipf[word], word))[:6]:
        yield word, zipf[word], slip_cost(typed, word)
    for small in _SMALL_WORDS:
        for pair in ((small, typed.removeprefix(small)), (typed.removesuffix(small), small)):
            if typed not in pair and (rarer := min(zipf.get(word, 0) for word in pair)) > 4.5:
                yield " ".join(pair), rarer - 1.5, MISSING_SPACE


def slip_cost(typed: str, meant: str) -> float:
    """An edit distance in which the slips that people make cost least."""
    start = max(Prefix.similarity(typed, meant) - 1, 0)
    end = max(Postfix.similarity(typed[start:], meant[start:]) - 1, 0)
    extra = [_gap(typed, at, EXTRA_VOWEL, EXTRA_CONSONANT) for at in range(start, len(typed) - end)]
    missing = [_gap(meant, at, MISSING_VOWEL, MISSING_CONSONANT) for at in range(start, len(meant) - end)]
    a, b = typed[start : len(typed) - end], meant[start : len(meant) - end]
    rows = [[0.0]]
    for cost in missing:
        rows[0].append(rows[0][-1] + cost)
    for i, letter in enumerate(a):
        above, row = rows[i], [rows[i][0] + extra[i]]
        for j, wanted in enumerate(b):
            replacing = 0 if letter == wanted else _REPLACING.get(letter + wanted, OTHER_LETTER)
            best = min(above[j] + replacing, above[j + 1] + extra[i], row[j] + missing[j])
            if i and j and letter == b[j - 1] and a[i - 1] == wanted:
                best = min(best, rows[i - 1][j - 1] + SWAP)
            row.append(best)
        rows.append(row)
    return rows[-1][-1] + FIRST_LETTER * (typed[0] != meant[0])


def _gap(word: str, at: int, vowel: float, consonant: float) -> float:
    letter = word[at]
    if letter == "'":
        return APOSTROPHE
    if at and letter == word[at - 1]:
        return DOUBLING
    return vowel if letter in _VOWELS else consonant


@cache
def _targets() -> tuple[dict[str, float], dict[tuple[str, int], list[str]]]:
    """The words that a guess may be, and the same by first letter and length. A name is never a guess."""
    lexicon, zipf, shelves = load_lexicon(), {}, defaultdict(list)
    for word, value in lexicon.zipf.items():
        if value < RAREST_TARGET:
            break
        if word.islower():
            zipf[word] = value
    zipf |= {word: max(JARGON_ZIPF, zipf.get(word, 0)) for word in lexicon.jargon.values() if word.islower()}
    for word in zipf:
        shelves[word[0], len(word)].append(word)
    return zipf, shelves
