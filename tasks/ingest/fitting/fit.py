"""A roster and surveys in, the rubric that fits them out. It reads no disk and asks nobody."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import polars as pl
from pydantic import ValidationError

from ....schemas.errors import InputError
from ....schemas.problems import listed
from ....schemas.record import SHEET_TABLES
from ....schemas.rubric import MIN_RATERS, Rubric
from ....schemas.settings import Input, Settings
from ....schemas.sheets import SQUAD_KEY
from ...text.folding import id_key
from ..files import find_tables, read_file
from ..roster.columns import unit_word
from ..roster.membership import squad_key
from ..roster.rows import ROSTER
from ..sheets.rows import SHEETS
from ..tables.block import Block
from ..tables.column_words import header_key
from ..tables.known import Known
from .account import account_of
from .doubts import Doubt, Doubts
from .questions import fit_questions

_CLASS_WORDS = {"candidate": "student", "subject": "the student", "counselor": "Instructor"}


@dataclass(frozen=True)
class Fit:
    rubric: Rubric
    account: list[str]  # What each file's columns were taken for, and what staff should know.
    doubts: list[Doubt]  # Those with no answer yet. The rubric must not be used while one has nothing assumed.
    raised: list[Doubt]  # Those with an answer too.
    warnings: list[str]  # The last lines of the account.


def fit_settings(
    files: Mapping[str, bytes], answers: Mapping[str, str] | None = None, mapped: Input | None = None
) -> Fit:
    """`files` are by name. To settle doubts, call it again with an answer to each one's question."""
    plain = Settings(input=mapped or Input())
    rosters, known = _rosters(files, plain)
    blocks = {name: find_tables(name, data, plain, known) for name, data in files.items()}
    for name in [name for name in files if not blocks[name]]:
        read_file(name, files[name], plain, known)  # It is a transcript, or this says what is wrong with it.
    sheets = [block for found in blocks.values() for block in found if block.kind is SHEETS]
    if not rosters or not sheets:
        lacking = "sheets, such as a survey's export" if rosters else "a roster, with each person's name, id and team"
        raise InputError(f"None of these files is {lacking}. Give the roster and the survey together.")
    doubts = Doubts(answers or {})
    settings = fit_questions(sheets, doubts) | _school(rosters)
    if not settings["questions"]:
        raise sheets[0].error("no column has ranks, marks, scores or free text about a person. Bring filled sheets.")
    rubric = _rubric(settings)
    if any(doubt.assumed is None for doubt in doubts.open):
        return Fit(rubric, [], doubts.open, doubts.raised, [])
    # Reading them as a run would proves that the settings fit.
    fitted = Settings(rubric=rubric, input=plain.input)
    tables = [read_file(name, data, fitted, known) for name, data in files.items()]
    pairs = pl.concat(t[name].select("rater", "ratee") for t in tables for name in SHEET_TABLES).unique().drop_nulls()
    rubric = _rubric(settings | {"self_ratings": _rate_themselves(pairs, known)})
    account = [
        line
        for name, data in files.items()
        for block in find_tables(name, data, fitted, known)
        for line in account_of(block, rubric)
    ]
    warnings = _small_squads(pl.concat(t["roster_rows"] for t in tables), rubric) + _strangers(pairs, known, rubric)
    return Fit(rubric, account + warnings, doubts.open, doubts.raised, warnings)


def _rosters(files: Mapping[str, bytes], plain: Settings) -> tuple[list[Block], Known]:
    """Other files may make no sense until the roster's names are known, so their faults wait."""
    blocks = []
    for name, data in files.items():
        try:
            blocks += [block for block in find_tables(name, data, plain, Known()) if block.kind is ROSTER]
        except InputError:
            continue
    return blocks, Known().with_rosters([ROSTER.read(block, plain)["roster_rows"] for block in blocks])


def _rubric(settings: dict[str, Any]) -> Rubric:
    try:
        return Rubric(**settings)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(
            f"The files give no usable rubric: {' '.join(map(str, fault['loc']))} {fault['msg']}. Leave out the "
            "columns that are no questions, or write the rubric by hand after `peerbrief init`."
        ) from None


def _school(rosters: list[Block]) -> dict[str, Any]:
    """The levels of unit, and the words for them and for the people."""
    block = max(rosters, key=lambda block: len(block.names.intersection(SQUAD_KEY)))
    units = {column.name or "": column for column in block.columns if column.name in SQUAD_KEY}
    words = {level: word.capitalize() for level, column in units.items() if (word := unit_word(column))}
    if "platoon" in units and header_key(units["platoon"].header).split()[0] in ("company", "co", "coy"):
        words["platoon"] = "Company"
    is_class = words.get("squad") in ("Team", "Group") and words.get("platoon") not in ("Flight", "Troop", "Company")
    return {"levels": len(units)} | words | (_CLASS_WORDS if is_class and words.keys() == units.keys() else {})


def _rate_themselves(pairs: pl.DataFrame, known: Known) -> bool:
    """A few who did have picked the wrong name."""
    people = [(known.people.match(rater), known.people.match(ratee)) for rater, ratee in pairs.iter_rows()]
    own = {rater for rater, ratee in people if len(rater) == 1 and rater == ratee}
    return len(own) > 1 and 3 * len(own) >= len({rater for rater, _ in people})


def _small_squads(rows: pl.DataFrame, rubric: Rubric) -> list[str]:
    members = rows.select("candidate_id", *SQUAD_KEY).drop_nulls().rows()
    units = {squad_key(tuple(unit)): " / ".join(filter(None, unit)) for _, *unit in members}
    sizes = Counter({id_key(who): squad_key(tuple(unit)) for who, *unit in members}.values())
    small = sorted(units[unit] for unit, size in sizes.items() if size <= MIN_RATERS)
    names = listed(small, 8)
    return [
        f"{rubric.squad}s of three or fewer get no forms, as fewer than three raters cannot stay anonymous: {names}."
    ] * bool(small)


def _strangers(pairs: pl.DataFrame, known: Known, rubric: Rubric) -> list[str]:
    count = sum(not known.whom(typed) for typed in {*pairs["rater"], *pairs["ratee"]})
    return [
        f"Names or ids in the sheets that fit no {rubric.candidate} on the roster: {count}. A run lists them."
    ] * bool(count)
