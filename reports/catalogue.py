"""The catalogue of behaviours that themes are named from: the shipped one, with a unit's changes and additions."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from ..schemas.rubric import SIDES
from .own_files import OwnRow, csv_content, read_rows, read_text, refuse_faults

SHIPPED = Path(__file__).with_name("behaviours.csv")
COLUMNS = ("id", "side", "trait", "topic", "broader", "statement", "advice", "goals", "examples", "status")
LISTS = ("advice", "goals", "examples")
FEWEST_EXAMPLES = 3
# Raters' word that someone has got better. It is a theme too, but the form says what has improved.
IMPROVING = "improving"


@dataclass(frozen=True)
class Behaviour:
    id: str
    side: str = ""
    trait: str = ""  # The one that raters usually write it under.
    topic: str = ""  # Shared with its opposite, and with other behaviours of the same kind.
    broader: str = ""  # The behaviour that this is a special case of.
    statement: str = ""  # Follows "say that SNC".
    advice: tuple[str, ...] = ()  # Each follows "SNC should".
    goals: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    culled: bool = False

    @property
    def family(self) -> str:
        return self.broader or self.id


Catalogue = dict[str, Behaviour]


@cache
def shipped_catalogue() -> Catalogue:
    rows = read_rows(SHIPPED, SHIPPED.read_text(encoding="utf-8"), COLUMNS, needed=("id",))
    return {row.cells["id"]: Behaviour(**_values(row)) for row in rows}


@lru_cache(maxsize=4)
def catalogue_with(own: tuple[Behaviour, ...] = ()) -> Catalogue:
    return shipped_catalogue() | {behaviour.id: behaviour for behaviour in own}


def read_own_behaviours(path: Path) -> tuple[Behaviour, ...]:
    """Those that differ from the shipped ones. An empty cell keeps what is shipped, and the file may be absent."""
    if not path.exists():
        return ()
    shipped, own, faults = shipped_catalogue(), {}, []
    rows = [row for row in read_rows(path, read_text(path), COLUMNS, needed=("id",)) if any(row.cells.values())]
    for row in rows:
        values = _values(row)
        name = values.setdefault("id", values.get("statement", "").lower())
        if name in own:
            faults.append(f"row {row.number}, id: an earlier row has it too; give each behaviour one row")
        own[name] = replace(shipped.get(name, Behaviour(name, topic=name)), **values), row
    catalogue = shipped | {name: behaviour for name, (behaviour, _) in own.items()}
    faults += [f"row {row.number}, {why}" for each, row in own.values() if (why := _fault(each, row, catalogue))]
    refuse_faults(path, faults)
    return tuple(behaviour for name, (behaviour, _) in sorted(own.items()) if behaviour != shipped.get(name))


def catalogue_content(behaviours: Iterable[Behaviour]) -> bytes:
    def cells(each: Behaviour) -> list[str]:
        values = vars(each) | {name: " | ".join(getattr(each, name)) for name in LISTS}
        return [*(values[name] for name in COLUMNS[:-1]), "culled" if each.culled else ""]

    return csv_content(COLUMNS, map(cells, behaviours))


def as_clause(text: str) -> str:
    """What was typed as a sentence, "SNC loses gear.", as it goes on after the subject: "loses gear"."""
    text = re.sub(r"^(SNC|he|she|the candidate|should)( should)? +", "", text.strip().rstrip(". "), flags=re.IGNORECASE)
    return text if text[:2].isupper() else text[:1].lower() + text[1:]


def _values(row: OwnRow) -> dict[str, Any]:
    values: dict[str, Any] = {name: row.cells[name].lower() for name in ("id", "side", "trait", "topic", "broader")}
    values |= {name: tuple(filter(None, map(str.strip, row.cells[name].split("|")))) for name in LISTS}
    values |= {"statement": as_clause(row.cells["statement"]), "advice": tuple(map(as_clause, values["advice"]))}
    values["culled"] = row.cells["status"].lower() == "culled"
    return {name: value for name, value in values.items() if value}


def _fault(behaviour: Behaviour, row: OwnRow, catalogue: Catalogue) -> str | None:
    shipped, broader = shipped_catalogue().get(behaviour.id), catalogue.get(behaviour.broader)
    faults = {
        "more cells than columns; put a text with commas in double quotes": row.overflows,
        "status: leave it empty or write culled": row.cells["status"] and not behaviour.culled,
        "statement: the id is not a shipped one, so say what the person does": not behaviour.statement,
        "side: write positive or negative": behaviour.side not in SIDES,
        "side: a shipped behaviour keeps its side; add a row with a new id": shipped and shipped.side != behaviour.side,
        f"examples: give at least {FEWEST_EXAMPLES} remarks that describe it, with | between them": not shipped
        and len(behaviour.examples) < FEWEST_EXAMPLES,
        "broader: give the id of a behaviour of the same side that has no broader one itself": behaviour.broader
        and not (broader and broader.side == behaviour.side and not broader.broader),
    }
    return next((why for why, holds in faults.items() if holds), None)
