"""From the scores of words and passages to the mentions in a talk."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..actions.words import FUNCTION_WORDS
from ..sigmoid import sigmoid, softmax
from .cues import cue_scores
from .mentions import DEADLINE, REPLIES, REPLY, Mention
from .network import TAGS, Talk
from .script import Script

# A doubtful wording is kept, since what is said of it later may bear it out.
_BENEFIT_OF_DOUBT, _LIKELY_REPLY, _LIKELY_DEADLINE = 3, 0.35, 0.4
_CUT_PHRASE, _CUT_CLAUSE = 8, 2
_GOES_ON = np.arange(2, TAGS, 2)
_NOT_ALLOWED = np.zeros((TAGS, TAGS))
_NOT_ALLOWED[:, _GOES_ON] = -np.inf
_NOT_ALLOWED[_GOES_ON - 1, _GOES_ON] = _NOT_ALLOWED[_GOES_ON, _GOES_ON] = 0
_ENDS_WORDING = np.outer(np.arange(TAGS) > 0, ~np.isin(np.arange(TAGS), _GOES_ON))
# No phrase ends with one of these.
_LEADS_ON = frozenset("a an the my our your their his of for to with into by at from and or but ,".split())  # noqa: SIM905
_OPENS_CLAUSE = frozenset("and so but because if when then before after by i we you that which".split())  # noqa: SIM905
_JOINS = frozenset(("and", "then", ","))


class Span(NamedTuple):
    kind: int
    first: int
    stop: int
    strength: float


def find_mentions(script: Script, talk: Talk) -> list[Mention]:
    deadlines, replies = sigmoid(talk.deadlines), sigmoid(talk.replies[:, REPLIES])
    spoken = [[word.text.lower() for word in script.words[each.first + 1 : each.stop]] for each in script.passages]
    mentions = []
    for passage, words, cues, reply in zip(script.passages, spoken, cue_scores(spoken), replies.tolist(), strict=True):
        offset = passage.first + 1
        tags = softmax(talk.tags[offset : passage.stop] + np.pad(cues.repeat(2, axis=1), ((0, 0), (1, 0))))
        is_time = deadlines[offset : passage.stop]
        for span in (*_wordings(words, tags, is_time), *_deadlines(is_time)):
            kind, first, stop, strength = span
            while stop > first and (words[stop - 1] in _LEADS_ON or not words[stop - 1][0].isalnum()):
                stop -= 1
            if stop - first > (words[first] in FUNCTION_WORDS):  # Not a lone "this".
                mentions.append(Mention.of(script, kind, offset + first, offset + stop, strength))
        if reply > _LIKELY_REPLY:
            mentions.append(Mention.of(script, REPLY, passage.first, passage.stop, reply))
    return sorted(mentions)


def _wordings(words: list[str], chances: np.ndarray, is_time: np.ndarray) -> list[Span]:
    if chances[:, 0].min() > 0.8:
        return []
    tags = _likeliest_tags(
        np.log(chances + 1e-9) - _BENEFIT_OF_DOUBT * (np.arange(TAGS) == 0), _cutting_costs(words, is_time)
    )
    spans: list[Span] = []
    for first in np.flatnonzero(tags % 2).tolist():
        begins = int(tags[first])
        stop = first + 1 + int(np.argmax(np.append(tags[first + 1 :], 0) != begins + 1))
        span = Span(begins // 2, first, stop, float(np.median(chances[first:stop, begins : begins + 2].sum(axis=1))))
        # "Email her and ask for a slot" is one errand.
        if spans and (last := spans[-1]).kind == span.kind and set(words[last.stop : first]) <= _JOINS:
            span = spans.pop()._replace(stop=stop, strength=max(last.strength, span.strength))
        spans.append(span)
    return spans


def _cutting_costs(words: list[str], is_time: np.ndarray) -> list[float]:
    """Of ending a wording after each word but the last."""
    costs = []
    for word, after, time in zip(words, words[1:], is_time[1:].tolist(), strict=False):
        in_clause = word[0].isalnum() and after[0].isalnum()
        is_break = after in _OPENS_CLAUSE or time >= _LIKELY_DEADLINE
        costs.append(in_clause * (_CUT_PHRASE if word in _LEADS_ON else 0 if is_break else _CUT_CLAUSE))
    return costs


def _likeliest_tags(scores: np.ndarray, cutting_costs: list[float]) -> np.ndarray:
    """Viterbi's path, on which a wording goes on only after it has begun."""
    best, came_from = scores[0] + _NOT_ALLOWED[0], []
    for row, cost in zip(scores[1:], cutting_costs, strict=True):
        paths = best[:, None] + _NOT_ALLOWED - cost * _ENDS_WORDING
        came_from.append(paths.argmax(axis=0))
        best = paths.max(axis=0) + row
    tags = [best.argmax()]
    for earlier in reversed(came_from):
        tags.append(earlier[tags[-1]])
    return np.array(tags[::-1])


def _deadlines(chances: np.ndarray) -> Iterator[Span]:
    edges = np.flatnonzero(np.diff(chances > _LIKELY_DEADLINE, prepend=False, append=False)).tolist()
    for first, stop in zip(edges[::2], edges[1::2], strict=True):
        yield Span(DEADLINE, first, stop, float(chances[first:stop].mean()))
