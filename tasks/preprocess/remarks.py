"""Makes a squad's remarks ready for matching and for print. Screening then decides which are used."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import polars as pl

from ...schemas.settings import Settings, Text
from ...schemas.sheets import LevelledRemarks
from ..text.ngrams import ngrams
from ..text.spelling import Speller
from ..text.writing import WORD, fold_name, starts_sentence
from .own_name import SUBJECT, replace_own_name
from .punctuation import level_punctuation
from .wording import SHORTHAND, WordLeveller

_SUBJECT = re.compile(rf"(?:\b[Tt]he )?\b{SUBJECT}\b")


class Levelled(NamedTuple):
    printed: str
    ngrams: str
    respelt: bool


def level_remarks(
    remarks: pl.DataFrame, members: pl.DataFrame, roster_names: Sequence[str], settings: Settings
) -> pl.DataFrame:
    """One squad's `Remarks` as `LevelledRemarks`. `roster_names` has "First Last" for everyone in the company."""
    names = names_by_id(members)
    editor = remark_editor(roster_names, settings)
    levelled = [
        editor.edit(text, *names[candidate]) for candidate, text in remarks.select("candidate_id", "text").rows()
    ]
    types = LevelledRemarks.column_types()
    return remarks.hstack(pl.DataFrame(levelled, {name: types[name] for name in Levelled._fields}, orient="row"))


def names_by_id(members: pl.DataFrame) -> dict[str, tuple[str, ...]]:
    """Each candidate's first name and last."""
    return {row[0]: row[1:] for row in members.select("candidate_id", "first_name", "last_name").rows()}


class RemarkEditor:
    """Makes every writer's remarks read alike."""

    def __init__(self, roster_names: Sequence[str], options: Text, subject: str) -> None:
        self._names = {fold_name(word) for name in roster_names for word in WORD.findall(name)}
        self._speller = Speller([*self._names, *options.glossary, *SHORTHAND], options.spelling)
        self._leveller = WordLeveller(self._speller, options.glossary)
        self._options, self._subject_word = options, subject

    def edit(self, text: str, first_name: str, last_name: str) -> Levelled:
        """A remark about the named candidate as it is printed, and its n-grams."""
        text = replace_own_name(level_punctuation(text, self._names), first_name, last_name)
        corrected = self._speller.for_print(text)
        level = self._leveller.level(corrected)
        grams = ngrams(level, self._options.word_forms, self._speller.for_matching)
        printed = _SUBJECT.sub(self._subject, level) if SUBJECT in level else level
        return Levelled(printed, "|".join(grams), corrected != text)

    def _subject(self, found: re.Match[str]) -> str:
        subject = self._subject_word
        opens = starts_sentence(found.string[max(found.start() - 20, 0) : found.start()])
        return subject[0].upper() + subject[1:] if opens else subject


# A company's squads share an editor, and so the words that it has worked out.
_editor = lru_cache(maxsize=2)(RemarkEditor)


def remark_editor(roster_names: Sequence[str], settings: Settings) -> RemarkEditor:
    return _editor(tuple(roster_names), settings.text, settings.rubric.subject)  # pyright: ignore[reportArgumentType]
