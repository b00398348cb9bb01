"""Decide which remarks may be quoted."""

from .kinds import find_kinds, screen_remarks, screen_squad
from .sides import wrong_side

__all__ = ["find_kinds", "screen_remarks", "screen_squad", "wrong_side"]
