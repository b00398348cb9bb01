"""A talk as the reader's encoder takes it: passages of words, with their places in the turns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from ..actions.talks import Conversation, is_name
from ..actions.words import TOKEN, VERBS, content_words, spell_out, with_apostrophe
from ..encoder.graph import TOKENIZER_FILE

# Each speaker goes by one of these, so that no verdict depends on what someone is called.
STAND_INS = "john mary david sarah michael anna peter laura james emma robert julia thomas helen daniel alice".split()  # noqa: SIM905
NOBODY = -1
_MOST_PIECES = 6
_PASSAGE_TOKENS = 96


class Word(NamedTuple):
    """`start` and `end` are places in the turn's text. `person` is the speaker whom the word names."""

    start: int
    end: int
    text: str
    person: int


class Passage(NamedTuple):
    """A turn, or a part of a long one. Its first word is the speaker's label, and stands for no text."""

    turn: int
    speaker: int
    text: str
    first: int
    stop: int


@dataclass(frozen=True)
class Script:
    speakers: list[str]
    words: list[Word]
    passages: list[Passage]
    passage_of: np.ndarray
    people: np.ndarray

    def quote(self, first: int, stop: int) -> str:
        return self.passages[self.passage_of[first]].text[self.words[first].start : self.words[stop - 1].end]

    def about(self, first: int, stop: int) -> set[str]:
        return {stem for word in self.words[first:stop] if word.person == NOBODY for stem in _stems(word.text)}

    def subjects(self, first: int, stop: int) -> set[str]:
        """With nouns that could be verbs, as in "the budget"."""
        words = [word.text.lower() for word in self.words[first:stop]]
        nouns = {noun for before, noun in pairwise(words) if before in ("the", "a", "an") and noun in VERBS}
        return self.about(first, stop) | nouns

    def tokens(self, passage: Passage, stand_ins: Sequence[str] = STAND_INS) -> tuple[list[int], list[int]]:
        """A passage's token ids, and the place of each word's first token among them."""
        ids, firsts = [*_pieces("[CLS]")], []
        for word in self.words[passage.first : passage.stop]:
            firsts.append(len(ids))
            ids += _pieces(stand_ins[word.person % len(stand_ins)] if word.person != NOBODY else word.text)
            ids += () if word.text else _pieces(":")
        return [*ids, *_pieces("[SEP]")], firsts


def make_script(talk: Conversation) -> Script:
    number = {speaker: at for at, speaker in enumerate(talk.speakers)}
    names = {name: [number[speaker] for speaker in bearers] for name, bearers in talk.names.items()}
    words: list[Word] = []
    passages = []
    lacks_apostrophes = not any("'" in text or "’" in text for _, _, text in talk.rows)
    for turn, name, text in talk.rows:
        speaker = number.get(name or "", NOBODY)
        spoken = _words(text, names)
        if lacks_apostrophes:
            spoken = [word._replace(text=with_apostrophe(word.text)) for word in spoken]
        for part in _parts(spoken):
            passages.append(Passage(turn, speaker, text, len(words), len(words) + len(part) + 1))
            words += [Word(0, 0, "", speaker), *part]
    passage_of = np.repeat(np.arange(len(passages)), [each.stop - each.first for each in passages])
    return Script(talk.speakers, words, passages, passage_of, np.array([word.person for word in words], int))


def _words(text: str, names: dict[str, list[int]]) -> list[Word]:
    found = list(TOKEN.finditer(text))
    tokens = [match[0] for match in found]
    plain = [(spell_out(token) or ("",))[0] for token in tokens]
    bearers = [names[word] if word in names and is_name(word, tokens, at) else [] for at, word in enumerate(plain)]
    words = []
    for at, match in enumerate(found):
        # A second name may tell two Kims apart.
        beside = [person for other in bearers[max(0, at - 1) : at + 2] for person in other]
        words.append(Word(*match.span(), match[0], max(bearers[at], key=beside.count, default=NOBODY)))
    return words


def _parts(words: list[Word]) -> Iterator[list[Word]]:
    """Each fits the encoder, and ends with a sentence where it can."""
    start = size = sentence_end = 0
    for at, word in enumerate(words):
        size += len(_pieces(word.text))
        if size > _PASSAGE_TOKENS:
            cut = sentence_end if sentence_end > start + 10 else at
            yield words[start:cut]
            start, size = cut, sum(len(_pieces(each.text)) for each in words[cut : at + 1])
        if word.text in ".?!":
            sentence_end = at + 1
    if words:
        yield words[start:]


@lru_cache(maxsize=1 << 16)
def _stems(word: str) -> set[str]:
    return content_words([*spell_out(word)]) if word else set()


@lru_cache(maxsize=1 << 16)
def _pieces(word: str) -> tuple[int, ...]:
    ids = _tokenizer().encode(word.replace("’", "'") or "someone", add_special_tokens=False).ids
    return tuple(ids[:_MOST_PIECES]) or _pieces("[UNK]")


@cache
def _tokenizer() -> Tokenizer:
    return Tokenizer.from_file(str(TOKENIZER_FILE))
