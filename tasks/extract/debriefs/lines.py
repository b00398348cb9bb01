"""A speaker's words as a line on a list."""

import re
from typing import NamedTuple

from ...models.actions.words import FILLERS, FUNCTION_WORDS
from ...models.debriefs.mentions import DEADLINE, TASK
from ...models.debriefs.reader import Referent, Thread
from ...models.debriefs.script import Script
from .threads import clearest, turns_of

_LONGEST_WORDS = 28
_FILLER = re.compile(
    rf"(?:, )?(?<!-)\b(?:{'|'.join(sorted(FILLERS))})\b(?!-)[,.]?|, (?:you know|like|I mean),", re.IGNORECASE
)
_STAMMER = re.compile(r"\b([^\W\d]+)(?:,? \1\b)+", re.IGNORECASE)
_PRONOUN = re.compile(
    r"\b(?:it|them|['’]em|yours)\b(?!['’])|^they\b(?!['’])|\b(?:that|those|this|these|him|her)(?: one)?"
    r"(?=$| (?:up|in|out|off|over|down|to|for|with|into|through|and|how|was|were|worked|\w+ed)\b)",
    re.IGNORECASE,
)
_THING = re.compile(r"it|them|['’]em|they|th(?:at|ose|is|ese)(?: one)?", re.IGNORECASE)
# Short of certain, about half of the referents are wrong. So they are quoted, and the reader judges.
_CERTAIN_REFERENT, _LIKELY_REFERENT = 0.995, 0.5
_FEW_WORDS, _QUOTED_AROUND = 4, 8


class Line(NamedTuple):
    text: str
    turns: set[int]


def line_for(script: Script, thread: Thread) -> Line:
    """The clearest wording. "Get it submitted" becomes "Get the safety form submitted"."""
    step = clearest(thread)
    first, stop, turns = step.mention.first, step.mention.stop, turns_of(script, [step])
    text = script.quote(first, stop)
    for each in (each.mention for each in thread.steps):
        if each.kind == DEADLINE and first < each.first < each.stop <= stop:
            text = text.replace(script.quote(each.first, each.stop), "", 1)
    text = fluent(text).replace(" ,", ",").strip(" ,.?!;:—")
    meant, pronoun = step.referent, _PRONOUN.search(text)
    if not (meant and (meant.chance > _LIKELY_REFERENT or (step.mention.kind == TASK and _is_vague(text)))):
        return Line(tidy(text), turns)
    with_referent = turns | {script.passages[script.passage_of[meant.first]].turn}
    if pronoun and _THING.fullmatch(pronoun[0]) and meant.chance > _CERTAIN_REFERENT:
        name = _in_lower_case(fluent(script.quote(meant.first, meant.stop)))
        return Line(tidy(text[: pronoun.start()] + name + text[pronoun.end() :]), with_referent)
    around = _sentence_around(script, meant, first)
    if script.about(*around) <= script.about(first, stop):
        return Line(tidy(text), turns)
    return Line(f"{tidy(text)} (after “{tidy(fluent(script.quote(*around)).strip(' ,:—'))}”)", with_referent)


def _is_vague(text: str) -> bool:
    """It has "it" or the like before anything that this could mean, or it is only a verb."""
    pronoun = _PRONOUN.search(text)
    return len(text[: pronoun.start()].split()) < _FEW_WORDS if pronoun else {*text.split()[1:]} <= FUNCTION_WORDS


def _sentence_around(script: Script, meant: Referent, before: int) -> tuple[int, int]:
    """Captions have no full stops, so it is at most some words to each side."""
    passage, first, stop = script.passages[script.passage_of[meant.first]], meant.first, meant.stop
    while first > max(passage.first + 1, meant.first - _QUOTED_AROUND) and script.words[first - 1].text not in ".?!":
        first -= 1
    while stop < min(passage.stop, meant.stop + _QUOTED_AROUND, before) and script.words[stop].text not in ".?!":
        stop += 1
    return first, meant.stop if stop == before else stop


def fluent(text: str) -> str:
    return " ".join(_STAMMER.sub(r"\1", _FILLER.sub("", text)).split())


def tidy(text: str) -> str:
    words = re.sub(r"\bi\b(?![.])", "I", text).rstrip(".,; ").split()
    line = " ".join(words[:_LONGEST_WORDS]) + "…" * (len(words) > _LONGEST_WORDS)
    return line[:1].upper() + line[1:]


def _in_lower_case(phrase: str) -> str:
    """For the middle of a line. A name keeps its capital."""
    return re.sub(r"^(?:The|An?|Our|My|Your|Their|His|Her|That|Those|This|These)\b", lambda m: m[0].lower(), phrase)
