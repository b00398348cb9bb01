"""Captions that show the same words again: with a moving highlight, rolling up, or growing word by word.

People repeat themselves too, so words count as shown again only where the file as a whole works that way.
"""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from .speech import Piece, ends_sentence, without_pause

# YouTube holds each finished line for 10 ms, in which nobody says anything.
_FLASH_SECONDS = 0.05
_MOST_LINES, _MOST_WORDS = 4, 60
# Where there are only start times.
_NEXT_CAPTION_SECONDS = 10


class Screen(NamedTuple):
    """A cue's lines, and how many characters follow its highlighted word, if it has one."""

    lines: list[Piece]
    after_highlight: int | None = None


def shown_once(screens: list[Screen]) -> list[Piece]:
    """A piece for each cue and speaker."""
    pieces: list[Piece] = []
    for lines in _without_rolled_lines(_without_highlights(screens)):
        for at, line in enumerate(lines):
            if at and not line.marked and line.speaker == pieces[-1].speaker:
                pieces[-1].texts += line.texts
            else:
                pieces.append(replace(line, texts=[*line.texts]))
    return without_regrown_words(pieces)


def _same(shown: list[Piece], lines: list[Piece]) -> bool:
    return len(shown) == len(lines) and all(
        old.texts == new.texts and (old.speaker == new.speaker or not new.marked)
        for old, new in zip(shown, lines, strict=True)
    )


def _without_highlights(screens: list[Screen]) -> list[list[Piece]]:
    """Whisper shows a sentence once for each word, and between words. If it is said twice, the highlight goes back."""
    cues: list[list[Piece]] = []
    reached = None
    for lines, place in screens:
        shown = cues[-1] if cues else []
        # WhisperX may leave the speaker off the cues between words, which can come first.
        unnamed = bool(shown) and reached is None and not shown[0].marked and _same(lines, shown)
        if unnamed or _same(shown, lines):
            moves_on = place != reached if None in (place, reached) else (place or 0) < (reached or 0)
            twice_in_file = (shown[0].start_s, shown[0].end_s) == (lines[0].start_s, lines[0].end_s)
            if (moves_on and without_pause(shown[0].end_s, lines[0].start_s)) or (twice_in_file and place == reached):
                times = {"start_s": shown[0].start_s, "end_s": lines[0].end_s}
                cues[-1] = [replace(line, **times) for line in (lines if unnamed else shown)]
                reached = reached if place is None else place
                continue
        cues.append(lines)
        reached = place
    return cues


def _without_rolled_lines(cues: list[list[Piece]]) -> list[list[Piece]]:
    rolled = [0, *(_rolled_lines(shown, lines) for shown, lines in pairwise(cues))][: len(cues)]
    # A whole cue that comes again, for long enough to be said, proves nothing.
    proof = [
        lines[:count]
        for lines, count in zip(cues, rolled, strict=True)
        if count and (count < len(lines) or _is_flash(lines[0]))
    ]
    words = sum(len(line.text.split()) for lines in proof for line in lines)
    flashes = sum(_is_flash(lines[0]) for lines in proof)
    if 2 * (len(proof) + flashes) < len(cues) or (words < 3 and not flashes):
        return cues
    return [lines[count:] for lines, count in zip(cues, rolled, strict=True)]


def _is_flash(line: Piece) -> bool:
    return (line.end_s or 0) - (line.start_s or 0) < _FLASH_SECONDS


def _rolled_lines(shown: list[Piece], lines: list[Piece]) -> int:
    """How many of the cue's first lines were the last of the cue before."""
    most = min(len(shown), len(lines), _MOST_LINES)
    counts = [count for count in range(most, 0, -1) if _same(shown[-count:], lines[:count])]
    if counts and _is_flash(lines[0]):
        return counts[0]
    if leaving_news := [count for count in counts if count < len(lines)]:
        return leaving_news[0]
    lingers = len(shown) > 1 and without_pause(shown[0].end_s, lines[0].start_s)
    return counts[0] if counts and lingers else 0


def without_regrown_words(pieces: list[Piece]) -> list[Piece]:
    """Live captions grow ("We", "We left", "We left late."), and slide on when the screen is full."""
    running = [at for at in range(1, len(pieces)) if _runs_on(pieces[at - 1], pieces[at])]
    compared = {*running, *(at - 1 for at in running)}
    words = {at: [word.strip(".,?!…").casefold() for word in pieces[at].text.split()] for at in compared}
    grown = {at for at in running if _grows(pieces[at - 1], pieces[at], words[at - 1], words[at])}
    overlaps = {at: sizes for at in running if at not in grown and (sizes := _overlaps(words[at - 1], words[at]))}
    overlaps = overlaps if len(overlaps) > 1 else {}
    if len(grown) + len(overlaps) < max(2, (len(pieces) - 1) / 3):
        return pieces
    # "No, no, no" overlaps itself in several ways, of which the file's usual one is right.
    usual = Counter(sizes[0] for sizes in overlaps.values())
    once, hidden, follows = pieces[:1], 0, set(running)
    for at, piece in enumerate(pieces[1:], 1):
        if (
            at in follows
            and at not in overlaps
            and at - 1 in grown
            and _redraws(pieces[at - 1], words[at - 1], words[at])
        ):
            grown.add(at)
        if at in grown:
            once[-1] = replace(once[-1], texts=[" ".join(piece.text.split()[hidden:])], end_s=piece.end_s)
        elif at in overlaps:
            hidden = max(overlaps[at], key=usual.__getitem__)
            once.append(replace(piece, texts=[" ".join(piece.text.split()[hidden:])], marked=False))
        else:
            hidden = 0
            once.append(piece)
    return once


def _runs_on(shown: Piece, piece: Piece) -> bool:
    if shown.speaker != piece.speaker or shown.start_s is None or piece.start_s is None:
        return False
    return without_pause(shown.start_s + _NEXT_CAPTION_SECONDS if shown.end_s is None else shown.end_s, piece.start_s)


def _grows(shown: Piece, piece: Piece, old: list[str], new: list[str]) -> bool:
    """After "No.", "No way" is a new sentence."""
    is_new_sentence = len(old) == 1 and ends_sentence(shown.text) and not piece.text.startswith(shown.text)
    return 0 < len(old) < len(new) and new[: len(old)] == old and not is_new_sentence


def _redraws(shown: Piece, old: list[str], new: list[str]) -> bool:
    """Whether a caption that has grown comes again as it is, or with its last word heard anew."""
    heard_anew = len(new) >= len(old) > 2 and new[: len(old) - 1] == old[:-1] and not ends_sentence(shown.text)
    return new == old or heard_anew


def _overlaps(old: list[str], new: list[str]) -> list[int]:
    """Each number of words, from the most down to two, that end the old caption and start the new."""
    most = min(len(old), len(new) - 1, _MOST_WORDS)
    return [size for size in range(most, 1, -1) if old[-size] == new[0] and old[-size:] == new[:size]]
