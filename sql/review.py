"""Reads and records what staff do in review."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from ..schemas.context import Place, Setup
from ..schemas.drafts import RESULT_TABLES, Result, Row, read_result, split_results
from ..schemas.workspace import digest, utc_now
from .store import Store


def iteration_of(place: Place) -> dict[str, Any]:
    return {"cycle": place.cycle, "iteration": place.iteration}


def current_basis(store: Store, place: Place, setup: Setup) -> str:
    """Changes with all that can change an iteration's unedited drafts, and not with edits, closings or signatures."""
    here = (place.cycle, place.iteration)
    sheets = [row["sheets"] for row in store.rows("iteration_inputs") if (row["cycle"], row["iteration"]) == here]
    return digest(setup.key, sheets)


def load_drafts(store: Store, place: Place, candidates: list[str]) -> dict[str, Result]:
    """Results as the sheets alone give them. The result tables hold those only until staff edit or sign."""
    where = iteration_of(place) | {"candidate_id": candidates}
    drafts = split_results({name: store.table(name, **where) for name in RESULT_TABLES})
    drafts |= {
        row["candidate_id"]: row["draft"] and read_result(row["draft"]) for row in store.table_rows("reviewed", **where)
    }
    return {candidate: drafts[candidate] for candidate in sorted(drafts) if drafts[candidate]}


def add_staff_record(store: Store, table: str, who: str, /, **values: Any) -> None:
    store.add_row(table, **values, made_by=who, made_at=utc_now())


def add_concern_action(store: Store, concern: Row, text: str, who: str) -> None:
    about = {name: concern[name] for name in ("cycle", "iteration", "concern_id", "candidate_id")}
    add_staff_record(store, "concern_actions", who, **about, text=text)


def by_candidate(rows: Iterable[Row], order: str) -> dict[str, list[Row]]:
    grouped = defaultdict(list)
    for row in sorted(rows, key=lambda row: row[order]):
        grouped[row["candidate_id"]].append(row)
    return dict(grouped)
