"""A unit's name, as it is shown and typed. The store has three levels, and one that a school lacks is empty."""

from collections.abc import Iterable

# The same for the store's queries.
UNIT_NAME_SQL = "unit_name(company, platoon, squad) AS concat_ws('/', nullif(company, ''), nullif(platoon, ''), squad)"


def unit_levels(unit: Iterable[str]) -> list[str]:
    return [name for name in unit if name]


def unit_name(unit: Iterable[str]) -> str:
    """Such as "A/2/1" or "ENGR 301-02/Team 1"."""
    return "/".join(unit_levels(unit))


def is_within(unit: Iterable[str], typed: str) -> bool:
    """Whether `typed` names the unit or one above it. A name counts only whole, so "A" is not the company "A/B"."""
    levels = unit_levels(unit)
    return any(_folded(unit_name(levels[:depth])) == _folded(typed) for depth in range(1, len(levels) + 1))


def _folded(name: str) -> list[str]:
    return [part.strip() for part in name.strip("/ ").casefold().split("/")]
