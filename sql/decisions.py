"""Records what staff decide. Each decision is a new row, and the next run acts on it."""

from ..schemas.context import Place
from ..schemas.workspace import utc_now
from .store import Store


def is_closed(store: Store, squad: Place) -> bool:
    closures = store.table_rows("closures", **squad.columns())
    return bool(closures) and max(closures, key=lambda closure: closure["closure_id"])["closed"]


def set_closed(store: Store, squad: Place, closed: bool, who: str | None = None) -> bool:
    """Returns False if the squad was so already."""
    if is_closed(store, squad) == closed:
        return False
    [counters] = store.rows("counters")
    numbers = {"closure_id": counters["closure_id"] + 1, "batch": counters["batch"]}
    store.add_row("closures", **numbers, **squad.columns(), closed=closed, made_by=who, made_at=utc_now())
    return True


def add_withdrawal(store: Store, reason: str, who: str | None = None, **what: str | int) -> None:
    [counters] = store.rows("counters")
    store.add_row("withdrawals", **what, batch=counters["batch"], reason=reason, made_by=who, made_at=utc_now())
