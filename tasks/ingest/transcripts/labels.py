"""The label that names a line's speaker, and how it is told from speech with a colon in it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...text.lexicon import is_ordinary_word
from .directions import after_directions, is_direction
from .label_words import FIELD, LEAD_INS, NOTE, PARTICLES, SURNAMES_TOO, TOPICS

# A name, perhaps as "Last, First (Guest)" or a phone number. `find_speakers` tells it from the start of a sentence.
NAME = r"(?:[^\W_]|[+(@](?=\d))[^:\t\n!?<>=]{0,99}?"
IN_SQUARE_BRACKETS = r"\[(?P<bracketed>(?:[^\[\]]|\[[^\[\]]{1,40}\]){1,100})\]"
_IN_ROUND_BRACKETS = r"\((?P<bracketed>(?:[^()]|\([^()]{1,40}\)){0,100})\)"
_NUMBERED = r"(?i:speaker[ _]?(?:\d{1,3}|\?)|speaker[ _](?:[a-z]|unknown))"
_NEW_VOICE = r"(?:>>+|[-–])? ?"
_BY_A_DIARIZER = re.compile(rf"{_NEW_VOICE}[\[(](?P<speaker>{_NUMBERED})[\])]:? *(?P<text>.*)")
_NUMBERED_WITHOUT_COLON = re.compile(r"(?P<speaker>SPEAKER_\d+(?= +[A-Za-z])|Speaker \d+(?= +[A-Z])) +(?P<text>.*)")
_BEFORE_A_COLON = re.compile(
    rf"{_NEW_VOICE}(?:{IN_SQUARE_BRACKETS}|(?P<speaker>{NAME})) ?:(?: +|$|(?=[^\W\d_]))(?P<text>.*)"
)
_BRACKETED = [
    re.compile(rf"{_NEW_VOICE}{brackets}(?::? +|:?$)(?P<text>.*)")
    for brackets in (IN_SQUARE_BRACKETS, _IN_ROUND_BRACKETS)
]
_PHONE = r"(?=(?:\D*\d){3})(?:\+[\d*() .-]{7,20}|(?:[() .-]{0,2}[\d*]){10,15}|\d{3}-\d{4})"
_DEVICE = r"iphone|ipad|android|galaxy|pixel|macbook"
# What an app calls someone who gave no name.
_APPS_NAME = re.compile(
    rf"{_NUMBERED}|{_PHONE}|@\d+|call-in user[ _]?\d*|[\w.+-]+@[\w.-]+|unknown( speaker)?|unidentified speaker"
    rf"|(\S+ ){{0,2}}\S+['’]s? ({_DEVICE}|phone|laptop|tablet|presentation)( \S*\d\S*)?"
    rf"|(samsung )?({_DEVICE})( (de|di|von|van) \S+| \S*\d\S*( \w+)?)?",
    re.IGNORECASE,
)
_ASIDE = re.compile(r" ?[(\[][^()\[\]]*[)\]]")
_NO_PART_OF_A_NAME = re.compile(
    r"guest|external|unverified|host|co-host|(he|she|they)/[\w/]+|to [\w .]+", re.IGNORECASE
)
_MANNER = re.compile(r" [(\[][a-z]+(ing|ly|s)\b[^()\[\]]*[)\]]$")
_REPLY = re.compile(r"(yeah|yes|yep|ok(ay)?|sure|right|roger|thanks|u[hm]|i)\b")
_NOBODY = re.compile(r"unknown( speaker)?|unidentified speaker|speaker[ _]?(\?|unknown)", re.IGNORECASE)


class Label(NamedTuple):
    speaker: str
    text: str
    # "[Okafor] words" or "(Okafor)", which is also how a stage direction is written.
    only_bracketed: bool = False
    # Whisper's family labels each segment, so the label says nothing of the next.
    by_diarizer: bool = False


def split_label(line: str) -> Label | None:
    """What may be a label at the start of the line."""
    line = after_directions(line)
    if found := _BY_A_DIARIZER.fullmatch(line) or _NUMBERED_WITHOUT_COLON.fullmatch(line):
        return Label(found["speaker"], found["text"], by_diarizer=True)
    if ":" in line and (found := _BEFORE_A_COLON.fullmatch(line)):
        return Label(found["speaker"] or found["bracketed"], found["text"])
    found = _BRACKETED[0].fullmatch(line) or _BRACKETED[1].fullmatch(line)
    return Label(found["bracketed"], found["text"], only_bracketed=True) if found else None


def is_numbered(label: str) -> bool:
    return bool(re.fullmatch(_NUMBERED, label))


def is_name(label: str) -> bool:
    """Whether an app gave it, or each word is written as a name's are."""
    bare = _ASIDE.sub("", label)
    if _APPS_NAME.fullmatch(label) or _APPS_NAME.fullmatch(bare):
        return True
    words = bare.replace(",", " ").split()
    plain = [word for word in words if word[0].islower() and word not in PARTICLES and not word[1:2].isupper()]
    if plain or _is_lead_in(bare) or is_direction(f"({bare})"):
        return False
    # A directory adds rank and unit to "Last, First".
    return 0 < len(words) <= (12 if "," in bare else 7) and bare.count(",") <= 2 and any(map(str.isalpha, bare))


def find_speakers(labels: Sequence[Label], *, on_every_cue: bool = False) -> set[str]:
    """Those of the labels that are speakers. Zoom labels every cue, whatever people call themselves."""
    said: defaultdict[str, list[str]] = defaultdict(list)
    for label in labels:
        said[label.speaker].append(label.text)
    names = {speaker for speaker in said if is_name(speaker)}
    handles = {
        speaker for speaker in said.keys() - names if _is_handle(speaker, said[speaker], on_every_cue, bool(names))
    }
    return (names - _topics(labels, names, said) - _ordinary_topics(names, said)) | handles


def plain_speakers(labels: Iterable[str | None]) -> dict[str | None, str | None]:
    """One spelling for each speaker, without "(Guest)" or "(laughing)"; None for "Unknown Speaker"."""
    plain = {label: _plain_speaker(label) for label in set(labels)}
    speakers = set(plain.values())
    for label, speaker in plain.items():
        # "Ana (pointing at the map)" is Ana only if Ana speaks too: "Sam (marketing)" may tell two Sams apart.
        if speaker and (bare := _MANNER.sub("", speaker)) in speakers:
            plain[label] = bare
    return plain


def _plain_speaker(label: str | None) -> str | None:
    def kept(aside: re.Match[str]) -> str:
        marked = aside[0].strip()
        return "" if _NO_PART_OF_A_NAME.fullmatch(marked[1:-1]) or is_direction(marked) else aside[0]

    speaker = " ".join(_ASIDE.sub(kept, label or "").split())
    return None if _NOBODY.fullmatch(speaker) else speaker or None


def _words(label: str) -> list[str]:
    return re.findall(r"[\w']+", label.lower().replace("’", "'"))


def _is_lead_in(label: str) -> bool:
    """Such as "Note", "Bottom Line" or "Lesson 2"."""
    words = [word for word in _words(label) if not word.isdigit()]
    return bool(FIELD.fullmatch(label) or NOTE.fullmatch(label)) or (len(label) > 1 and LEAD_INS.issuperset(words))


def _is_handle(label: str, texts: list[str], on_every_cue: bool, others_have_names: bool) -> bool:
    """A speaker who is not written as a name, such as "jsmith" or "Dana from supply"."""
    words, comes_again = _words(label), len(texts) > 1
    opens_sentence = any(not text[:1].islower() for text in texts)
    if not any(map(str.isalpha, label)):
        return False
    if label in SURNAMES_TOO or (on_every_cue and len(set(texts)) > 3):
        return comes_again and opens_sentence
    if _is_lead_in(label) or words[0] in LEAD_INS or (len(words) > 3 and not on_every_cue):
        return False
    if not LEAD_INS.isdisjoint(words):
        return opens_sentence and comes_again
    if label[0].islower():
        return comes_again or opens_sentence or on_every_cue or not others_have_names
    # Two of the three, as "Radio check: all good" may come again too.
    return comes_again + opens_sentence + on_every_cue > 1


def _topics(labels: Sequence[Label], names: set[str], said: dict[str, list[str]]) -> set[str]:
    """Such as "Batteries: we need more": a word, met once, whose sentence goes on where every real turn starts one."""
    doubtful = {name for name in names if name.isalpha() and len(said[name]) == 1 and said[name][0][:1].islower()}
    doubtful = {name for name in doubtful if not _APPS_NAME.fullmatch(name)}
    sure = [label for label in labels if label.speaker in names and label.speaker not in doubtful]
    turns = [*sure[:1], *(now for before, now in pairwise(sure) if now.speaker != before.speaker)]
    if not doubtful or not turns or any(turn.text[:1].islower() for turn in turns):
        return set()
    if not any(turn.speaker.isalpha() for turn in turns):
        return doubtful
    # Where speakers go by one word too, it must also be in use as an ordinary word.
    ordinary = {word for label in labels for word in re.findall(r"\w+", label.text)}
    return {name for name in doubtful if name.lower() in ordinary}


def _ordinary_topics(names: set[str], said: dict[str, list[str]]) -> set[str]:
    """Such as "Comms: the radios died", among people who go by their names. Among roles, Comms may well speak."""

    def is_listed(name: str) -> bool:
        return name.lower() in TOPICS and len(said[name]) == 1

    def goes_on(name: str) -> bool:
        return all(text[:1].islower() and not _REPLY.match(text) for text in said[name])

    doubtful = {name for name in names if name.isalpha() and (is_listed(name) or goes_on(name))}
    doubtful = {name for name in doubtful if name.lower() in TOPICS or (len(name) > 3 and is_ordinary_word(name))}
    doubtful -= set(filter(_APPS_NAME.fullmatch, doubtful))
    others = names - doubtful
    if not doubtful or 2 * sum(map(_is_role, others)) >= len(others):
        return set()
    texts = [text for name in others for text in said[name]]
    starts_sentences = 5 * sum(text[:1].islower() for text in texts) <= len(texts)
    return {name for name in doubtful if is_listed(name) or starts_sentences}


def _is_role(name: str) -> bool:
    return not is_numbered(name) and all(map(is_ordinary_word, _words(name)))
