"""What the encoder is trained towards. Its outputs are screening's heads, the behaviours, and then a meaning."""

# pyright: reportMissingImports=false

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.nn import functional

from ...reports.catalogue import shipped_catalogue
from ...tasks.models.encoder.heads import HEADS, QUESTIONS
from .lessons import UNKNOWN, Lesson

LABEL_DOUBT = 0.03  # Some labels are wrong, and a model that is sure of them all is sure of its mistakes too.
# A rare answer would be drowned by the common ones.
WEIGHTS = {"concern": 2.5, "abusive": 1.5, "reveals_writer": 1.5, "sensitive": 1.5, "unsafe": 2.0, "praise": 0.6}
SCREENING_WEIGHT, MEANING_WEIGHT = 1.5, 2.0
# Labels seldom list every behaviour that fits, least of all those of the same topic and side.
NEIGHBOUR_WEIGHT = 0.4

CATALOGUE = list(shipped_catalogue().values())
_COLUMN = {each.id: at for at, each in enumerate(CATALOGUE)}
_IMPLIES = torch.tensor([[other.id in (each.id, each.broader) for other in CATALOGUE] for each in CATALOGUE]).float()
_NEIGHBOURS = torch.tensor(
    [[(one.topic, one.side) == (two.topic, two.side) for two in CATALOGUE] for one in CATALOGUE]
).float()


class Targets(NamedTuple):
    answers: Any
    topics: Any
    behaviours: Any
    labelled: Any  # Whether the behaviours are known.

    @classmethod
    def of(cls, lessons: Sequence[Lesson]) -> "Targets":
        named = np.zeros((len(lessons), len(CATALOGUE)), np.float32)
        for row, lesson in enumerate(lessons):
            named[row, [_COLUMN[name] for name in lesson.behaviours or ()]] = 1
        return cls(
            torch.from_numpy(np.stack([lesson.answers for lesson in lessons])),
            torch.tensor([lesson.topic for lesson in lessons]),
            torch.from_numpy(named) @ _IMPLIES > 0,
            torch.tensor([lesson.behaviours is not None for lesson in lessons]),
        )

    def rows(self, chosen: Any) -> "Targets":
        return Targets(*(part[chosen] for part in self))


def loss(scores: Any, targets: Targets, meanings: Any) -> Any:
    """`meanings` are the base model's, which a unit's own behaviours are matched by. A row of zeros asks for none."""
    likeness = functional.cosine_similarity(scores[:, len(HEADS) + len(CATALOGUE) :], meanings)
    return label_loss(scores, targets) + MEANING_WEIGHT * (1 - likeness).mean()


def label_loss(scores: Any, targets: Targets) -> Any:
    screening = _screening_loss(scores[:, : len(HEADS)], targets)
    return (SCREENING_WEIGHT * screening + _naming_loss(scores[:, len(HEADS) :][:, : len(CATALOGUE)], targets)) / len(
        scores
    )


def _screening_loss(scores: Any, targets: Targets) -> Any:
    weights = torch.tensor([WEIGHTS.get(question, 1.0) for question in QUESTIONS]) * (targets.answers != UNKNOWN)
    asked, by_topic = scores[:, : len(QUESTIONS)], scores[:, len(QUESTIONS) :]
    softened = targets.answers.clamp(min=0) * (1 - LABEL_DOUBT)
    of_questions = functional.binary_cross_entropy_with_logits(asked, softened, weights, reduction="sum")
    return of_questions + 2 * functional.cross_entropy(by_topic, targets.topics, ignore_index=UNKNOWN, reduction="sum")


def _naming_loss(scores: Any, targets: Targets) -> Any:
    right = targets.behaviours
    weights = torch.where((right.float() @ _NEIGHBOURS > 0) & ~right, NEIGHBOUR_WEIGHT, 1.0) * targets.labelled[:, None]
    return functional.binary_cross_entropy_with_logits(scores, right.float(), weights, reduction="sum")
