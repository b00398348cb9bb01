"""The action-item models as one set, and their file of weights."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np

from .detector import ActionDetector
from .labelled import LabelledTalk
from .links import ActionLinker
from .owners import OwnerResolver
from .paper import FlatDetector, SubclassDetector

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")


@dataclass
class ActionModels:
    detector: ActionDetector = field(default_factory=ActionDetector)
    linker: ActionLinker = field(default_factory=ActionLinker)
    owners: OwnerResolver = field(default_factory=OwnerResolver)
    paper: SubclassDetector = field(default_factory=SubclassDetector)
    flat: FlatDetector = field(default_factory=FlatDetector)

    def fit(self, talks: Sequence[LabelledTalk]) -> Self:
        """`talks` must hold both debriefs and meetings, of four teams or more each."""
        both_ways = [*talks, *(each.as_captions() for each in talks if each.acts is None)]
        readings = self.detector.fit_read(both_ways)
        self.linker.fit(both_ways, readings)
        self.owners.fit(both_ways, readings)
        self.paper.fit(talks)
        self.flat.fit(talks)
        return self

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {
            f"{part}.{name}": array.astype(np.float16) if array.size > 1000 else array
            for part, model in vars(self).items()
            for name, array in model.weights.items()
        }
        np.savez_compressed(path, allow_pickle=False, **arrays)


@cache
def load_action_models(path: Path = WEIGHTS_FILE) -> ActionModels:
    models = ActionModels()
    with np.load(path) as arrays:
        for key, array in arrays.items():
            part, name = key.split(".")
            getattr(models, part).weights[name] = array
    return models
