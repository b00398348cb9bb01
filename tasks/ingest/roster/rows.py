"""A roster table into the record's rows."""

import re

import polars as pl

from ....schemas.settings import Settings
from ....schemas.table import Tables
from ..tables.block import Block, Kind
from ..tables.frames import sound_rows
from ..tables.headers import UNITS
from ..tables.stamps import read_cycles, read_iterations, set_aside_mangled
from .columns import ID, WHOLE_NAME, lacks, refuse_merged_squads, study
from .garbled import ungarbled

_SUFFIX = re.compile(r"(.+?)(,? (?:jr\.?|sr\.?|ii|iii|iv))", re.IGNORECASE)
_PARTICLE = re.compile(r"al|bin|da|de[lnr]?|della|di|dos|du|el|la|le|st\.|van|von", re.IGNORECASE)


def _read(block: Block, settings: Settings) -> Tables:
    block.refuse_misspelt(("cycle", "iteration", "status"))
    refuse_merged_squads(block)
    last_names, first_names = _names(block)
    columns = {
        "candidate_id": block.values(next((name for name in ID if name in block.names), "email")),
        "last_name": last_names,
        "first_name": first_names,
        **{unit: block.values(unit) for unit in UNITS},
    }
    for name, values in columns.items():
        set_aside_mangled(block, name, values)
    rows = {
        "cycle": read_cycles(block),
        "iteration": read_iterations(block, titles=False),
        **columns,
        "email": block.values("email"),
        "preferred_name": [
            _without(name, last)
            for name, last in zip(ungarbled(block, block.values("preferred_name")), last_names, strict=True)
        ],
        "status": block.values("status"),
    }
    # A blank cell is null, and a level that the school lacks is empty text.
    frame = sound_rows(block, "roster_rows", rows).with_columns(
        pl.lit("").alias(u) for u in UNITS if u not in block.names
    )
    canvas_dummy = pl.col("last_name").eq_missing("Student") & pl.col("first_name").eq_missing("Test")
    return {"roster_rows": frame.filter(~(canvas_dummy & pl.col("squad").is_null()))}


def _without(name: str, last_name: str) -> str:
    """What is left of a name that may have the last name at either end."""
    if not (name and last_name):
        return name
    if name.startswith(f"{last_name}, "):
        return name.removeprefix(f"{last_name}, ")
    return name.removesuffix(f" {last_name}") if name.endswith(last_name) else name.removeprefix(f"{last_name} ")


def _names(block: Block) -> tuple[list[str], list[str]]:
    lasts, firsts = ungarbled(block, block.values("last_name")), ungarbled(block, block.values("first_name"))
    if {"last_name", "first_name"} <= block.names:
        return lasts, firsts
    whole = ungarbled(block, block.first_filled(WHOLE_NAME))
    rests = [_without(name, last) for name, last in zip(whole, lasts, strict=True)]
    if "last_name" in block.names and all(rest != name for rest, name in zip(rests, whole, strict=True) if name):
        return lasts, rests
    if guessed := [at for at, name in enumerate(whole) if " " in name and "," not in name]:
        cause = f'Names without a comma were read as "First Last": {len(guessed)}, from this row on.'
        remedy = 'If any is split wrongly, write it as "Last, First", or give the roster two name columns.'
        block.notice(block.numbers[guessed[0]], "name_order", cause, remedy, column="last_name")
    if "first_name" in block.names:
        # Beside a first name, "Name" may be the last name or the whole.
        lasts = [
            split_name(name)[0] if first and first in name.replace(",", " ").split() else name
            for name, first in zip(whole, firsts, strict=True)
        ]
        return lasts, firsts
    pairs = [split_name(name) for name in whole]
    return [last for last, _ in pairs], [first for _, first in pairs]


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


ROSTER = Kind("a roster", lacks, _read, study=study)
