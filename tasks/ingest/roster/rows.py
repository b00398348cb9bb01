"""A roster table into the record's rows."""

import re

from ....schemas.settings import Settings
from ....schemas.table import Tables
from ..tables.block import Block, Kind, plain_names
from ..tables.frames import record_frame
from ..tables.headers import UNITS, Column
from ..tables.stamps import read_cycles, read_iterations, set_aside_mangled

_ID, _WHOLE_NAME = ("candidate_id", "id"), ("name", "candidate")
_SUFFIX = re.compile(r"(.+?)(,? (?:jr\.?|sr\.?|ii|iii|iv))", re.IGNORECASE)
_PARTICLE = re.compile(r"al|bin|da|de[lnr]?|della|di|dos|du|el|la|le|st\.|van|von", re.IGNORECASE)

# What accents turn into when a file is opened or saved in the wrong encoding.
_GARBLED = re.compile(r"[¡-¬®-³µ¶¸-¿†‡ˆ˜‰‚„…•€™ƒ\ufffd]|[ÃÂÄÅ][^\x00-\x7f\w]|[a-z][ÃÂ]|\w\?|\?\w")


def _lacks(columns: list[Column]) -> list[str] | None:
    names = plain_names(columns)
    if any(name == "assessment" or name.startswith("ratee") or "_trait_" in name for name in names):
        return None
    # A roster may have a military rank, but not beside a rater or in a grid.
    if any(column.about for column in columns) or ("rank" in names and names & {"rater", "rater_id"}):
        return None
    if names.intersection(_ID):
        names.add("candidate_id")
    if names.intersection(_WHOLE_NAME):
        names |= {"last_name", "first_name"}
    lacking = [name for name in ("candidate_id", "last_name", "first_name", *UNITS) if name not in names]
    return lacking if len(lacking) <= 2 else None


def _read(block: Block, settings: Settings) -> Tables:
    block.refuse_misspelt(("cycle", "iteration", "status"))
    last_names, first_names = _names(block)
    _notice_garbled(block, last_names, first_names)
    columns = {
        "candidate_id": block.values("candidate_id" if "candidate_id" in block.names else "id"),
        "last_name": last_names,
        "first_name": first_names,
        **{unit: block.values(unit) for unit in UNITS},
    }
    for name, values in columns.items():
        set_aside_mangled(block, name, values)
    rows = {
        "tab": [block.grid.tab] * len(block.rows),
        "row": block.numbers,
        "cycle": read_cycles(block),
        "iteration": read_iterations(block, titles=False),
        **columns,
        "email": block.values("email"),
        "status": block.values("status"),
    }
    frame = record_frame("roster_rows", rows)
    return {
        "roster_rows": frame.filter([at not in block.faulty for at in range(len(frame))]) if block.faulty else frame
    }


def _names(block: Block) -> tuple[list[str], list[str]]:
    if {"last_name", "first_name"} <= block.names:
        return block.values("last_name"), block.values("first_name")
    whole = block.first_filled(_WHOLE_NAME)
    if guessed := [at for at, name in enumerate(whole) if " " in name and "," not in name]:
        cause = f'Names without a comma were read as "First Last": {len(guessed)}, from this row on.'
        remedy = 'If any is split wrongly, write it as "Last, First", or give the roster two name columns.'
        block.notice(block.numbers[guessed[0]], "name_order", cause, remedy, column="last_name")
    if "first_name" in block.names:
        # Beside a first name, "Name" may be the last name or the whole.
        firsts = block.values("first_name")
        lasts = [
            split_name(name)[0] if first and first in name.replace(",", " ").split() else name
            for name, first in zip(whole, firsts, strict=True)
        ]
        return lasts, firsts
    pairs = [split_name(name) for name in whole]
    return [last for last, _ in pairs], [first for _, first in pairs]


def _notice_garbled(block: Block, last_names: list[str], first_names: list[str]) -> None:
    names = zip(block.numbers, last_names, first_names, strict=True)
    if rows := [row for row, last, first in names if _GARBLED.search(f"{last} {first}")]:
        cause = f"Names look garbled, as by a wrong encoding, and would be printed so: {len(rows)}, from this row on."
        remedy = 'Type them again if they are wrong, and save the file as xlsx or as "CSV UTF-8".'
        block.notice(rows[0], "garbled_name", cause, remedy)


def split_name(name: str) -> tuple[str, str]:
    """The last and the first name. "Jr." and particles such as "Van" go with the last."""
    suffix = ""
    if suffixed := _SUFFIX.fullmatch(name):
        name, suffix = suffixed.groups()
    if "," in name:
        last, _, first = name.rpartition(",")
        return last.strip() + suffix, first.strip()
    words = name.split()
    start = next((at for at, word in enumerate(words) if at and _PARTICLE.fullmatch(word)), max(len(words) - 1, 0))
    return " ".join(words[start:]) + suffix, " ".join(words[:start])


ROSTER = Kind("a roster", _lacks, _read)
