"""Turns as the action-item models read them: in order, cut into utterances, with speakers' names made generic."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

import polars as pl

from ...text.display_names import bare_name
from .words import FUNCTION_WORDS, MARKS, NAME, TITLES, TOKEN, VERBS, spell_out

LONG_WORDS = 34
_SENTENCE_END = re.compile(
    r"(?<=[.?!;])(?<!\b[DM]r\.)(?<!\b(?:Lt|Ms)\.)(?<!\b(?:Sgt|Cpl|Mrs)\.)(?<!Capt\.)(?<!\.m\.)\s+"
)
_OPENERS = frozenset(
    {"okay", "ok", "alright", "also", "so", "anyway", "lastly", "finally", "oh", "everybody", "everyone"}
)
_JOINERS = frozenset({"and", "then", "um", "uh", "but", "now"})
_OBJECT_MARKERS = frozenset({"to", "with", "for", "from", "of", "want", "need", "like"}) | VERBS


@dataclass(frozen=True, slots=True)
class Utterance:
    """A turn, or a part of a long one. `named` holds the place in `words` of each speaker's name."""

    turn: int
    speaker: str | None
    text: str
    words: list[str]
    named: list[tuple[int, str]]


@dataclass(frozen=True, slots=True)
class Conversation:
    transcript_id: object
    speakers: list[str]
    names: dict[str, list[str]]
    rows: list[tuple[int, str | None, str]]
    utterances: list[Utterance]


def read_talks(turns: pl.DataFrame) -> Iterator[Conversation]:
    ordered = turns.select(
        "transcript_id", "turn", pl.col("speaker").cast(pl.String), pl.col("text").cast(pl.String).fill_null("")
    ).sort(pl.all())
    for transcript_id, rows in groupby(ordered.iter_rows(), key=lambda row: row[0]):
        yield make_talk(transcript_id, [row[1:] for row in rows])


def make_talk(transcript_id: object, rows: list[tuple[int, str | None, str]]) -> Conversation:
    speakers = list(dict.fromkeys(speaker for _, speaker, _ in rows if speaker))
    names: dict[str, list[str]] = {}
    for speaker in speakers:
        for part in TOKEN.findall(bare_name(speaker)):
            word = (spell_out(part) or ("",))[0]
            if len(word) > 1 and word not in TITLES and not word.isdigit():
                names.setdefault(word, []).append(speaker)
    utterances = [
        make_utterance(turn, speaker, part, names) for turn, speaker, text in rows for part in _cut(text, names)
    ]
    return Conversation(transcript_id, speakers, names, rows, utterances)


def make_utterance(turn: int, speaker: str | None, text: str, names: dict[str, list[str]]) -> Utterance:
    words: list[str] = []
    named: list[tuple[int, str]] = []
    tokens = TOKEN.findall(text)
    for at, token in enumerate(tokens):
        for word in spell_out(token):
            if word in names and is_name(word, tokens, at):
                if words[-1:] == ["."] and words[-2:-1] and words[-2] in TITLES and len(words[-2]) <= 4:
                    words.pop()
                if words and words[-1] in TITLES:
                    words.pop()
                bearers = names[word]
                if words and words[-1] == NAME:  # a second name may tell two Kims apart
                    earlier = [person for place, person in named if place == len(words) - 1]
                    if shared := [person for person in bearers if person in earlier]:
                        del named[-len(earlier) :], words[-1]
                        bearers = shared
                named += [(len(words), person) for person in bearers]
                words.append(NAME)
            elif word != words[-1] if words else word not in MARKS:  # a stammer counts once
                words.append(word)
    return Utterance(turn, speaker, text, words, named)


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text.strip())


def is_name(word: str, tokens: list[str], at: int) -> bool:
    """Will and Mark are names only where they cannot be verbs."""
    if word not in FUNCTION_WORDS and word not in VERBS:
        return True
    if not tokens[at].lower().startswith(word):
        return False
    following = tokens[at + 1].lower() if at + 1 < len(tokens) else ""
    if tokens[at][0].isupper():
        return following in (",", "can", "could", "will", "is") or (at > 0 and tokens[at - 1] not in ".?!")
    return at == 0 and following in ("can", "could", "please")


def _cut(text: str, names: dict[str, list[str]]) -> Iterable[str]:
    """One task to a part, as far as can be told: a part ends when it is long or the speaker turns to someone else."""
    words = text.split()
    if len(words) <= LONG_WORDS and (len(words) < 8 or sum(_plain(word) in names for word in words) < 2):
        return [text]
    parts: list[list[str]] = []
    for sentence in sentences(text):
        for clause in _clauses(sentence.split(), names):
            turns_to_another = any(_plain(word) in names for word in clause[:3])
            if not parts or len(parts[-1]) + len(clause) > LONG_WORDS - 10 or (turns_to_another and len(parts[-1]) > 3):
                parts.append([])
            parts[-1] += clause
    return [" ".join(part) for part in parts if part]


def _clauses(words: list[str], names: dict[str, list[str]]) -> Iterator[list[str]]:
    """Break a run-on sentence before a person addressed, or before a word that opens a new thought."""
    plain = [_plain(word) for word in words]
    start, has_name = 0, False
    for at, word in enumerate(plain):
        length, left = at - start, len(words) - at
        addressed = word in names and plain[at - 1] not in _OBJECT_MARKERS and plain[at - 1] not in names
        cut = addressed and has_name and length >= 5 and left >= 4
        if len(words) > LONG_WORDS and left >= 5:
            opens = addressed or word in _OPENERS or (word in ("ill", "i'll") and length >= 10)
            cut = cut or (opens and length >= 7) or (word in _JOINERS and length >= 22) or length >= LONG_WORDS
        if cut:
            yield words[start:at]
            start, has_name = at, False
        has_name = has_name or word in names
    yield words[start:]


def _plain(word: str) -> str:
    return word.strip(".,?!;:").lower()
