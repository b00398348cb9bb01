"""Find people's names among a remark's tokens, on the roster or not."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, pairwise
from pathlib import Path
from typing import Literal, NamedTuple

from ...models.encoder.plain import STOP, tokens
from ...text.guesses import guess
from ...text.lexicon import load_lexicon
from ...text.writing import TITLES, fold_name
from .rules import read_sections

OWN, OTHER = "snc", "somebody"

_TITLES = frozenset(TITLES.split("|")) - {"snc", "miss", "major"}
_PARTICLES = frozenset("van von de del der den di da du la el st mc bin jr sr ii iii iv".split())  # noqa: SIM905
_MODALS = frozenset(("will", "may", "can"))
_WORD_ENDINGS = ("ating", "izing", "ized", "ated", "ness", "able", "ful", "ingly", "ally", "tion")
_SHORTEST_WITH_TYPO, _LONGEST_NAME = 6, 30
_DEAREST_SLIP = 2.4


class _Token(NamedTuple):
    key: str
    """Folded, without a possessive."""
    possessive: bool
    sort: Literal["word", "proper", "slip", "unknown", "exempt"]


class NameSet:
    """Names, indexed so that a look-up costs the same however many there are."""

    def __init__(self, names: Iterable[str]) -> None:
        self.words: set[str] = set()
        self.pairs: set[tuple[str, str]] = set()
        for name in filter(None, names):
            written = [token for token in tokens(name) if token[0].isalpha()]
            keys = list(map(fold_name, written))
            whole = [key for key in keys if (len(key) > 1 or not key.isascii()) and key not in _PARTICLES]
            self.words.update(whole or keys[:1] * (len("".join(keys)) > 1))
            self.words.update(fold_name(token[2:]) for token in written if token[1:2] == "'" and len(token) > 4)
            for first, second in pairwise(keys):
                self.pairs.update(((first, second), (second, first)))
                self.words.add(first + second)
        self._near = {near for word in self.words if len(word) >= _SHORTEST_WITH_TYPO for near in _shortenings(word)}

    def has(self, token: _Token) -> bool:
        if token.key in self.words:
            return True
        if token.sort in ("word", "exempt"):
            return False
        return token.key.removesuffix("s") in self.words or (
            len(token.key) >= _SHORTEST_WITH_TYPO - 1 and not self._near.isdisjoint(_shortenings(token.key))
        )


@lru_cache(maxsize=256)
def name_set(names: tuple[str, ...]) -> NameSet:
    return NameSet(names)


def mask_names(
    texts: Sequence[str], own_names: Sequence[Sequence[str]], roster_names: Sequence[str]
) -> list[tuple[list[str], bool]]:
    """Each text's tokens with each name as OWN or OTHER, and whether there is an OTHER."""
    keys = [(text, tuple(names)) for text, names in zip(texts, own_names, strict=True)]
    written = {text: tokens(text) for text in set(texts)}
    own = {names: name_set(names) for _, names in keys}
    finder = NameFinder(name_set(tuple(roster_names)), own.values(), set(chain.from_iterable(written.values())))
    masked = {(text, names): finder.mask(written[text], own[names]) for text, names in set(keys)}
    return [masked[key] for key in keys]


class NameFinder:
    def __init__(self, roster: NameSet, own: Iterable[NameSet], vocabulary: Iterable[str]) -> None:
        """`vocabulary` has every token that will be looked at, so that most are ruled out once and for all."""
        self._roster = roster
        listed = _lists()["common names"].union(*(names.words for names in own))
        self._suspects = {
            written
            for written in vocabulary
            if written[0].isalpha()
            and ((token := _read(written)).key in listed or token.key in roster.words or _is_odd(written, token))
        }

    def mask(self, written: list[str], own: NameSet) -> tuple[list[str], bool]:
        masked, names_other = written, False
        for at in [at for at, token in enumerate(written) if token in self._suspects]:
            if written[at].lower() in _TITLES and at + 1 < len(written) and not own.has(_read(written[at + 1])):
                names_other |= _is_titled(written, at + 1)
            if whose := self._whose(written, at, own):
                masked = list(masked) if masked is written else masked
                masked[at] = whose + "'s" * _read(written[at]).possessive
                names_other |= whose == OTHER
                if at and (fold_name(written[at - 1]) in _TITLES | _PARTICLES or masked[at - 1] == whose):
                    masked[at - 1] = ""
        return masked if masked is written else list(filter(None, masked)), names_other

    def _whose(self, written: list[str], at: int, own: NameSet) -> str | None:
        token = _read(written[at])
        before = _read(written[at - 1]).key if at else STOP
        after = _read(written[at + 1]).key if at + 1 < len(written) else STOP
        pairs = ((before, token.key), (token.key, after))
        is_own, is_listed = own.has(token), self._roster.has(token)
        if is_own and not own.pairs.isdisjoint(pairs):
            return OWN
        if is_listed and not self._roster.pairs.isdisjoint(pairs):
            return OTHER
        # Of two near names, such as Hansen and Hanson, the one that is spelt right is meant.
        whose = OWN if is_own and (token.key in own.words or token.key not in self._roster.words) else OTHER
        if is_own or is_listed:
            certain = token.sort in ("proper", "unknown") or (
                token.sort == "slip" and _is_near(token, own, self._roster)
            )
            named = certain or _stands_out(written, at) or _used_as_name(written, at)
        else:
            named = _is_stranger(written, at)
        return whose if named else None


def _is_near(token: _Token, *name_sets: NameSet) -> bool:
    """Whether what could be a slip for a word is rather one of the names."""
    return len(token.key) > _SHORTEST_WITH_TYPO or any(token.key in names.words for names in name_sets)


def _is_odd(written: str, token: _Token) -> bool:
    """Whether the token could be, or stand before, a name that nobody listed."""
    if token.key in _TITLES:
        return True
    return token.sort != "exempt" and (token.sort != "word" or (written.istitle() and _is_proper(token.key)))


def _is_titled(written: list[str], at: int) -> bool:
    """Whether a plain word or a letter after a title is a name, as in "Captain Steel" and "Candidate K"."""
    is_initial = len(written[at]) == 1 and written[at] not in "AI"
    return (is_initial or _read(written[at]).sort == "word") and _stands_out(written, at)


def _is_stranger(written: list[str], at: int) -> bool:
    token, lists = _read(written[at]), _lists()
    before = _read(written[at - 1]).key if at else STOP
    if token.sort == "exempt" or (before in lists["determiners"] and not token.possessive):
        return False
    if token.sort == "proper":
        return _stands_out(written, at) or _used_as_name(written, at) or not _is_slip(token.key)
    if token.sort == "unknown" and token.key.endswith(_WORD_ENDINGS):
        return before in _TITLES
    if token.sort == "unknown":
        far_from_any_word = (
            len(token.key) > 3 and written[at].istitle() and not (token.key.isascii() and guess(token.key))
        )
        return far_from_any_word or (len(token.key) > 3 and _stands_out(written, at)) or _used_as_name(written, at)
    if token.key in lists["common names"]:
        return _stands_out(written, at) or _used_as_name(written, at)
    if token.sort == "slip":
        return _stands_out(written, at) or before in _TITLES and written[at].istitle()
    return _is_odd(written[at], token) and _stands_out(written, at) and _used_as_name(written, at)


def _stands_out(written: list[str], at: int) -> bool:
    """Whether the token has a capital that neither the start of a sentence nor the writer's habit explains."""
    if at == 0 or written[at - 1] == STOP or not written[at][0].isupper():
        return False
    near = [token for token in written[max(at - 6, 0) : at + 7] if token[0].isalpha()]
    return 3 * sum(token.islower() for token in near) >= len(near) - 1 > 0 and any(map(str.islower, near))


def _used_as_name(written: list[str], at: int) -> bool:
    """Whether the words around the token are those around a name: "Long was late", but not "long hikes"."""
    token, lists = _read(written[at]), _lists()
    earlier, before, after, later = (
        _read(written[n]).key if 0 <= n < len(written) else STOP for n in (at - 2, at - 1, at + 1, at + 2)
    )
    if token.possessive:
        return before not in lists["determiners"]
    if token.key in _MODALS and after not in lists["function words"]:
        return after != "always" and after in lists["after a name"] and after.endswith(("s", "d", "nt"))
    if before in _TITLES:
        return earlier not in lists["determiners"]
    if f"{before}-{token.key}" in lists["idioms"]:
        return False
    if before in lists["openers"]:
        if after in lists["after a name"] or (after.endswith("ed") and later in lists["objects"]):
            return True
        if after.endswith("s") and later in lists["objects"] and after not in lists["plurals"]:
            return True
        if after == "and" and later in ("he", "him", "she", "her", "i", "me", "snc"):
            return True
    if before in ("and", "or"):
        return earlier in ("he", "him", "she", "her", "snc") or (token.sort == "proper" and after == STOP)
    return before in lists["before a name"] and (after in lists["function words"] or after in lists["after a name"])


@lru_cache(maxsize=1 << 16)
def _read(written: str) -> _Token:
    possessive = written[-2:].lower() == "'s"
    key, lexicon = fold_name(written[:-2] if possessive else written), load_lexicon()
    spelt = written.lower().removesuffix("'s")
    if (
        key in _PARTICLES
        or key in _TITLES
        or any(form in _lists()["not people"] or form in lexicon.jargon for form in (key, key.removesuffix("s")))
    ):
        return _Token(key, possessive, "exempt")
    if not key.isalpha() or len(key) > _LONGEST_NAME or (len(key) < 2 and key.isascii()) or spelt.startswith("i'"):
        return _Token(key, possessive, "exempt")
    if spelt in lexicon.zipf:
        return _Token(key, possessive, "word")
    if _is_proper(key):
        return _Token(key, possessive, "proper")
    return _Token(key, possessive, "slip" if _is_slip(key) else "unknown")


def _is_proper(key: str) -> bool:
    return key.capitalize() in load_lexicon().zipf


def _is_slip(key: str) -> bool:
    found = guess(key) if key.isascii() else None
    return found is not None and found.cost <= _DEAREST_SLIP + 0.3 * max(len(key) - 6, 0) and found.score > 1


def _shortenings(word: str) -> Sequence[str]:
    """Two words are a slip apart, or nearly, if they have one of these in common."""
    return [word, *(word[:at] + word[at + 1 :] for at in range(1, len(word)))]


@cache
def _lists() -> dict[str, frozenset[str]]:
    sections = read_sections(Path(__file__).with_name("names.txt"))
    return {heading: frozenset(" ".join(lines).split()) for heading, lines in sections.items()}
