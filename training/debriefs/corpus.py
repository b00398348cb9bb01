"""Reads the model-written, model-labelled talks. talks/FORMAT.md describes their marks."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from ...tasks.models.actions.labelled import ALL

TALKS = Path(__file__).with_name("talks")
_BRACKET = re.compile(r"([{\[<])([tdwi]\d+)(\*?)(?:=(\w+))? |[}\]>]")
_REPLY = re.compile(r"([tdwi]\d+)([-+x=])(\w*)")
WORDING, WHEN, REFERENT = "{[<"
ASSIGNED, ACCEPTED, DECLINED, CANCELLED = "=+-x"


class Mark(NamedTuple):
    """`sign` is a bracket, with the place of its words in the turn, or what a reply does."""

    turn: int
    thing: str
    sign: str
    owner: str | None = None
    is_best: bool = False
    start: int = 0
    end: int = 0


@dataclass(frozen=True)
class Thing:
    """A task or point as it stands at the end of the talk."""

    letter: str
    turns: set[int]
    wordings: list[str]
    best: str
    referent: str | None
    owner: str | None
    timeframe: str | None
    agreed: bool


@dataclass(frozen=True)
class MarkedTalk:
    name: str
    rows: list[tuple[int, str | None, str]]
    marks: list[Mark]

    def words(self, mark: Mark) -> str:
        return self.rows[mark.turn][2][mark.start : mark.end]

    def things(self) -> dict[str, Thing]:
        """Those that were not called off."""
        things = {}
        for name in dict.fromkeys(mark.thing for mark in self.marks):
            marks = [mark for mark in self.marks if mark.thing == name]
            said = {sign: [self.words(mark) for mark in marks if mark.sign == sign] for sign in "{[<+x"}
            if not said[CANCELLED]:
                things[name] = Thing(
                    name[0],
                    {mark.turn for mark in marks},
                    said[WORDING],
                    next(self.words(mark) for mark in marks if mark.is_best),
                    _last(said[REFERENT]),
                    _last(mark.owner for mark in marks),
                    _last(said[WHEN]),
                    bool(said[ACCEPTED]),
                )
        return things

    def as_captions(self) -> "MarkedTalk":
        """The same talk without capitals or punctuation. Every word keeps its place."""
        return replace(self, rows=[(*row[:2], re.sub(r"[^\w'’]", " ", row[2]).lower()) for row in self.rows])


def read_talks(files: Iterable[Path] | None = None) -> list[MarkedTalk]:
    texts = (path.read_text(encoding="utf-8") for path in files or sorted(TALKS.glob("*.txt")))
    blocks = (block for text in texts for block in re.split(r"(?m)^# ", text)[1:])
    return [_parse(*filter(str.strip, block.splitlines())) for block in blocks]


def _parse(header: str, *lines: str) -> MarkedTalk:
    name, _, people = header.partition(": ")
    person = {**dict(zip("ABCDEFGH", people.split("; "), strict=False)), "all": ALL}
    rows, marks = [], []
    for turn, line in enumerate(lines):
        marked, _, replies = line[2:].partition(" |")
        text, place, unclosed, closed = "", 0, [], []
        for bracket in _BRACKET.finditer(marked):
            text, place = text + marked[place : bracket.start()], bracket.end()
            if bracket[1]:
                unclosed.append(Mark(turn, bracket[2], bracket[1], person.get(bracket[4]), bool(bracket[3]), len(text)))
            else:
                closed.append(unclosed.pop()._replace(end=len(text)))
        rows.append((turn, person[line[0]], text + marked[place:]))
        marks += closed + [Mark(turn, thing, sign, person.get(who)) for thing, sign, who in _REPLY.findall(replies)]
    return MarkedTalk(name, rows, marks)


def _last(values: Iterable[str | None]) -> str | None:
    return next((value for value in reversed(list(values)) if value), None)
