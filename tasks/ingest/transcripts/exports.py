"""The exports that are known by their first characters."""

from .captions import read_captions
from .cues import is_captions
from .segments import read_segments
from .speech import Speech


def read_export(path: str, text: str) -> Speech | None:
    """None for any other text."""
    return read_captions(path, text) if is_captions(text) else read_segments(path, text)
