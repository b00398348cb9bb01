"""From the linear detector's confidences to a meeting's items: which utterances belong together, and what each adds."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...models.actions.cues import CUES, FIRST_PERSON, SECOND_PERSON
from ...models.actions.detector import TIMEFRAME, Reading
from ...models.actions.links import passage_ends
from ...models.actions.model_set import ActionModels
from ...models.actions.talks import Conversation
from ...models.actions.words import content_words
from .timeframes import find_timeframe

_RECAPPED_ITEMS = 20
_LIKELY, _POSSIBLE, _TIME_IN_TASK = 0.35, 0.15, 0.25


class ActionItem(NamedTuple):
    turns: list[int]
    description_turns: list[int]
    description: str
    owner: str | None
    timeframe: str | None
    agreed: bool
    confidence: float


@dataclass
class FoundItem:
    """`descriptions` and `support` are places in the talk's utterances."""

    descriptions: list[int]
    support: list[int]
    owner: str | None
    timeframe: str | None
    agreed: bool
    confidence: float


def gather_items(talk: Conversation, reading: Reading, models: ActionModels) -> list[FoundItem]:
    groups: list[list[int]] = []
    for at in np.flatnonzero(reading.action >= 0.5).tolist():
        if groups and (
            _runs_on(talk, reading, groups[-1][-1], at) or models.linker.is_same_task(talk, reading, groups[-1][0], at)
        ):
            groups[-1].append(at)
        else:
            groups.append([at])
    items: list[FoundItem] = []
    tasks = {group[0] for group in groups}
    for group, end in zip(groups, passage_ends([group[0] for group in groups], len(talk.utterances)), strict=True):
        item = _complete(talk, reading, models, group, end, tasks)
        if earlier := next((each for each in reversed(items[-_RECAPPED_ITEMS:]) if _repeats(talk, each, item)), None):
            earlier.descriptions += item.descriptions
            earlier.support += item.support
            earlier.timeframe = earlier.timeframe or item.timeframe
            earlier.agreed |= item.agreed
            earlier.confidence = max(earlier.confidence, item.confidence)
        else:
            items.append(item)
    return items


def _runs_on(talk: Conversation, reading: Reading, earlier: int, at: int) -> bool:
    """Whether a part of a long turn only adds detail: it makes no request or promise of its own."""
    part = talk.utterances[at]
    starts_afresh = (
        part.named or reading.cues[at, [*FIRST_PERSON, *SECOND_PERSON, CUES["all_must"], CUES["need"]]].any()
    )
    return part.turn == talk.utterances[earlier].turn and not starts_afresh


def _complete(
    talk: Conversation, reading: Reading, models: ActionModels, group: list[int], end: int, tasks: set[int]
) -> FoundItem:
    start = group[0]
    owner = models.owners.predict(talk, reading, start, end, tasks)
    is_reply = [at not in tasks for at in range(start + 1, end)]
    linked = models.linker.predict(talk, reading, start, end, owner)
    chances = {role: chance * is_reply for role, chance in linked.items()}
    agreements, namings = (np.flatnonzero(chances[role] > _LIKELY) + start + 1 for role in ("agreement", "owner"))
    support = [*group[1:], *agreements.tolist(), *namings.tolist()]
    # A time named in the task itself stands, unless a later one is plainly meant for it.
    timing = np.append(_TIME_IN_TASK + reading.roles[start, TIMEFRAME], chances["timeframe"])
    timeframe = None
    for at in (np.argsort(-timing, kind="stable") + start).tolist():
        if timing[at - start] > _POSSIBLE and (timeframe := find_timeframe(talk.utterances[at].text)):
            support.append(at)
            break
    return FoundItem(group, support, owner, timeframe, len(agreements) > 0, float(reading.action[group].max()))


def _repeats(talk: Conversation, earlier: FoundItem, item: FoundItem) -> bool:
    """Whether an item is an earlier one said again, in a read-back or a closing recap."""
    if earlier.owner != item.owner:
        return False
    first, second = (content_words(talk.utterances[each.descriptions[0]].words) for each in (earlier, item))
    return len(first & second) >= max(1, 0.6 * min(len(first), len(second)), 0.5 * len(second))
