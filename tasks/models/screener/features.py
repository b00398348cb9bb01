"""What screening's models see of a plain text: words, pairs of words, classes of words, and word vectors.

All texts are worked on at once as one array of words, yet no text's features depend on another's.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np

from ..word_vectors import load_word_vectors
from .text import PAUSE, STOP

CUES_FILE = Path(__file__).with_name("cues.txt")
SLOTS = 1 << 20
CUE_REACH = 4

_EDGE = "^"
# A remark is judged alike whether it is about a man or a woman.
_UNGENDERED = {"she": "he", "snc": "he", "her": "his", "him": "his", "hers": "his", "herself": "himself"}
# "Her" may be "him" or "his", so for both genders the next word decides. "Sat with him" has a writer; "with his" none.
_OBJECT = re.compile(
    r" (?:him|his|her|snc)(?= (?:[.,^]|a|an|the|and|but|or|to|on|in|at|for|with|from|about|since|as|is|was|up|out|off|"
    r"after|before|during|when|if|so|all|this|that|how|what|twice|once|by|my|his|her|do|get|xnumber) )"
)
# Whether a writer opens with the subject is only a habit.
_SUBJECT = re.compile(r"\^ (?:s?he|(?:this |the )?(?:candidate|cadet)(?: snc)?|snc)(?= \w)")
# What follows one of these is denied or only wished for, up to the end of its clause.
_DENIALS = frozenset(
    """not never no nobody nothing without rarely seldom hardly barely lacks lacking lack needs should could instead
    fails struggles refuses avoids stop less wish impossible unable unwilling reluctant zero none neither nor forgets
    forgot trouble difficulty need lacked failed refused""".split()  # noqa: SIM905
)
_CLAUSE_ENDS = frozenset(
    f"{_EDGE} {STOP} {PAUSE} but and so when because even until if unless while although though which who since".split()
)
_PRONOUNS = frozenset(("he", "xhim", "we", "us", "our", "you"))
_OPENINGS = re.compile(
    r"(s?he|snc)\b|(we|our)\b|(as|from|being)\b|(\w+ing)\b|(\w+ed|was|were|had|got|gave|took|told|went|ran|sat|stood|left"
    r"|lost|kept|made|found|saw|heard|fell|held|met|knew|lent|spent|woke|drove|dug|came|did|said|caught|taught)\b|(\w+s)\b"
)


class RemarkFeatures(NamedTuple):
    hit_text: np.ndarray
    hit_slot: np.ndarray
    """Each text with each hashed feature that it has, once."""
    word_text: np.ndarray
    word_kind: np.ndarray
    word_denied: np.ndarray
    word_share: np.ndarray
    """For each running word: its text, its row below, whether it is denied, and its weight in the text's vector."""
    vectors: np.ndarray
    slots: np.ndarray
    """For each distinct word."""


def features(plain_texts: Sequence[str]) -> RemarkFeatures:
    joined = _SUBJECT.sub(_EDGE, f"{_EDGE} {f' {_EDGE} '.join(plain_texts)} {_EDGE} ")
    running = _OBJECT.sub(" xhim", joined).split()
    row_of_word = {word: row for row, word in enumerate(dict.fromkeys(running))}
    kind = np.fromiter(map(row_of_word.__getitem__, running), np.intp, len(running))
    words, is_edge = [_UNGENDERED.get(word, word) for word in row_of_word], kind == 0
    text = np.cumsum(is_edge) - 1
    denied = _latest(words, kind, _DENIALS) > _latest(words, kind, _CLAUSE_ENDS)

    word_hashes = np.array([crc32(word.encode()) for word in words], np.int64)
    hashes, inner = word_hashes[kind], np.flatnonzero(~is_edge)
    classes = _cues()
    cues = np.array([classes.get(word, (0, 0, 0)) for word in words], np.int64)[kind]
    at, column = np.nonzero(cues)
    cue = cues[at, column]
    stems = np.array([crc32(word[:4].encode()) for word in words], np.int64)[kind]
    # How a text opens, with its pronouns, shows an unwritten "I": "Helped him pack", but "He helped us pack".
    opening = np.array([found.lastindex if (found := _OPENINGS.match(plain)) else 0 for plain in plain_texts], np.int64)
    pronoun = np.flatnonzero(np.array([word in _PRONOUNS for word in words])[kind])
    groups = [
        (text[inner], hashes[inner], 0),
        (np.arange(len(opening)), opening, 0),
        (text[pronoun], hashes[pronoun], opening[text[pronoun]]),
        (text[inner], hashes[inner], denied[inner]),
        (text[:-1], hashes[:-1], hashes[1:]),
        (text[inner], stems[inner], 0),
        (text[at], cue, 0),
        (text[at], cue, denied[at]),
        (text[at], cue, hashes[at + 1]),
        (text[at], cue, hashes[at - 1]),
    ]
    pair_group = len(groups)
    for gap in range(1, CUE_REACH + 1):
        near = np.flatnonzero((text[at[gap:]] == text[at[:-gap]]) & (at[gap:] != at[:-gap]))
        groups.append((text[at[near]], cue[near] + cue[near + gap], 0))
    hits = np.sort(np.concatenate([t * SLOTS + _slot(min(n, pair_group), a, b) for n, (t, a, b) in enumerate(groups)]))
    hits = hits[np.diff(hits, prepend=-1) > 0]

    table = load_word_vectors()
    rows = np.array([table.row_of_word.get(word, -1) for word in words])
    vectors = table.vectors(rows) * (rows >= 0)[:, None]
    share = np.bincount(text[inner])[text[inner]] ** -0.5
    return RemarkFeatures(
        hits // SLOTS, hits % SLOTS, text[inner], kind[inner], denied[inner], share, vectors, _slot(0, word_hashes, 0)
    )


def _latest(words: list[str], kind: np.ndarray, among: frozenset[str]) -> np.ndarray:
    """For each running word, the place of the last word before it that is among these."""
    marked = np.array([word in among for word in words])[kind]
    return np.r_[-1, np.maximum.accumulate(np.where(marked, np.arange(len(kind)), -1))[:-1]]


def _slot(group: int, first: np.ndarray, second: np.ndarray | int) -> np.ndarray:
    mixed = ((first * 1_000_003 + second) * 16 + group) * 0x2545F4914F6CDD1D
    return (mixed >> 40) % SLOTS


@cache
def _cues() -> dict[str, tuple[int, ...]]:
    """The hashes of each word's first three classes; 0 where it has fewer."""
    classes: dict[str, list[int]] = defaultdict(list)
    for line in (CUES_FILE).read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            heading, *words = line.split()
            for form in {form for word in words for form in _forms(word)}:
                classes[form].append(crc32(heading.encode()))
    return {form: (*hashes, 0, 0)[:3] for form, hashes in classes.items()}


def _forms(word: str) -> list[str]:
    if len(word) < 3:
        return [word]
    if word.endswith("e"):
        return [word, word + "s", word + "d", word[:-1] + "ing"]
    if word.endswith("y"):
        return [word, word + "s", word + "ed", word + "ing", word[:-1] + "ies", word[:-1] + "ied"]
    plural = word + ("es" if word.endswith(("s", "x", "ch", "sh", "o")) else "s")
    return [word, plural, *(stem + ending for stem in (word, word + word[-1]) for ending in ("ed", "ing"))]
