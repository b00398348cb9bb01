"""What a stage is told besides its tables."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .units import unit_name

if TYPE_CHECKING:
    from .settings import Settings


@dataclass(frozen=True)
class Setup:
    """A workspace's settings with the files that they name, read once, since workers share no disk."""

    settings: "Settings"
    bank: Any  # A reports.bank.Bank.
    template: str | None
    key: str  # Changes with anything here that can change a result.
    behaviours: tuple[Any, ...] = ()  # The unit's changes to the catalogue, each a reports.catalogue.Behaviour.

    def __repr__(self) -> str:
        return f"Setup({self.key})"


@dataclass(frozen=True)
class Place:
    """An iteration, or one squad in it."""

    cycle: str
    iteration: int
    unit: tuple[str, ...] = ()  # Company, platoon and squad.

    def columns(self) -> dict[str, Any]:
        """As the store's tables hold it."""
        unit = dict(zip(("company", "platoon", "squad"), self.unit, strict=False))
        return {"cycle": self.cycle, "iteration": self.iteration, **unit}

    def __str__(self) -> str:
        squad = f", squad {unit_name(self.unit)}" if self.unit else ""
        return f"cycle {self.cycle}, " + (f"iteration {self.iteration}{squad}" if self.iteration else "unplaced sheets")
