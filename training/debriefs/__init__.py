"""The debrief reader, from model-written talks. It takes half an hour of one core."""

from pathlib import Path
from typing import Any

import numpy as np

from ...tasks.models.debriefs.reader import ENCODER_FILE, FOLDER, LAYERS_FILE
from .corpus import read_talks


def rebuild() -> Path:
    from .fine_tuning import fine_tune

    save(*fine_tune(read_talks()), FOLDER)
    return FOLDER


def save(encoder: dict[str, np.ndarray], layers: dict[str, np.ndarray], folder: Path) -> None:
    from ..encoder.export import export

    export(encoder, folder / ENCODER_FILE)
    halved: dict[str, Any] = {name: array.astype(np.float16) for name, array in layers.items()}
    np.savez_compressed(folder / LAYERS_FILE, **halved)
