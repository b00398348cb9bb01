"""Who is in which squad in an iteration, from every roster row of the cycle."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import polars as pl

from ....schemas.problems import Problem, listed, problem
from ....schemas.sheets import SQUAD_KEY, Members
from ....schemas.units import unit_name
from ...text.folding import fold_text, id_key, unit_key
from ..file_versions import find_predecessors, with_since
from ..sheets.values import read_status
from .people import Person, Unit

_CELLS = ["candidate_id", "last_name", "first_name", *SQUAD_KEY, "email", "status", "preferred_name"]


class _Row(NamedTuple):
    iteration: int
    since: int  # The batch in which its file last changed it.
    batch: int
    path: str
    tab: str
    row: int
    candidate_id: str
    last_name: str
    first_name: str
    company: str
    platoon: str
    squad: str
    email: str
    status: str
    preferred_name: str
    absent: int  # How many levels of unit, from the top, its file has no column for.


@dataclass(frozen=True)
class Roster:
    """People by the key of their id."""

    people: dict[str, Person]
    problems: list[Problem]

    def members(self) -> pl.DataFrame:
        people = sorted(self.people.values(), key=lambda person: (person.unit, person.candidate_id))
        rows = (vars(person) | dict(zip(SQUAD_KEY, person.unit, strict=True)) for person in people)
        return Members.of(row | {"preferred_name": row["preferred_name"] or None} for row in rows)

    def preferred_names(self) -> pl.DataFrame:
        names = [(p.unit[0], f"{p.preferred_name} {p.last_name}") for p in self.people.values() if p.preferred_name]
        return pl.DataFrame(names, {"company": pl.String, "name": pl.String}, orient="row")


@lru_cache(maxsize=4096)
def squad_key(unit: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(unit_key, unit))


def read_roster(roster_rows: pl.DataFrame, files: pl.DataFrame, iteration: int) -> Roster:
    """The roster as the rows of these files have it."""
    frame = (
        roster_rows.join(files, on="file_id")
        .with_columns(absent=pl.sum_horizontal(pl.col("company", "platoon").eq_missing("")))
        .with_columns(pl.col(_CELLS).fill_null("").str.normalize("NFC").str.replace_all(r"\s+", " ").str.strip_chars())
        .filter(pl.any_horizontal(pl.col(_CELLS) != ""))
        .with_columns(key=pl.struct("candidate_id", "iteration").hash(), said=pl.struct(_CELLS).hash())
    )
    frame = with_since(frame, find_predecessors(frame)).select(_Row._fields)
    rows = [_Row(*row) for row in frame.sort("iteration", "since", "batch", *_CELLS, "path", "tab", "row").iter_rows()]
    newest = dict(frame.group_by("path").agg(pl.col("batch").max()).iter_rows())
    spellings = [_unit_spellings(frame, level) for level in SQUAD_KEY]
    histories: dict[str, list[_Row]] = defaultdict(list)
    for row in rows:
        histories[id_key(row.candidate_id)].append(row)

    faults = [(row, _missing(row, "candidate_id")) for row in histories.pop("", [])]
    people = {}
    for key, history in histories.items():
        person, found = _follow(history, iteration, spellings)
        faults += found
        if person:
            people[key] = person
    # A fault is mended by a later version of its file.
    problems = [fault for row, fault in faults if row.iteration <= iteration and row.batch == newest[row.path]]
    return Roster(people, problems + _left_out(people, histories, iteration) + _alone(people, histories, iteration))


def _unit_spellings(rows: pl.DataFrame, level: str) -> dict[str, str]:
    """Each spelling of a unit with the one to show: the commonest in the first roster that has the unit."""
    counts = rows.group_by("batch", level).len().with_columns(size=pl.col(level).str.len_chars())
    typed = counts.sort("batch", "len", "size", level, descending=[False, True, False, False])[level].to_list()
    shown = {unit_key(spelling): spelling for spelling in reversed(typed)}
    return {spelling: shown[unit_key(spelling)] for spelling in typed}


def _follow(
    history: list[_Row], iteration: int, spellings: list[dict[str, str]]
) -> tuple[Person | None, list[tuple[_Row, Problem]]]:
    """One person in the iteration, after all their rows in order, and the faults that no later run has mended."""
    first = min(history, key=lambda row: (row.batch, -len(row.candidate_id), row.candidate_id))
    person = holding = None
    accepted: list[_Row] = []
    dropped_by: set[str] = set()
    faults: list[tuple[_Row, Problem]] = []
    for (start, since), group in groupby(history, key=lambda row: row[:2]):
        faults = [(row, fault) for row, fault in faults if row.since >= since]
        versions: list[tuple[_Row, Person]] = []
        for row in group:
            version, fault = _apply(row, person, first.candidate_id, spellings)
            faults += [(row, fault)] if fault else []
            versions += [(row, version)] if version else []
        if len(versions) > 1 and _disagree(versions):
            faults += [(row, _conflict(row, [other for other, _ in versions])) for row, _ in versions]
        elif versions:
            # A row that gives a status says more than one that leaves it blank.
            person = max(versions, key=lambda version: bool(version[0].status))[1]
            dropped_by = _dropped_by(dropped_by, [row for row, _ in versions])
            person = replace(person, active=False) if dropped_by else person
            accepted += [row for row, _ in versions]
            holding = person if start <= iteration else holding
    if holding is None:
        return None, faults
    # Names and addresses are about the person, not the iteration, so the newest hold everywhere.
    named = sorted(accepted, key=lambda row: (row.since, row.iteration <= iteration, row.iteration))
    names = [(row.last_name, row.first_name) for row in named if row.last_name]
    return replace(
        holding,
        last_name=names[-1][0],
        first_name=next((first_name for _, first_name in reversed(names) if first_name), ""),
        email=next((row.email for row in reversed(named) if row.email), ""),
        preferred_name=next((row.preferred_name for row in reversed(named) if row.preferred_name), ""),
        former_emails=frozenset(row.email for row in named if row.email),
        former_names=frozenset(names) - {names[-1]},
    ), faults


def _dropped_by(paths: set[str], rows: list[_Row]) -> set[str]:
    """The files that hold a person to have left. A blank status takes back only what its own file said."""
    if any(row.status and read_status(row.status) for row in rows):
        return set()
    cleared = {row.path for row in rows if not row.status}
    return (paths - cleared) | {row.path for row in rows if read_status(row.status) is False}


def _apply(
    row: _Row, before: Person | None, candidate_id: str, spellings: list[dict[str, str]]
) -> tuple[Person | None, Problem | None]:
    active = read_status(row.status)
    unit: Unit = (spellings[0][row.company], spellings[1][row.platoon], spellings[2][row.squad])
    last_name, absent = row.last_name, row.absent
    if before and active is False:
        # A leaver's row often has only the id and the status.
        last_name = last_name or before.last_name
        unit, absent = (unit, absent) if all(unit[absent:]) else (before.unit, before.unit.count(""))
    for column, cell in zip(["last_name", *SQUAD_KEY[absent:]], [last_name, *unit[absent:]], strict=True):
        if not cell:
            return None, _missing(row, column)
    if active is not None:
        return Person(candidate_id, last_name, row.first_name, unit, active), None
    fault = problem(
        "unknown_status",
        "This roster row has a status that is not known, so the status is set aside and the rest of the row counts.",
        'Write "active" or "dropped", or leave it blank for active.',
        **_place(row),
        column="status",
        detail=f'{row.candidate_id}: "{row.status}"',
    )
    return Person(candidate_id, last_name, row.first_name, unit, before.active if before else True), fault


def _disagree(versions: list[tuple[_Row, Person]]) -> bool:
    claims = [
        {fold_text(row.last_name) for row, _ in versions if row.last_name},
        {fold_text(row.first_name) for row, _ in versions if row.first_name},
        {person.unit for _, person in versions},
        {person.active for row, person in versions if row.status},
    ]
    return any(len(claim) > 1 for claim in claims)


def _left_out(people: dict[str, Person], histories: dict[str, list[_Row]], iteration: int) -> list[Problem]:
    """A notice for each later roster that lacks people of its earlier version, or a few of a squad that it lists."""
    sizes = Counter(person.unit for person in people.values())
    listed_in: dict[tuple[int, str], Counter[Unit]] = defaultdict(Counter)
    for key, person in people.items():
        for file in {(row.batch, row.path) for row in histories[key] if row.iteration <= iteration}:
            listed_in[file][person.unit] += 1
    missing = defaultdict(list)
    for key, person in people.items():
        last = max(histories[key], key=lambda row: row.batch)
        later = [
            (batch, path)
            for (batch, path), units in listed_in.items()
            if batch > last.batch and (path == last.path or 2 * units[person.unit] > sizes[person.unit])
        ]
        if later and person.active:
            missing[max(later)[1], max(later)[1] == last.path].append(person.label)
    return [
        problem(
            "shorter_roster",
            f"This roster leaves out {listed(sorted(labels))}. A shorter file removes nobody, so they still count.",
            'If they have left, list them with the status "dropped". If they never belonged, or their id was mistyped, '
            + ("run `peerbrief withdraw FILE --earlier`." if same_path else "withdraw the old file."),
            severity="notice",
            file=path,
        )
        for (path, same_path), labels in missing.items()
    ]


def _alone(people: dict[str, Person], histories: dict[str, list[_Row]], iteration: int) -> list[Problem]:
    """A notice for each squad of one, which is nearly always a slip in a unit's cell."""
    sizes = Counter(person.unit for person in people.values())
    return [
        problem(
            "squad_of_one",
            f"{person.label} is the only one in squad {unit_name(person.unit)}, so can neither rate nor be rated.",
            "If the unit is mistyped, correct it and run again.",
            severity="notice",
            **_place([row for row in histories[key] if row.iteration <= iteration][-1]),
        )
        for key, person in people.items()
        if person.active and sizes[person.unit] == 1
    ]


def _place(row: _Row) -> dict[str, Any]:
    return {"file": row.path, "tab": row.tab, "row": row.row}


def _missing(row: _Row, column: str) -> Problem:
    return problem(
        "incomplete_roster_row",
        f"This roster row has no {column}, so it is set aside.",
        "Fill in the cell and run again.",
        **_place(row),
        column=column,
        detail=f"{row.candidate_id} {row.first_name} {row.last_name}".strip() or None,
    )


def _conflict(row: _Row, rows: list[_Row]) -> Problem:
    return problem(
        "conflicting_roster_rows",
        f"The id {row.candidate_id} is repeated with another name, squad or status, so its rows are set aside.",
        "Keep one row for each id. For a move, give the new row the iteration from which it holds.",
        **_place(row),
        column="candidate_id",
        detail="; ".join(
            " ".join(filter(None, [f"{other.path} row {other.row}:", *other[7:-1]])) for other in rows[:10]
        ),
    )
