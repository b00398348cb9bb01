"""Mentions, and what each may point back to: an earlier mention, a person, or the words that "it" stands for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..actions.words import VERBS
from .script import NOBODY, Script

# The first four are wordings. A reply is a whole passage that accepts, hands over, declines or cancels.
TASK, DECISION, WENT_WELL, TO_IMPROVE, DEADLINE, REPLY = range(6)
WORDINGS = (TASK, DECISION, WENT_WELL, TO_IMPROVE)
# What a reply does. The last column is any of them.
ASSIGNS, ACCEPTS, DECLINES, CANCELS, REPLIES = range(5)
_EARLIER_MENTIONS, _PASSAGES_AROUND, _WORDS_BACK = 300, 5, 260
_ASKING = frozenset(", can could would will you please just also i need want to".split())  # noqa: SIM905
_STEPS = np.array([1, 2, 3, 4, 6, 9, 14, 24])


class Mention(NamedTuple):
    """Mentions sort in the order in which they are followed: within a passage, wordings first."""

    passage: int
    rank: int
    first: int
    stop: int
    kind: int
    strength: float = 1

    @classmethod
    def of(cls, script: Script, kind: int, first: int, stop: int, strength: float = 1) -> "Mention":
        return cls(int(script.passage_of[first]), max(kind, TO_IMPROVE), first, stop, kind, strength)


class Choices(NamedTuple):
    """The places of mentions or words, and a row of facts about each."""

    places: np.ndarray
    facts: np.ndarray


def earlier_mentions(script: Script, mentions: Sequence[Mention]) -> Iterator[Choices]:
    """For each mention, those that it may go on from."""
    passages, _, firsts, stops, kinds, _ = np.array(mentions).astype(int).T
    spoken = [script.passages[at] for at in passages]
    speakers = np.array([each.speaker for each in spoken])
    own = [script.about(each.first, each.stop) for each in mentions]
    around = [script.about(each.first, each.stop) for each in spoken]
    named = [set(script.people[each.first + 1 : each.stop].tolist()) - {NOBODY} for each in spoken]
    is_lesson = np.isin(kinds, (WENT_WELL, TO_IMPROVE))
    for at, mention in enumerate(mentions):
        places = np.arange(max(0, at - _EARLIER_MENTIONS), at)
        places = places[kinds[places] == mention.kind if is_lesson[at] else ~is_lesson[places]]
        shared = [
            (len(own[at] & own[other]), len(around[at] & around[other]), len(around[at] & own[other]))
            + (speakers[other] in named[at], speakers[at] in named[other], len(named[at] & named[other]))
            + (len(own[at] & own[other]) / (min(len(own[at]), len(own[other])) + 0.5),)
            for other in places.tolist()
        ]
        counts = np.reshape(shared, (-1, 7))
        is_task, is_beside = kinds[places] == TASK, passages[places] == mention.passage
        is_before = firsts[places] <= mention.first
        yield _choices(
            places,
            _steps(mention.passage - passages[places]),
            _steps(np.arange(len(places))[::-1]),
            _steps(np.maximum(mention.first - stops[places], firsts[places] - mention.stop)) * is_beside[:, None],
            np.isin(places, places[is_task & is_before][-1:]),
            np.isin(places, places[is_task & ~is_before][:1]),
            is_before & is_beside,
            counts[:, :6] > 0,
            counts[:, :3] > 1,
            counts[:, 6],
            kinds[places, None] == np.arange(REPLY + 1),
            speakers[places] == speakers[at],
        )


def people_nearby(script: Script, mention: Mention) -> Choices:
    """The speakers' labels and the names said around a mention."""
    nearby = script.passages[max(0, mention.passage - _PASSAGES_AROUND) : mention.passage + _PASSAGES_AROUND]
    places = nearby[0].first + np.flatnonzero(script.people[nearby[0].first : nearby[-1].stop] != NOBODY)
    ahead = script.passage_of[places] - mention.passage
    is_label = np.array([not script.words[at].text for at in places], bool)
    people, speaker = script.people[places], script.passages[mention.passage].speaker
    is_other, is_before = people != speaker, places < mention.first
    by_speaker = np.array([script.passages[at].speaker == speaker for at in script.passage_of[places]], bool)
    return _choices(
        places,
        ahead[:, None] == np.arange(-3, 4),
        is_label,
        is_other,
        is_label & (ahead == 0),
        ~is_label & (ahead == 0),
        np.isin(places, places[~is_label & is_before & (ahead == 0)][-1:]),
        np.isin(places, places[~is_label & is_before & by_speaker][-1:]),
        np.isin(places, places[is_label & is_other & is_before][-1:]),
        np.isin(places, places[is_label & is_other & ~is_before][:1]),
        np.isin(people, people[is_label & is_other & is_before][-1:]),
        np.isin(people, people[is_label & is_other & ~is_before][:1]),
        is_other * (len(script.speakers) == 2),
        *_sides(places, mention),
    )


def asked_by_name(script: Script, mention: Mention) -> int:
    """Kim, where "Kim, could you" leads into the wording, or where it is an order to her. Otherwise nobody."""
    at, passage = mention.first - 1, script.passages[mention.passage]
    while at > passage.first and script.people[at] == NOBODY and script.words[at].text.lower() in _ASKING:
        at -= 1
    is_asked = at > passage.first and "you" in (word.text.lower() for word in script.words[at : mention.first])
    return int(script.people[at]) if is_asked and script.people[at] != passage.speaker else _ordered(script, mention)


def _ordered(script: Script, mention: Mention) -> int:
    """Kim, in "Kim, you have the key. Open the shed": the turn begins with her name, and a sentence with the order."""
    passage = script.passages[mention.passage]
    before = script.words[passage.first + 1 : mention.first]
    named = {word.person for word in before} - {NOBODY}
    is_called = len(before) > 1 and named == {before[0].person} and before[1].text == ","
    is_order = is_called and before[-1].text in ".," and script.words[mention.first].text.lower() in VERBS
    return before[0].person if is_order and before[0].person != passage.speaker else NOBODY


def words_nearby(script: Script, mention: Mention) -> Choices:
    """The words that a wording's "it" or "them" may stand for."""
    end = script.passages[min(mention.passage + 1, len(script.passages) - 1)].stop
    places = np.arange(max(0, mention.first - _WORDS_BACK), end)
    places = places[[script.words[at].text[:1].isalnum() and not mention.first <= at < mention.stop for at in places]]
    behind = mention.passage - script.passage_of[places]
    stems = [script.about(at, at + 1) for at in places.tolist()]
    uses = Counter(stem for each in stems for stem in each)
    repeats = np.array([max((uses[stem] for stem in each), default=0) for each in stems])
    return _choices(places, _steps(behind), behind < 0, repeats > 0, repeats > 1, *_sides(places, mention))


def _sides(places: np.ndarray, mention: Mention) -> list[np.ndarray]:
    before, after = mention.first - places, places - mention.stop + 1
    return [before > 0, after > 0, _steps(np.maximum(before, after) / 4)]


def _steps(distances: np.ndarray) -> np.ndarray:
    return distances[:, None] >= _STEPS


def _choices(places: np.ndarray, *facts: np.ndarray) -> Choices:
    return Choices(places, np.column_stack(facts).astype(np.float32))
