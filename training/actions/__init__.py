"""The linear action-item models, from model-written debriefs and AMI's meetings."""

from pathlib import Path

from ...tasks.models.actions.model_set import WEIGHTS_FILE, ActionModels
from .corpus import read_debriefs, read_meetings


def rebuild(ami_turns: Path) -> Path:
    ActionModels().fit([*read_debriefs(), *read_meetings(ami_turns)]).save(WEIGHTS_FILE)
    return WEIGHTS_FILE
