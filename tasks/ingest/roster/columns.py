"""Which columns of a roster hold the id and the units."""

import re
from collections import Counter, defaultdict
from dataclasses import replace

from ..tables.block import Block, mapping_hint, plain_names
from ..tables.column_words import IGNORE, header_key
from ..tables.headers import UNITS, Column

ID, WHOLE_NAME = ("candidate_id", "id"), ("name", "candidate")
# Other schools' words for each level, the surest first.
_UNIT_WORDS = {
    "squad": ("team", "group", "syndicate", "crew", "pod"),
    "platoon": ("section", "class", "tutorial", "lab", "seminar", "cohort", "flight", "troop", "period"),
    "company": ("course", "module", "squadron", "battery"),
}
_UNIT = re.compile(
    r"(?:(?:project|lab|study|work|student|assigned) (?=team|group))?(\w+?)s?(?: (?:name|number|no|id|code))?"
)
_OTHER_IDS = re.compile(r"(sis )?(user|login) id|sis id|net ?id|matric\w*( number| no)?|org defined id|canvas user id")
_PERSONAL = re.compile(r"gender|sex|pronouns?|major|age|role|rank|grade|mos|year|nationality|(shirt )?size")
_FEWEST = 3


def unit_word(column: Column) -> str | None:
    """The school's word in a header such as "group_name"."""
    found = _UNIT.fullmatch(header_key(column.header))
    words = [word for words in _UNIT_WORDS.values() for word in words]
    return next((word for word in words if found and word in (found[1], f"{found[1]}s")), None)


def lacks(columns: list[Column]) -> list[str] | None:
    names = plain_names(columns)
    if any(name == "assessment" or name.startswith("ratee") or "_trait_" in name for name in names):
        return None
    # A roster may have a military rank, but not beside a rater or in a grid.
    if any(column.about for column in columns) or ("rank" in names and names & {"rater", "rater_id"}):
        return None
    if names.intersection(ID):
        names.add("candidate_id")
    if names.intersection(WHOLE_NAME):
        names |= {"last_name", "first_name"}
    lacking = [name for name in ("candidate_id", "last_name", "first_name", *UNITS) if name not in names]
    # A survey asks for a name, an address and a team too.
    if names & {"submitted_at", "finished", "rater", "rater_id"} or any("]" in column.header for column in columns):
        return None if lacking else []
    unknown = [column for column in columns if column.name is None]
    spared = {"company", "platoon"}
    if "email" in names or any(_OTHER_IDS.fullmatch(header_key(column.header)) for column in unknown):
        spared.add("candidate_id")
    if any(unit_word(column) in _UNIT_WORDS["squad"] for column in unknown):
        spared.add("squad")
    needed = [name for name in lacking if name not in spared]
    return needed if not needed or len(lacking) <= 2 else None


def study(block: Block) -> None:
    _find_id(block)
    if not block.names.issuperset(UNITS):
        _find_units(block)


def _find_id(block: Block) -> None:
    unknown = block.unknown_columns()
    others = [column for column in unknown if _OTHER_IDS.fullmatch(header_key(column.header))]
    logins = [column for column in others if 2 * sum("@" in cell for cell in block.cells_of(column)) > len(block.rows)]
    if logins and "email" not in block.names:
        block.update(replace(logins[0], name="email"))
    if others and not block.names.intersection(ID):
        # Canvas's own number is the one that nobody knows.
        best = max(
            others, key=lambda c: (sum(map(bool, block.cells_of(c))), "canvas" not in c.header.lower(), c not in logins)
        )
        if best not in logins:
            block.update(replace(best, name="candidate_id"))


def _find_units(block: Block) -> None:
    worded = sorted(block.unknown_columns(), key=lambda column: header_key(column.header).endswith(" id"))
    for level, words in _UNIT_WORDS.items():
        found = [column for word in words for column in worded if unit_word(column) == word]
        if not found or level in block.names:
            continue
        if level == "squad":
            # Of a Team and a Group, the smaller is where people rate each other.
            block.update(replace(max(found, key=lambda c: len(set(block.cells_of(c)) - {""})), name=level))
        elif (parts := _parts(block, found[0])) and not _are_squads(parts):
            cause = f"{found[0]} was not taken for a unit, as people who rate each other differ in it."
            remedy = f"Nothing, if that is so. If it is a unit: {mapping_hint(found[0], level)}"
            block.notice(block.header_row, "unread_column", cause, remedy)
            block.update(replace(found[0], name=IGNORE))
        else:
            block.update(replace(found[0], name=level))
    if "platoon" not in block.names:
        for column in block.columns:
            if column.name == "company":
                block.update(replace(column, name="platoon"))


def refuse_merged_squads(block: Block) -> None:
    """A level that is not understood would make one squad of every Squad 1."""
    missing = [level for level in ("platoon", "company") if level not in block.names]
    if not missing:
        return
    rubric = block.reader.rubric
    if "levels" in rubric.model_fields_set and 3 - len(missing) < rubric.levels:
        raise block.missing_error(missing[:1])
    block.refuse_misspelt(missing)
    for column in block.unknown_columns():
        if not _PERSONAL.fullmatch(header_key(column.header)) and _are_squads(_parts(block, column)):
            raise block.error(
                f"{column} is not understood, but it looks like a larger unit, within which the same names of "
                f"{rubric.squad.lower()}s are used again. Map it in the settings: "
                f'{mapping_hint(column, missing[0])} (or to "ignore").'
            )


def _parts(block: Block, column: Column) -> list[int]:
    """The sizes of the parts into which the column cuts squads; none if it cuts no squad."""
    squads: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for *unit, cell in zip(*map(block.values, UNITS), block.cells_of(column), strict=True):
        if cell and unit[-1]:
            squads[tuple(unit)][cell] += 1
    return [size for parts in squads.values() if len(parts) > 1 for size in parts.values()]


def _are_squads(parts: list[int]) -> bool:
    return sum(size for size in parts if size >= _FEWEST) > 0.7 * sum(parts)
