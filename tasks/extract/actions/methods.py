"""The three ways of finding items. They differ in detection; owners and timeframes are read off in the same way."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...models.actions.detector import AGREEMENT, DESCRIPTION, OWNER, TIMEFRAME
from ...models.actions.model_set import ActionModels
from ...models.actions.talks import Conversation
from ...models.sigmoid import sigmoid
from .items import FoundItem, gather_items
from .timeframes import find_timeframe

Found = Iterator[tuple[Conversation, list[FoundItem]]]


def by_confidences(models: ActionModels, talks: Sequence[Conversation]) -> Found:
    for talk, reading in zip(talks, models.detector.read(talks), strict=True):
        yield talk, gather_items(talk, reading, models)


def by_windows(models: ActionModels, talks: Sequence[Conversation]) -> Found:
    """In each window, each role's most confident utterance gives that property."""
    for talk, margins, reading in zip(talks, models.paper.margins(talks), models.detector.read(talks), strict=True):
        items = []
        for window, confidence in models.paper.windows(margins):
            best = (margins[window].argmax(axis=0) + window.start).tolist()
            said = {role: best[role] for role in (OWNER, TIMEFRAME, AGREEMENT) if margins[best[role], role] > 0}
            owner = models.owners.predict(talk, reading, said[OWNER], window.stop) if OWNER in said else None
            timeframe = find_timeframe(talk.utterances[said[TIMEFRAME]].text) if TIMEFRAME in said else None
            items.append(
                FoundItem([best[DESCRIPTION]], [*said.values()], owner, timeframe, AGREEMENT in said, confidence)
            )
        yield talk, items


def by_runs(models: ActionModels, talks: Sequence[Conversation]) -> Found:
    """Each run of flagged utterances is an item. The flat classifier knows no roles, so it gives no properties."""
    for talk, margins in zip(talks, models.flat.margins(talks), strict=True):
        flagged = np.flatnonzero(margins > 0)
        runs = [run for run in np.split(flagged, np.flatnonzero(np.diff(flagged) > 1) + 1) if len(run)]
        yield talk, [FoundItem(run.tolist(), [], None, None, False, float(sigmoid(margins[run].max()))) for run in runs]


METHODS = {"default": by_confidences, "paper": by_windows, "flat": by_runs}
