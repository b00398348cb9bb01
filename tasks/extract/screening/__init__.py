"""Decides what of each remark may be printed, and which remarks staff must read."""

from .calls import printable_parts, screen_remarks, screen_squad
from .sides import wrong_side
from .verdicts import find_kinds

__all__ = ["find_kinds", "printable_parts", "screen_remarks", "screen_squad", "wrong_side"]
