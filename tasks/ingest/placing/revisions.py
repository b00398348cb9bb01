"""Tells a revision of a talk from another talk under the same name."""

import re
from collections.abc import Iterable
from functools import cache

import polars as pl

# Of the shorter talk's runs of three words. A new transcription keeps over half, and another talk shares under a tenth.
_SAME_TALK = 0.35


class StoredTalks:
    """`turns` has the transcript_id and text of each turn of the stored transcripts, in order."""

    def __init__(self, turns: pl.DataFrame) -> None:
        self._runs_of = cache(lambda name: _word_runs(turns.filter(transcript_id=name)["text"]))

    def revised_by(self, texts: Iterable[str], among: list[str]) -> str | None:
        """The one of these transcripts that the texts are a revision of. A withdrawn one leaves its name free."""
        runs = _word_runs(texts)

        def likeness(name: str) -> float:
            stored = self._runs_of(name)
            return len(runs & stored) / max(min(len(runs), len(stored)), 1) if stored else _SAME_TALK

        best = max(among, key=likeness, default=None)
        return best if best is not None and likeness(best) >= _SAME_TALK else None


def _word_runs(texts: Iterable[str]) -> set[tuple[str, ...]]:
    """Across turns, as a recorder may cut the same talk into other ones."""
    words = re.findall(r"\w+", " ".join(texts).casefold())
    return {tuple(words[start : start + 3]) for start in range(max(len(words) - 2, 1))} if words else set()
