"""A talk with its labels, as the action-item models learn from it."""

import re
from dataclasses import dataclass, field, replace

import numpy as np

from .talks import Conversation, make_talk

ALL = "all"


@dataclass
class Item:
    turns: list[int] = field(default_factory=list)
    description_turns: list[int] = field(default_factory=list)
    owner: str | None = None


@dataclass(frozen=True)
class LabelledTalk:
    """`roles` are by turn. A meeting, which has one short act to a row, has `acts` by kind in place of `items`."""

    talk: Conversation
    team: str
    roles: dict[int, set[str]]
    items: list[Item] = field(default_factory=list)
    acts: dict[str, set[int]] | None = None

    def has(self, *roles: str) -> np.ndarray:
        return np.array([not self.roles.get(each.turn, set()).isdisjoint(roles) for each in self.talk.utterances])

    def is_act(self, kind: str) -> np.ndarray:
        turns = self.acts[kind] if self.acts else ()
        return np.array([each.turn in turns for each in self.talk.utterances])

    def items_by_place(self) -> dict[int, Item]:
        """Each item under the place of its first description, in order."""
        place = {each.turn: at for at, each in reversed(list(enumerate(self.talk.utterances)))}
        items = sorted(self.items, key=lambda item: item.description_turns)
        return {place[item.description_turns[0]]: item for item in items}

    def as_captions(self) -> "LabelledTalk":
        """The same talk without capitals or punctuation."""
        rows = [
            (turn, speaker, re.sub(r"[^\w\s']", "", text.replace("-", " ")).lower())
            for turn, speaker, text in self.talk.rows
        ]
        return replace(self, talk=make_talk(self.talk.transcript_id, rows))
