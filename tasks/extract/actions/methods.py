"""The three ways of finding a talk's items."""

from collections.abc import Iterator

import numpy as np

from ...models.actions.detector import AGREEMENT, DESCRIPTION, OWNER, TIMEFRAME
from ...models.debriefs.mentions import TASK
from ...models.sigmoid import sigmoid
from ..debriefs import sequels, threads
from ..debriefs.lines import line_for
from ..debriefs.talks import ReadTalk
from .deadlines import first_time, timeframe_of, without_asides
from .descriptions import describe
from .items import ActionItem, FoundItem, gather_items
from .timeframes import find_timeframe

_THRESHOLD = 0.5
# Log odds. Words that only sound like a task seldom get an owner, a deadline and a yes.
_BARE, _OWNED, _DATED, _AGREED = -3, 2, 1, 1
_SUREST = 0.999


def by_style(read: ReadTalk) -> Iterator[ActionItem]:
    return (
        describe(read, gather_items(read.talk, read.reading, read.models)) if read.is_act_by_act else by_threads(read)
    )


def by_threads(read: ReadTalk) -> Iterator[ActionItem]:
    script = read.script
    tasks = [without_asides(script, thread) for thread in read.threads if thread.kind == TASK]
    raised = {step.mention.passage for thread in tasks for step in thread.steps}
    for thread in tasks:
        if threads.is_called_off(thread):
            continue
        owner, deadline, agreed = threads.owner(script, thread), threads.deadline(thread), threads.is_agreed(thread)
        worded = min(threads.confidence(thread), _SUREST)
        borne_out = _BARE + _OWNED * bool(owner) + _DATED * bool(deadline) + _AGREED * agreed
        if (confidence := float(sigmoid(np.log(worded / (1 - worded)) + borne_out))) >= _THRESHOLD:
            line = line_for(script, thread)
            described = line.turns | threads.turns_of(script, threads.wordings(thread)[:1])
            turns = described | threads.turns_of(script, thread.steps)
            timeframe = timeframe_of(script, deadline.mention) if deadline else None
            timeframe = timeframe or find_timeframe(line.text.partition(" (after")[0])
            if not timeframe and (later := first_time(script, sequels.passages_after(script, thread, owner, raised))):
                timeframe, turns = later[0], turns | {later[1]}
            agreed = agreed or sequels.gets_a_yes(script, thread, owner)
            yield ActionItem(sorted(turns), sorted(described), line.text, owner, timeframe, agreed, confidence)


def by_windows(read: ReadTalk) -> Iterator[ActionItem]:
    """In each window, each role's most confident utterance gives that property."""
    talk, models, items = read.talk, read.models, []
    [margins] = models.paper.margins([talk])
    for window, confidence in models.paper.windows(margins):
        best = (margins[window].argmax(axis=0) + window.start).tolist()
        said = {role: best[role] for role in (OWNER, TIMEFRAME, AGREEMENT) if margins[best[role], role] > 0}
        owner = models.owners.predict(talk, read.reading, said[OWNER], window.stop) if OWNER in said else None
        timeframe = find_timeframe(talk.utterances[said[TIMEFRAME]].text) if TIMEFRAME in said else None
        items.append(FoundItem([best[DESCRIPTION]], [*said.values()], owner, timeframe, AGREEMENT in said, confidence))
    return describe(read, items)


def by_runs(read: ReadTalk) -> Iterator[ActionItem]:
    """Each run of flagged utterances is an item. The flat classifier knows no roles, so it gives no properties."""
    [margins] = read.models.flat.margins([read.talk])
    flagged = np.flatnonzero(margins > 0)
    runs = [run for run in np.split(flagged, np.flatnonzero(np.diff(flagged) > 1) + 1) if len(run)]
    items = [FoundItem(run.tolist(), [], None, None, False, float(sigmoid(margins[run].max()))) for run in runs]
    return describe(read, items)


METHODS = {"default": by_style, "paper": by_windows, "flat": by_runs}
