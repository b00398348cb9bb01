"""Compares a result with what the candidate was told before."""

from collections.abc import Sequence

from ...reports.catalogue import Catalogue
from ...schemas.drafts import Row


def freshest(options: Sequence[str], said_before: Sequence[str]) -> str | None:
    """The first that was never said, or else the one said longest ago, but none that was said last time."""

    def last_said(option: str) -> int:
        return max((at for at, said in enumerate(said_before) if option in said), default=-1)

    best = min(options, key=last_said, default=None)
    return None if best and said_before and best in said_before[-1] else best


def same_behaviour(theme: Row, other: Row, catalogue: Catalogue) -> bool:
    """A special case and its broader behaviour are one matter, and so are two of its cases."""
    one, two = catalogue.get(theme["behaviour"]), catalogue.get(other["behaviour"])
    if one and two:
        return one.family == two.family
    return (theme["side"], theme["theme"]) == (other["side"], other["theme"])
