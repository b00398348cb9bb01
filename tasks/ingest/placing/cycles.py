"""Which cycle each arriving file belongs to."""

from collections import defaultdict

import polars as pl

from ....schemas.problems import listed
from ....schemas.record import ROSTER_TABLES, ROW_TABLES, SHEET_TABLES
from ...text.folding import fold_text, id_key
from ..roster.people import People, Person
from ..tables.known import listed_people
from .arrivals import UNPLACED, FileToPlace, History

FIRST_CYCLE = "1"
# So few new ids, or new surnames, are late joiners and corrections, however small the file.
_FEW = 2
_NO_CYCLE = pl.col("cycle").is_null()

Listed = dict[str, Person]


def place_cycles(files: list[FileToPlace], history: History) -> None:
    """Fills every row's cycle. A roster in doubt is refused, and sheets in doubt are left without an iteration."""
    names = _cycle_names(files, history)
    # People of rosters that were refused, whose sheets must not overwrite those of the cycle before.
    refused: list[Person] = []
    for file in files:
        _take_named(file, names, history, refused)
    named = {cycle for file in files for cycle in file.stated("cycle", ROW_TABLES)}
    cycles = [*history.cycles, *sorted(named - history.cycles.keys())] or [FIRST_CYCLE]
    if not any(file.lacks_cycle(ROW_TABLES) for file in files):
        return
    rosters = rosters_with_arriving(files, history)
    for file in files:
        if file.lacks_cycle(ROSTER_TABLES):
            _place_roster(file, cycles, rosters, history, refused)
    rosters = rosters_with_arriving(files, history) if len(cycles) > 1 or refused else rosters
    matchers = {cycle: People(rosters[cycle].values()) for cycle in cycles}
    for file in files:
        if file.lacks_cycle(SHEET_TABLES):
            _place_sheets(file, matchers, history, People(refused))


def _cycle_names(files: list[FileToPlace], history: History) -> dict[str, str]:
    """Each spelling of a cycle with the one that is kept."""
    arriving = {name for file in files for name in [*file.stated("cycle", ROW_TABLES), file.arrival.cycle]}
    spellings = [*history.cycles, *sorted(filter(None, arriving))]
    kept = {name.strip().casefold(): name.strip() for name in reversed(spellings)}
    return {name: kept[name.strip().casefold()] for name in spellings}


def _take_named(file: FileToPlace, names: dict[str, str], history: History, refused: list[Person]) -> None:
    for name in file.stated("cycle", ROW_TABLES):
        if names[name] != name:
            file.set("cycle", names[name], ROW_TABLES, pl.col("cycle") == name)
    stated, asked = file.stated("cycle", ROW_TABLES), names.get(file.arrival.cycle or "")
    if asked and stated and asked not in stated:
        clash = f"The file says cycle {listed(stated)}, but its folder or --cycle says {asked}."
        remedy = "Make the two agree and run again."
        own = {cycle for cycle, _ in history.last_places(file.path)[1]}
        own |= set(history.rosters_from(file.path)["cycle"])
        if set(stated) & (history.cycles.keys() - own):
            if file.tables["roster_rows"].height:
                refused += _listed(file.tables["roster_rows"]).values()
                file.refuse_roster("cycle_clash", f"{clash} Its roster is set aside.", remedy)
            else:
                file.notice("cycle_clash", f"{clash} Its sheets wait, as they may replace others.", remedy)
            file.set("iteration", UNPLACED, SHEET_TABLES, pl.lit(True))
        else:
            file.notice("cycle_clash", f"{clash} The file's own word counts.", remedy)
    if cycle := (stated[0] if len(stated) == 1 else asked):
        file.set("cycle", cycle, ROW_TABLES, _NO_CYCLE)


def rosters_with_arriving(files: list[FileToPlace], history: History) -> dict[str, Listed]:
    """Each cycle's people, with those of the arriving rosters that have their cycle."""
    rosters: dict[str, Listed] = defaultdict(dict)
    for file in files:
        for (cycle,), rows in file.tables["roster_rows"].drop_nulls("cycle").group_by("cycle"):
            rosters[cycle] |= _listed(rows)
    for cycle in history.cycles:
        rosters[cycle] |= history.roster(cycle).people
    return rosters


def _listed(rows: pl.DataFrame) -> Listed:
    return {id_key(person.candidate_id): person for person in listed_people(rows)}


def _place_roster(
    file: FileToPlace, cycles: list[str], rosters: dict[str, Listed], history: History, refused: list[Person]
) -> None:
    people = _listed(file.tables["roster_rows"].filter(_NO_CYCLE))
    shared = {cycle: _shared(people, rosters[cycle]) for cycle in cycles}
    fitting = [cycle for cycle, count in shared.items() if count is not None]
    earlier = [cycle for cycle in history.rosters_from(file.path)["cycle"].unique() if cycle in fitting]
    most = max((shared[cycle] or 0 for cycle in fitting), default=0)
    best = earlier if len(earlier) == 1 else [cycle for cycle in fitting if shared[cycle] == most]
    if len(best) == 1:
        file.set("cycle", best[0], ROW_TABLES, _NO_CYCLE)
        return
    refused += people.values()
    if best:
        cause = f"The roster names no cycle, and could belong to any of {listed(best)}. It is set aside."
        file.refuse_roster("ambiguous_cycle", cause, "Run it again with --cycle NAME, or add a cycle column.")
    else:
        file.refuse_roster(
            "new_roster",
            f"The roster names no cycle, and its people are mostly new to cycle {listed(cycles)}. It is set aside.",
            "For a new cycle, run it again with --cycle NAME, or move it and its sheets to inbox/cycle-NAME/. "
            f"To add these people to cycle {cycles[-1]}, run it with --cycle {cycles[-1]}. "
            "A cycle column does the same.",
        )


def _shared(people: Listed, roster: Listed) -> int | None:
    """How many of these people a cycle has, or None if they cannot be that cycle's."""
    both = [(person, roster[key]) for key, person in people.items() if key in roster]
    differing = [
        (new, old) for new, old in both if new.last_name and fold_text(new.last_name) != fold_text(old.last_name)
    ]
    renamed = [new for new, old in differing if fold_text(new.first_name) == fold_text(old.first_name)]
    same = len(both) - len(differing) + (len(renamed) if len(renamed) <= _FEW else 0)
    joiners_only = same == len(both) and len(people) - same <= _FEW
    # A roster that has grown still has most of the people it had.
    return same if not roster or joiners_only or 2 * same >= len(people) or 2 * same > len(roster) else None


def _place_sheets(file: FileToPlace, matchers: dict[str, People], history: History, refused: People) -> None:
    cycles = list(matchers)
    if len(cycles) > 1 or refused.by_id:
        typed = {name for person in ("rater", "ratee") for name in file.stated(person, SHEET_TABLES, _NO_CYCLE)}
        found = {cycle: _found(typed, people) for cycle, people in matchers.items()}
        most = max(found.values())
        # A cycle that knows far fewer of the people is not the one.
        cycles = [cycle for cycle in cycles if 2 * found[cycle] > most or not most]
        file_id, places = history.last_places(file.path)
        earlier = sorted({cycle for cycle, _ in places if cycle in cycles})
        # A cycle that began since, with the same ids, may be using the same file name.
        newer = [cycle for cycle in cycles if file_id and history.cycles.get(cycle, file_id + 1) > file_id]
        cycles = earlier if len(earlier) == 1 and not newer else cycles
        if refused.by_id and _found(typed, refused) >= max(most, 1):
            cycles = []
    if len(cycles) != 1:
        cause = "The sheets name no cycle, and their people do not tell which it is."
        file.notice("ambiguous_cycle", cause, "Run the file again with --cycle NAME, or add a cycle column.")
        file.set("iteration", UNPLACED, SHEET_TABLES, _NO_CYCLE)
    file.set("cycle", (cycles or list(matchers))[-1], SHEET_TABLES, _NO_CYCLE)


def _found(typed: set[str], people: People) -> int:
    return sum(bool(people.fits(name)) for name in typed)
