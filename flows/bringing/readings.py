"""Reads files as a run would, but in this process, and only once however often the page is drawn."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from ...schemas.context import Setup
from ...schemas.errors import InputError
from ...schemas.failures import StageError, guarded
from ...schemas.record import SHEET_TABLES
from ...schemas.settings import Settings
from ...schemas.table import Tables
from ...schemas.workspace import Workspace, digest
from ...tasks import stages
from ...tasks.ingest.tables.known import Known
from ..inputs.new_files import Incoming
from ..inputs.reading import read_with_rosters

Reading = Tables | InputError
Result = TypeVar("Result")

# For each tray, what was worked out when it was last looked over.
_KEPT: dict[Path, dict[str, Any]] = {}


class Reader:
    """For one look at a tray. What that look does not use is forgotten by the next."""

    def __init__(self, workspace: Workspace, setup: Setup, tray: Path) -> None:
        self.workspace, self.setup = workspace, setup
        self._before, self._now = _KEPT.get(tray, {}), {}
        _KEPT[tray] = self._now

    def once(self, work: Callable[[], Result], *depends_on: object) -> Result:
        key = digest(*depends_on)
        if key not in self._now:
            self._now[key] = self._before[key] if key in self._before else work()
        return self._now[key]

    def read(self, files: list[Incoming], settings: Settings) -> list[Reading]:
        return read_with_rosters(self.workspace, settings, files, partial(self._read, settings))

    def _read(self, settings: Settings, files: list[Incoming], known: Known) -> list[Reading]:
        setup = replace(self.setup, settings=settings)
        conditions = digest(settings.model_dump_json(), [roster.rows() for roster in known.rosters], known.rubrics)
        return [
            self.once(partial(_read_one, setup, file, known), conditions, file.source.name, file.sha256)
            for file in files
        ]


def forget(tray: Path) -> None:
    _KEPT.pop(tray, None)


def _read_one(setup: Setup, file: Incoming, known: Known) -> Reading:
    try:
        return guarded(stages.ingest, setup, [(file.source.name, file.data)], known)[0]
    except StageError as error:
        return InputError(f"{file.source.name} could not be read ({error}). Save it afresh as xlsx or CSV.")


def has_rows(reading: Reading, *names: str) -> bool:
    return not isinstance(reading, InputError) and any(reading[name].height for name in names)


def has_sheets(reading: Reading) -> bool:
    return has_rows(reading, *SHEET_TABLES)


def subjects(reading: Reading, iteration: int | None) -> set[tuple[object, ...]]:
    """What the file speaks of, and not what it says. Two versions of a file share most of it."""
    if isinstance(reading, InputError):
        return set()
    keys: dict[str, tuple[str, ...]] = dict.fromkeys(SHEET_TABLES, ("iteration", "cycle", "rater", "ratee"))
    keys["roster_rows"] = ("iteration", "cycle", "candidate_id")
    found: set[tuple[object, ...]] = {
        (name, stated or iteration, *((part or "").casefold() for part in rest))
        for name, columns in keys.items()
        for stated, *rest in zip(*(reading[name][column].to_list() for column in columns), strict=True)
    }
    found |= {("turn_rows", text) for text in reading["turn_rows"]["text"]}
    return found | {("score_rows", name) for name in reading["score_rows"]["transcript_id"]}


def corrects(later: Reading, earlier: Reading, iteration: int | None) -> bool:
    """For two files of one name. Raters often all send back "evaluation.xlsx", and those are no corrections."""
    new, old = subjects(later, iteration), subjects(earlier, iteration)
    return 2 * len(new & old) > len(old)
