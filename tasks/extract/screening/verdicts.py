"""Gives each remark its verdict, from the readings of its sentences."""

import re
from collections.abc import Sequence
from itertools import chain, islice
from typing import NamedTuple

from ....schemas.concerns import TOPICS
from ....schemas.errors import InputError
from ...text.lexicon import load_lexicon
from ...text.sentences import split_sentences
from ...text.writing import WORD, fold_name
from .cutting import reasons_to_cut
from .language import is_unreadable
from .readings import Reading, read_sentences

_GRAVEST_FIRST = ("concern", "abusive", "doubtful", "reveals_writer", "names_other", "sensitive", "ordinary", "empty")
_INITIALS = re.compile(r"(?:[-–—~/]\s*([A-Z]\.? ?[A-Z]?\.? ?[A-Z]?)|[.!] +([A-Z]\.?[A-Z]\.?[A-Z]?))\.?\s*$")
_SIGNED = re.compile(r"(?:\s[-–—~]+|[.!][-–—~]+)\s*[A-Z][\w.'’]*(?: [A-Z][\w.'’]*){0,2}\s*$")
_CONTACT = re.compile(r"@[A-Za-z]\w\w|\d{3}[-. ]\d{3}[-. ]\d{4}|\b[A-LN-Z]\d{3,}\b")
_LONGEST_SIGNATURE = 40


class Alarm(NamedTuple):
    """Why a person must read a remark."""

    level: str
    topic: str | None = None
    victim: bool = False


class Verdict(NamedTuple):
    kind: str
    sentences: list[str]
    reasons: list[str | None]  # Why each sentence is not printed; None for one that is.
    praise: list[float]  # For each sentence, in log-odds.
    alarm: Alarm | None = None
    # What may count towards a theme, as the encoder read it: of the sentences that are printed, and of the others.
    evidence: tuple[str, ...] = ()
    held_evidence: tuple[str, ...] = ()

    @property
    def kept(self) -> list[str]:
        return [sentence for sentence, reason in zip(self.sentences, self.reasons, strict=True) if reason is None]


def judge_remarks(
    texts: Sequence[str | None], own_names: Sequence[Sequence[str]], roster_names: Sequence[str]
) -> list[Verdict]:
    """`own_names` has the rated candidate's names for each remark."""
    if any(isinstance(value, str) for value in (texts, roster_names, *own_names)):
        raise InputError("Screening takes lists of remarks and of names, not one string. Put it in a list.")
    if len(texts) != len(own_names):
        raise InputError(f"Got {len(texts)} remarks and {len(own_names)} lists of own names. Give one for each remark.")
    keys = [(text or "", tuple(names)) for text, names in zip(texts, own_names, strict=True)]
    split = {key: split_sentences(key[0]) for key in dict.fromkeys(keys)}
    owners = [names for (_, names), sentences in split.items() for _ in sentences]
    readings = iter(read_sentences(list(chain.from_iterable(split.values())), owners, roster_names))
    names = {fold_name(word) for name in {*roster_names, *chain(*set(owners))} for word in WORD.findall(name)}
    verdicts = {
        key: _verdict(key[0], sentences, list(islice(readings, len(sentences))), names)
        for key, sentences in split.items()
    }
    return [verdicts[key] for key in keys]


def find_kinds(
    texts: Sequence[str | None], own_names: Sequence[Sequence[str]], roster_names: Sequence[str]
) -> list[str]:
    """The kinds alone, with `unread` for text that is not English."""
    return [verdict.kind for verdict in judge_remarks(texts, own_names, roster_names)]


def _verdict(text: str, sentences: list[str], readings: list[Reading], names: set[str]) -> Verdict:
    readings = _with_signatures(text, sentences, readings)
    kind = min((reading.kind for reading in readings), key=_GRAVEST_FIRST.index, default="empty")
    praise = [reading.praise for reading in readings]
    if kind == "concern":
        return Verdict(kind, sentences, [kind] * len(sentences), praise, _alarm(readings, "concern"))
    if is_unreadable(text, names):
        return Verdict("unread", sentences, ["unread"] * len(sentences), praise, Alarm("unread"))
    if kind in ("abusive", "doubtful", "empty"):
        held_as = next(each.also for each in readings if each.kind == kind) if kind == "doubtful" else kind
        return Verdict(held_as, sentences, [kind] * len(sentences), praise, _alarm(readings, "doubtful"))
    reasons = [None] * len(sentences) if kind == "ordinary" else reasons_to_cut(sentences, readings)
    return Verdict(kind, sentences, list(reasons), praise, None, *_evidence(readings, reasons))


def _evidence(readings: list[Reading], reasons: Sequence[str | None]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Beside a private matter or a name, a sentence that is cut may be about that too."""
    only_for_writer = {*reasons} <= {None, "reveals_writer", "dependent"}
    printed, held = [], []
    for reading, reason in zip(readings, reasons, strict=True):
        if reason is None and reading.kind != "empty":
            printed += reading.stretches
        elif reason and only_for_writer and reading.only_tells_writer:
            held += reading.stretches
    return tuple(printed), tuple(held)


def _alarm(readings: list[Reading], level: str) -> Alarm | None:
    """Its topic is that of the likeliest sentence, unless any is about self-harm."""
    alarming = [reading for reading in readings if reading.kind == level]
    if not alarming:
        return None
    worst = max(alarming, key=lambda reading: (reading.topic == next(iter(TOPICS)), reading.concern))
    return Alarm(level, worst.topic, worst.victim)


def _with_signatures(text: str, sentences: list[str], readings: list[Reading]) -> list[Reading]:
    signed = {at for at, sentence in enumerate(sentences) if _CONTACT.search(sentence)}
    if readings and _is_signed(text, readings[-1].kind == "names_other"):
        signed.add(len(readings) - 1)
    graver = _GRAVEST_FIRST[: _GRAVEST_FIRST.index("reveals_writer")]
    return [
        reading._replace(kind="reveals_writer") if at in signed and reading.kind not in graver else reading
        for at, reading in enumerate(readings)
    ]


def _is_signed(text: str, names_other: bool) -> bool:
    end = text[-_LONGEST_SIGNATURE:]
    if initials := _INITIALS.search(end):
        return re.sub(r"\W", "", initials[1] or initials[2]).lower() not in load_lexicon().jargon and not text.isupper()
    return bool(names_other and _SIGNED.search(end))
