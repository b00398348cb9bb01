"""Anonymous counseling forms from peer evaluations, and debrief reports from team transcripts.

The names here are the code that the pipeline runs. Each is imported when first used.
"""

import importlib

_HOMES = {
    "ScorePredictor": ".tasks.train.score.predictor",
    "TurnTagger": ".tasks.models.tagger.turn_tagger",
    "classify_sentences": ".tasks.extract.sentences",
    "correct_spelling": ".tasks.text.spelling",
    "find_action_items": ".tasks.extract.actions",
    "find_debrief_points": ".tasks.extract.points",
    "pick_quotes": ".tasks.extract.quotes",
    "printable_parts": ".tasks.extract.screening",
    "read_transcript": ".tasks.ingest.transcripts.reading",
    "screen_remarks": ".tasks.extract.screening",
}
__all__ = list(_HOMES)  # pyright: ignore[reportUnsupportedDunderAll]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name], __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
