"""Puts a school's own words into our wording. Standard library only."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from .units import unit_name

# Not as part of a {field}, a --option, a column_name, a rubric.setting or a /path.
_OUR_WORD = re.compile(
    r"(?<![\w{./-])(?P<article>an? )?"
    r"(?P<word>candidate|counselor|company|companies|platoon|squadmate|squad)(?P<plural>s)?(?![\w}/-])",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Words:
    """A rubric's words for people and units, and the kinds of question that it asks."""

    candidate: str = "candidate"
    counselor: str | None = None
    company: str = "Company"
    platoon: str = "Platoon"
    squad: str = "Squad"
    kinds: frozenset[str] = frozenset({"ranking", "mark", "traits"})

    @classmethod
    def of(cls, rubric: Mapping[str, Any]) -> "Words":
        """From a rubric's settings as plain data, so that `status` need not load pydantic."""
        words = {name: rubric[name] for name in ("candidate", "counselor", "company", "platoon", "squad")}
        return cls(**words, kinds=frozenset(question["kind"] for question in rubric["questions"]))

    def __call__(self, wording: str, /, **values: object) -> str:
        """`wording` must be all ours. Names and other users' text go in `values`, which fill its {fields} unchanged."""
        if not values:
            return _OUR_WORD.sub(self._replacement, wording)
        return re.sub(r"\{(\w+)\}", lambda field: str(values.get(field[1], field[0])), self(wording))

    def squads(self, names: Iterable[str]) -> str:
        """Such as "squad A/2/1, A/2/2", but not "team Team 1"."""
        listed, word = ", ".join(names), self("squad")
        return listed if listed.casefold().startswith(f"{word} ".casefold()) else f"{word} {listed}"

    def place(self, cycle: str, iteration: int, unit: Iterable[str]) -> str:
        return f"cycle {cycle}, iteration {iteration}, {self.squads([unit_name(unit)])}"

    def _replacement(self, found: re.Match[str]) -> str:
        ours = found["word"].lower()
        word = self._word("company" if ours == "companies" else ours)
        word = _plural(word) if found["plural"] or ours == "companies" else word
        word = _cased_like(found["word"], word)
        return f"{_cased_like(found['article'], _article(word))} {word}" if found["article"] else word

    def _word(self, ours: str) -> str:
        """As in the middle of a sentence."""
        if ours == "candidate":
            return self.candidate  # As it was set, since some keep their capital: a Marine.
        if ours == "squadmate":
            squad = self._word("squad")
            return f"{squad}mate" if squad[-1].islower() else f"{squad} mate"
        return " ".join(part.lower() if part.istitle() else part for part in (getattr(self, ours) or ours).split())


def _cased_like(model: str, word: str) -> str:
    return word[0].upper() + word[1:] if model[0].isupper() else word


def _plural(word: str) -> str:
    endings = (
        ("(?<=[^aeiou])y", "ies"),
        ("(?<=[sxz])|(?<=[cs]h)", "es"),
        ("(?<!hu)man", "men"),
        ("(?<=pe)rson", "ople"),
    )
    for ending, plural in endings:
        if found := re.search(f"(?:{ending})$", word):
            return word[: found.start()] + plural
    return f"{word}s"


def _article(word: str) -> str:
    if word[:2].isupper():  # Read letter by letter: an NCO, a TA.
        return "an" if word[0] in "AEFHILMNORSX" else "a"
    return "an" if re.match(r"(?!uni|us[eu]|eu|one\b)[aeiou]|hono|hour", word, re.IGNORECASE) else "a"
