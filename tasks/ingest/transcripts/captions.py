"""Who says each line of a caption file: a voice tag, the cue's identifier, or a label in the text."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from .clocks import seconds
from .cues import read_cues
from .directions import without_directions
from .labels import Label, find_speakers, is_name, is_numbered, split_label
from .page import is_by_the_app
from .repeats import Screen, shown_once
from .speech import Piece, Speech, ends_sentence, without_pause

_VOICE = re.compile(r"<v(?:\.[\w.-]+)?(?:[ \t]+([^<>]*))?>")
_MARKUP = re.compile(r"</?(?:[vcibu]|lang|ruby|rt|font)(?:[ .][^<>]*)?>|<[\d:.]+>|\{\\an\d\}", re.IGNORECASE)
_HIGHLIGHT_END = re.compile(r"</(?:u|b|font|c)>", re.IGNORECASE)
_WEBEX_IDENTIFIER = re.compile(r'\d+ +"(?P<speaker>.*)"(?: +\(\d+\))?')
# A new speaker whom the captions do not name.
_NEW_VOICE = re.compile(r">>+ *|[-–] ?(?=[A-Z])")
_VOICE_MAY_CHANGE = re.compile(r" (?=>>|\[SPEAKER_\d|\(speaker \d)")
# Not after the title or initial in a name, as in "Sgt. Zorn".
_SENTENCE_START = re.compile(
    r"(?<=[.?!])(?<!\b[A-Z]\.)(?<!\b(?:Dr|Lt|Mr|Ms|Jr|Sr|St)\.)(?<![Ss]gt\.|[Cc]p[lt]\.|Mrs\.|Maj\.|Col\.|Pvt\.)"
    r"(?<!Capt\.|Prof\.) "
)
_FULL_NAME = re.compile(r"[A-Z][\w'’-]+( [A-Z\d][\w'’-]*){1,2}")
_FEW_CUES, _LONGEST_LABEL = 5, 120


def read_captions(path: str, text: str) -> Speech:
    cues, lost = read_cues(path, text)
    if any(name for cue in cues for name in _VOICE.findall(cue.raw_text)):
        lines = _by_voices(cues)
    else:
        lines = _by_identifiers(cues) or _by_labels(cues)
    screens = [Screen(pieces, _after_highlight(cue)) for cue, pieces in zip(cues, lines, strict=True) if pieces]
    return Speech(shown_once(screens), lost=lost)


def _plain(line: str) -> str:
    return html.unescape(_MARKUP.sub("", line)).strip()


def _plain_lines(cue: Any) -> list[str]:
    """Google Meet puts a lone dash between two speakers."""
    lines = (part for line in cue.lines for part in _VOICE_MAY_CHANGE.split(_plain(line)))
    return [line for line in lines if line.strip("-") and not is_by_the_app(line)]


def _piece(number: int, cue: Any, speaker: str | None, text: str, marked: bool) -> Piece:
    return Piece(number, speaker, [text], seconds(cue.start), seconds(cue.end), marked)


def _after_highlight(cue: Any) -> int | None:
    *highlighted, rest = _HIGHLIGHT_END.split(cue.raw_text)
    return len(_plain(rest)) if highlighted else None


def _finishes(last: Piece | None, cue: Any, text: str) -> bool:
    """Whether the text is the rest of the last piece's sentence."""
    unfinished = last and not ends_sentence(last.text) and without_pause(last.end_s, seconds(cue.start))
    return bool(unfinished) and text[:1].islower()


def _by_voices(cues: list[Any]) -> list[list[Piece]]:
    """A voice ends with its cue, unless its tag and its sentence are both left open."""
    screens: list[list[Piece]] = []
    left_open = None
    for number, cue in enumerate(cues, 1):
        speaker = left_open.speaker if left_open and _finishes(left_open, cue, _plain(cue.raw_text)) else None
        pieces, marked = [], False
        for line in cue.lines:
            # The library knows only a cue's first voice.
            for at, part in enumerate(_VOICE.split(line)):
                if at % 2:
                    speaker, marked = html.unescape(part or ""), True
                elif text := _plain(part):
                    pieces.append(_piece(number, cue, speaker, text, marked))
                    marked = False
        left_open = pieces[-1] if pieces and not cue.raw_text.endswith("</v>") else None
        screens.append(pieces)
    return screens


def _by_identifiers(cues: list[Any]) -> list[list[Piece]]:
    """Empty unless they are speakers. Unlike "Chapter 2", a speaker comes again."""
    counts = Counter(cue.identifier or "" for cue in cues)
    speakers = {name: found["speaker"] for name in counts if (found := _WEBEX_IDENTIFIER.fullmatch(name))}
    if not speakers:
        names = find_speakers([Label(cue.identifier, "") for cue in cues if cue.identifier])
        if any(counts[name] > 1 or is_numbered(name) for name in names):
            speakers = {name: name for name in names}
    if 2 * sum(counts[name] for name in speakers) <= len(cues):
        return []
    return [
        [_piece(number, cue, speakers.get(cue.identifier), line, not at) for at, line in enumerate(_plain_lines(cue))]
        for number, cue in enumerate(cues, 1)
    ]


def _by_labels(cues: list[Any]) -> list[list[Piece]]:
    """A line with no label goes on with the last speaker, as most captions name one only when they change."""
    texts = [_plain_lines(cue) for cue in cues]
    speakers = _labelled_speakers(texts)
    screens: list[list[Piece]] = []
    speaker, by_diarizer, last = None, False, None
    for number, (cue, lines) in enumerate(zip(cues, texts, strict=True), 1):
        if by_diarizer and lines and not _finishes(last, cue, lines[0]):
            speaker = None
        screens.append([])
        marked = False
        for line in (part for whole in lines for part in _split_at_speakers(whole, speakers)):
            if (label := split_label(line)) and label.speaker in speakers:
                speaker, line, marked, by_diarizer = label.speaker, label.text, True, label.by_diarizer
            elif new_voice := _NEW_VOICE.match(line):
                speaker, line, marked = None, line[new_voice.end() :], True
            if line:
                screens[-1].append(last := _piece(number, cue, speaker, line, marked))
                marked = False
    return screens


def _split_at_speakers(line: str, speakers: set[str]) -> list[str]:
    first = split_label(line)
    said_from = len(line) - len(first.text) if first and first.speaker in speakers else 0
    cuts = [at for at, label in _labels_within(line) if at > said_from and label.speaker in speakers]
    return [line[start:end].strip() for start, end in pairwise([0, *cuts, None])]


def _labels_within(line: str) -> Iterator[tuple[int, Label]]:
    """Where one may start inside a line: in "Ana: Yes. Bo: No.", but not in "Ana: Two jobs. Bo: the radios." """
    for gap in _SENTENCE_START.finditer(line) if ":" in line else ():
        label = split_label(line[gap.end() : gap.end() + _LONGEST_LABEL])
        if label and label.text[:1].isupper() and not label.only_bracketed:
            yield gap.end(), label


def _labelled_speakers(cues: list[list[str]]) -> set[str]:
    """A stray "Batteries: ..." or "[Thunder] ..." in captions that name nobody is no speaker."""
    cues = [lines for lines in cues if any(map(without_directions, lines))]
    opening = [split_label(lines[0]) for lines in cues]
    labels = [label for lines in cues for label in _labels_in(lines)]
    before_colons = [label for label in labels if not label.only_bracketed]
    speakers = find_speakers(before_colons, on_every_cue=all(opening) and len(cues) > _FEW_CUES)
    # Google Meet starts every cue with a name in brackets, which may be anything.
    bracketed = [label.speaker for label in labels if label.only_bracketed]
    in_brackets = sum(label.only_bracketed or (label.by_diarizer and not label.text) for label in opening if label)
    if 5 * in_brackets >= 4 * len(cues) > 4:
        speakers |= set(bracketed)
    elif len(bracketed) > sum(label.speaker in speakers for label in before_colons):
        speakers |= set(filter(is_name, bracketed))
    turns = Counter(label.speaker for label in set(labels) if label.speaker in speakers)
    from_the_start = bool(opening and opening[0] and opening[0].speaker in speakers)
    throughout = turns.total() > max(1, len(cues) / 5) or sum(count > 1 for count in turns.values()) > 1
    return speakers if from_the_start or throughout else set(filter(is_numbered, speakers))


def _labels_in(lines: list[str]) -> list[Label]:
    """Those that start a cue or a sentence, or follow a dash, and have words after them."""
    labels = []
    for at, line in enumerate(lines):
        # Inside a line, only a full name is enough to bring in a new speaker.
        labels += [label for _, label in _labels_within(line) if _FULL_NAME.fullmatch(label.speaker)]
        label = split_label(line)
        if not label or not (text := label.text or " ".join(lines[at + 1 : at + 2])):
            continue
        stands_out = label.by_diarizer or _NEW_VOICE.match(line) or (label.only_bracketed and not label.text)
        if not at or stands_out or ends_sentence(lines[at - 1]) or not without_directions(lines[at - 1]):
            labels.append(label._replace(text=text))
    return labels
