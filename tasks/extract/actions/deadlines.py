"""Which of the times said around a task is its deadline."""

from collections.abc import Iterable
from dataclasses import replace

from ...models.debriefs.mentions import DEADLINE, Mention
from ...models.debriefs.reader import Thread
from ...models.debriefs.script import Passage, Script
from ..debriefs import threads
from ..debriefs.lines import fluent
from .asides import could_move_a_deadline, is_aside
from .timeframes import find_timeframe, speaks_of_time


def without_asides(script: Script, thread: Thread) -> Thread:
    """The reader takes most times that follow a task for its deadline, whatever they are said of."""
    about_it = {step.mention.passage for step in thread.steps if step.mention.kind != DEADLINE}
    worded = {step.mention.passage for step in threads.wordings(thread)}
    steps, is_dated = [], False
    for step in thread.steps:
        if step.mention.kind == DEADLINE:
            said, at = _in_context(script, step.mention), step.mention.passage
            is_stray = is_dated and at not in about_it and not could_move_a_deadline(*said, thread.topic)
            if is_stray or (at not in worded and is_aside(*said)) or (is_dated and not speaks_of_time(said[1])):
                continue
            is_dated = True
        steps.append(step)
    return replace(thread, steps=steps)


def timeframe_of(script: Script, deadline: Mention) -> str | None:
    """The reader may mark only "Wednesday" of "by Wednesday night", or words that are no time at all."""
    marked = fluent(script.quote(deadline.first, deadline.stop)).strip(" ,.?!")
    passage = script.passages[deadline.passage]
    nearby = script.quote(max(passage.first + 1, deadline.first - 3), min(passage.stop, deadline.stop + 3))
    whole = find_timeframe(fluent(nearby)) or ""
    return whole if marked in whole else marked if speaks_of_time(marked) else None


def first_time(script: Script, passages: Iterable[Passage]) -> tuple[str, int] | None:
    """With its turn."""
    for passage in passages:
        text = fluent(script.quote(passage.first + 1, passage.stop))
        if (words := find_timeframe(text)) and not is_aside(*text.rpartition(words)):
            return words, passage.turn
    return None


def _in_context(script: Script, time: Mention) -> tuple[str, str, str]:
    text, start, end = (
        script.passages[time.passage].text,
        script.words[time.first].start,
        script.words[time.stop - 1].end,
    )
    return text[:start], text[start:end], text[end:]
