"""Finds people by part of a name or id, for a search box. It reads names as `People` does, but lists all who fit.

The dashboard has no server, so reports/assets/dashboard/search.js repeats `search` over the same keys and rules.
A test holds the two to the same answers.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ....schemas.drafts import Row
from ...text.folding import PLAIN_LETTERS, fold_text, id_key
from .people import SUFFIXES, TITLES, name_words, surname_parts

RULES = {
    "letters": {chr(code): plain or "" for code, plain in PLAIN_LETTERS.items()},
    "titles": TITLES.pattern,
    "suffixes": sorted(SUFFIXES),
}


class SearchKey(NamedTuple):
    id: str
    names: tuple[str, ...]  # Without spaces, the closest first: the last name, the whole name, the preferred name.
    words: str  # Each with a space on both sides. It starts with the last name, so it also sorts people.


def search_key(person: Row) -> SearchKey:
    return _key(person["candidate_id"], person["last_name"], person["first_name"], person["preferred_name"] or "")


def search(typed: str, people: Iterable[Row]) -> list[Row]:
    """The closest first. Titles, suffixes and initials are dropped only if nobody fits with them."""
    keyed, as_id = [(search_key(person), person) for person in people], id_key(typed)
    bare = [word for word in _words(TITLES.sub("", typed.strip())) if word not in SUFFIXES]
    for words in (_words(typed), bare, [word for word in bare if len(word) > 1]):
        fits = [(fit, key.words, at) for at, (key, _) in enumerate(keyed) if (fit := _fit(key, as_id, words))]
        if fits:
            return [keyed[at][1] for *_, at in sorted(fits)]
    return []


def _words(typed: str) -> list[str]:
    """With the first name first."""
    last, _, first = typed.partition(",")
    return fold_text(f"{first} {last}").split()


def _fit(key: SearchKey, as_id: str, words: list[str]) -> int:
    """1 is the closest, and 0 is no fit."""
    if key.id == as_id:
        return 1
    if not words:
        return 0
    if (name := "".join(words)) in key.names:
        return 2 + key.names.index(name)
    for fit, shape in enumerate((" {} ", " {}", "{}"), 5):  # Whole words, their starts, or any part.
        if all(shape.format(word) in key.words for word in words):
            return fit
    return 0


@lru_cache(maxsize=8192)
def _key(candidate_id: str, last_name: str, first_name: str, preferred_name: str) -> SearchKey:
    last, first, preferred = ("".join(name_words(name)[0]) for name in (last_name, first_name, preferred_name))
    words = fold_text(f"{last_name} {first_name} {preferred_name} {candidate_id}").split()
    words = dict.fromkeys(filter(None, [*words, last, first, *surname_parts(last_name), id_key(candidate_id)]))
    names = dict.fromkeys([last, first + last, preferred + last])
    return SearchKey(id_key(candidate_id), tuple(names), f" {' '.join(words)} ")
