"""The layers above the encoder. Written once: NumPy runs them, and training runs them with PyTorch's arrays."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .mentions import REPLIES, REPLY, WORDINGS, Choices, Mention
from .script import Script

Array = Any
_WIDTH, _MEMORY, _LEAD_IN = 192, 96, 4
# A word is outside every wording, or begins one of a kind, or goes on with one.
TAGS = 1 + 2 * len(WORDINGS)


class Talk(NamedTuple):
    """The vectors and scores of words and passages."""

    states: Array
    words: Array
    passages: Array
    tags: Array
    deadlines: Array
    subjects: Array
    replies: Array


class Mentions(NamedTuple):
    vectors: Array
    meanings: Array
    clarity: Array


class Network:
    arrays: Any = np

    def __init__(self, weights: dict[str, Array]) -> None:
        self.weights = weights

    def read_talk(self, script: Script, states: Array) -> Talk:
        """`states` has the encoder's output for each word."""
        speakers = np.array([-2, -2, *(each.speaker for each in script.passages)])
        again = np.column_stack([speakers[2:] == speakers[1:-1], speakers[2:] == speakers[:-2]])
        labels = states[[each.first for each in script.passages]]
        signs = self._layer("sign", states)
        strongest = self.arrays.stack([self.arrays.amax(signs[each.first : each.stop], 0) for each in script.passages])
        own = self._join(labels, self._means(states, script.passages), strongest, self._given(again))
        alone = self._layer("passage", own)
        order = list(range(len(alone)))
        passages = alone + self._layer(
            "context",
            self._join(alone, self._remember("before", alone, order), self._remember("after", alone, order[::-1])),
        )
        words = self._layer("word", self._join(states, passages[script.passage_of]))
        scores = self._linear("tags", words, TAGS + 2)
        replies = self._linear("replies", self._join(passages, own), REPLIES + 1)
        return Talk(states, words, passages, scores[:, :TAGS], scores[:, TAGS], scores[:, TAGS + 1], replies)

    def read_mentions(self, talk: Talk, mentions: Sequence[Mention]) -> Mentions:
        means = self._means(talk.states, mentions)
        ends = talk.words[[each.first for each in mentions]], talk.words[[each.stop - 1 for each in mentions]]
        facts = [
            [*(each.kind == kind for kind in range(REPLY + 1)), np.log(each.stop - each.first)] for each in mentions
        ]
        passages = talk.passages[[each.passage for each in mentions]]
        lead_ins = [each._replace(first=max(0, each.first - _LEAD_IN), stop=each.first + 1) for each in mentions]
        vectors = self._layer(
            "mention",
            self._join(means, self._means(talk.states, lead_ins), *ends, passages, self._given(np.array(facts))),
        )
        meanings = means / (means * means).sum(1)[:, None] ** 0.5
        return Mentions(vectors, meanings, self._linear("clarity", vectors, 1)[:, 0])

    def antecedent(self, mentions: Mentions, at: int, choices: Choices) -> Array:
        """A score for each earlier mention, and last for none."""
        likeness = 4 * (mentions.meanings[choices.places] @ mentions.meanings[at])[:, None]
        facts = self._join(self._given(choices.facts), likeness)
        return self._choose("antecedent", mentions.vectors[at], mentions.vectors[choices.places], facts)[:, 0]

    def owner(self, talk: Talk, mention: Array, choices: Choices) -> Array:
        """A score for each word that names someone, then for everyone, and last for nobody."""
        return self._choose("owner", mention, talk.words[choices.places], self._given(choices.facts), others=2)[:, 0]

    def referent(self, talk: Talk, mention: Array, choices: Choices) -> Array:
        """Two scores for each word, as the referent's first and as its last; the last row is for no referent."""
        words = self._join(
            talk.states[choices.places], talk.words[choices.places], talk.subjects[choices.places, None] / 4
        )
        return self._choose("referent", mention, words, self._given(choices.facts), columns=2)

    def _choose(self, name: str, one: Array, many: Array, facts: Array, others: int = 1, columns: int = 1) -> Array:
        def part(what: str, inputs: Array) -> Array:
            return self._linear(f"{name} {what}", inputs, _MEMORY)

        many = self._join(many, facts)
        pairs = part("one", one) + part("many", many) + part("query", one) * part("key", many)
        # Which facts count depends on the mention: "I'll" points to its speaker, and "can you" to the next.
        weighed = facts @ self._linear(f"{name} facts", one, facts.shape[1])
        scores = self._linear(name, self._join(pairs.clip(min=0), facts), columns) + weighed[:, None]
        rest = self._linear(f"{name} others", one, others * columns).reshape(others, columns)
        return self.arrays.concatenate([scores, rest])

    def _remember(self, name: str, inputs: Array, order: list[int]) -> Array:
        """A gated recurrent layer, which carries such things as "now the sustains" from passage to passage."""
        taken = self._linear(f"{name} input", inputs, 2 * _MEMORY)
        memory, kept = taken[0, :_MEMORY] * 0, {}
        for at in order:
            signals = self.arrays.tanh(taken[at] + self._linear(f"{name} memory", memory, 2 * _MEMORY))
            memory = kept[at] = memory + (signals[:_MEMORY] + 1) / 2 * (signals[_MEMORY:] - memory)
        return self.arrays.stack([kept[at] for at in range(len(order))])

    def _means(self, states: Array, spans: Sequence[Any]) -> Array:
        words = [at for each in spans for at in range(each.first, each.stop)]
        sizes = np.array([each.stop - each.first for each in spans])
        return self._sums(states[words], sizes) / self._given(sizes)[:, None]

    def _sums(self, rows: Array, sizes: np.ndarray) -> Array:
        """Of each run of rows."""
        return np.add.reduceat(rows, sizes.cumsum() - sizes)

    def _join(self, *parts: Array) -> Array:
        return self.arrays.concatenate(parts, 1)

    def _layer(self, name: str, inputs: Array) -> Array:
        return self._linear(name, inputs, _WIDTH).clip(min=0)

    def _given(self, facts: np.ndarray) -> Array:
        return facts.astype(np.float32)

    def _linear(self, name: str, inputs: Array, width: int) -> Array:
        """Training makes a layer of `width` outputs when it first meets its name."""
        return inputs @ self.weights[name] + self.weights[f"{name} bias"]
