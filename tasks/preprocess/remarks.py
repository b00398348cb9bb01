"""Screen a squad's remarks, and make the ordinary ones ready for matching and for print."""

import hashlib
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import polars as pl

from ...schemas.settings import Settings, Text
from ...schemas.sheets import PreparedRemarks
from ..extract.screening import find_kinds, wrong_side
from .ngrams import ngrams
from .own_name import SUBJECT, replace_own_name
from .punctuation import level_punctuation
from .spelling import Speller
from .wording import SHORTHAND, WordLeveller
from .writing import WORD, fold, starts_sentence

_ALWAYS_HELD_BACK = ("concern", "empty")
_SUBJECT = re.compile(rf"(?:\b[Tt]he )?\b{SUBJECT}\b")


class Edit(NamedTuple):
    printed: str
    ngrams: list[str]
    respelt: bool


def preprocess_remarks(
    remarks: pl.DataFrame, members: pl.DataFrame, roster_names: Sequence[str], settings: Settings
) -> pl.DataFrame:
    """One squad's `Remarks` as `PreparedRemarks`. `roster_names` has "First Last" for everyone in the company."""
    names = {row[0]: row[1:] for row in members.select("candidate_id", "first_name", "last_name").rows()}
    candidates, sides, traits, texts = (remarks[name].to_list() for name in ("candidate_id", "side", "trait", "text"))
    editor = _editor(tuple(roster_names), settings.text, settings.rubric.subject)  # pyright: ignore[reportArgumentType]

    def screen(wordings: dict[int, str]) -> dict[int, str]:
        own_names = [[" ".join(names[candidates[at]]).strip()] for at in wordings]
        found = find_kinds(list(wordings.values()), own_names, roster_names) if wordings else []
        return {
            at: kind if settings.text.screening or kind in _ALWAYS_HELD_BACK else "ordinary"
            for at, kind in zip(wordings, found, strict=True)
        }

    kinds = screen(dict(enumerate(texts)))
    edits = {at: editor.edit(texts[at], *names[candidates[at]]) for at, kind in kinds.items() if kind == "ordinary"}
    # A misspelling may have hidden from screening a word that the corrector then prints.
    kinds |= screen({at: edit.printed for at, edit in edits.items() if edit.respelt})
    kinds |= {at: "empty" for at, edit in edits.items() if not edit.printed}
    shown = [edits[at] if kind == "ordinary" else Edit("", [], False) for at, kind in kinds.items()]
    added = {
        "remark_id": list(map(_remark_id, candidates, sides, traits, texts)),
        "kind": list(kinds.values()),
        "wrong_side": wrong_side(texts, sides),
        "printed": [edit.printed for edit in shown],
        "ngrams": ["|".join(edit.ngrams) for edit in shown],
    }
    types = PreparedRemarks.column_types()
    prepared = remarks.with_columns(pl.Series(name, values, types[name]) for name, values in added.items())
    return PreparedRemarks.check(prepared)


class RemarkEditor:
    """Makes every writer's remarks read alike."""

    def __init__(self, roster_names: Sequence[str], options: Text, subject: str) -> None:
        self._names = {fold(word) for name in roster_names for word in WORD.findall(name)}
        self._speller = Speller([*self._names, *options.glossary, *SHORTHAND], options.spelling)
        self._leveller = WordLeveller(self._speller, options.glossary)
        self._options, self._subject_word = options, subject

    def edit(self, text: str, first_name: str, last_name: str) -> Edit:
        """A remark about the named candidate as it is printed, and its n-grams."""
        text = replace_own_name(level_punctuation(text, self._names), first_name, last_name)
        corrected = self._speller.for_print(text)
        level = self._leveller.level(corrected)
        grams = ngrams(level, self._options.word_forms, self._speller.for_matching)
        return Edit(_SUBJECT.sub(self._subject, level) if SUBJECT in level else level, grams, corrected != text)

    def _subject(self, found: re.Match[str]) -> str:
        subject = self._subject_word
        opens = starts_sentence(found.string[max(found.start() - 20, 0) : found.start()])
        return subject[0].upper() + subject[1:] if opens else subject


# A company's squads share an editor, and so the words that it has worked out.
_editor = lru_cache(maxsize=2)(RemarkEditor)


def _remark_id(*parts: str) -> str:
    return hashlib.blake2b("\0".join(parts).encode(), digest_size=8).hexdigest()
