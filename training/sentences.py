"""The classifier of counseling sentences, from the examples that ship beside it."""

from pathlib import Path

from ..tasks.models.sentences.classifier import WEIGHTS_FILE, SentenceClassifier
from ..tasks.models.sentences.examples import shipped_examples


def rebuild() -> Path:
    SentenceClassifier().fit(shipped_examples()).save(WEIGHTS_FILE)
    return WEIGHTS_FILE
