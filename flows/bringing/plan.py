"""Looks over a tray: what a run would take each file for, where it would go, and what only a person can say."""

from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from ...schemas.errors import InputError
from ...schemas.record import ROW_TABLES
from ...schemas.settings import Input, Settings
from ...schemas.table import Tables
from ...schemas.wording import counted
from ...schemas.workspace import Workspace, digest
from ...sql.store import open_store
from ...tasks.configuration import load_setup
from ...tasks.ingest.placing.arrivals import History
from ...tasks.ingest.samples import Sample
from ...tasks.ingest.tables.known import Known
from ..inputs.inbox import InputFile, list_input_files
from ..inputs.new_files import Incoming, check_not_cut, is_new, repeats, stored_kind
from ..inputs.placing import known_for_placing, place_incoming
from ..request import Request
from ..runtime.freshness import LastRun
from .column_samples import column_samples
from .overlaps import find_rivals, leave_out_corrected, note_overlaps
from .planned_file import PlannedFile
from .readings import Reader, Reading, has_rows, has_sheets
from .rubric_offer import RubricOffer, offer_rubric
from .targets import choose_targets
from .tray import Contents, Tray
from .unit_limit import UnitLimit

# What placing leaves in doubt, by the code of its problem.
_DOUBTS = {"new_roster": "cycle", "ambiguous_cycle": "cycle", "cycle_clash": "cycle", "iteration_clash": "iteration"}
_ANY_ROWS = (*ROW_TABLES, "turn_rows", "score_rows")


@dataclass
class Plan:
    files: list[PlannedFile]
    settings: Settings  # With the person's choices.
    offer: RubricOffer | None = None
    samples: list[Sample] = field(default_factory=list)
    iterations: dict[str, set[int]] = field(default_factory=dict)  # Each cycle's that have sheets.

    @property
    def to_take(self) -> list[PlannedFile]:
        return [file for file in self.files if not file.left_out]

    @property
    def is_open(self) -> bool:
        """Whether it waits for an answer."""
        return any(file.asks for file in self.files) or bool(self.offer and self.offer.is_open)

    def open_to_say(self) -> dict[str, list[PlannedFile]]:
        """The files that one answer may be for, if several: those that ask, or else all that may be told."""
        found = {}
        for about in ("cycle", "iteration", "kind"):
            files = [file for file in self.to_take if file.may_say(about) and (about != "iteration" or file.has_sheets)]
            asking = [file for file in files if about in file.asks]
            # A new cycle's sheets go with its roster, though only the roster may ask.
            found[about] = asking if asking and about != "cycle" else files
        return {about: files for about, files in found.items() if len(files) > 1}

    @property
    def version(self) -> str:
        """Changes with anything that taking the files in would do."""
        moves = [(file.brought.sha256, str(file.target)) for file in self.to_take]
        return digest(moves, self.settings.model_dump_json())[:16]


def look_over(tray: Tray, contents: Contents) -> Plan:
    """Hold the tray meanwhile. A tray that is limited to a unit can change no setting."""
    if not contents.files:
        return Plan([], load_setup(tray.workspace).settings)
    return _Planner(tray, contents).plan()


def put_in_inbox(tray: Tray, contents: Contents, plan: Plan) -> None:
    """Refused files stay in the tray, so that none is forgotten."""
    for file in plan.to_take:
        assert file.target is not None
        tray.workspace.write(file.target, file.incoming.data)
        if file.moved_from and file.moved_from != file.target:
            file.moved_from.unlink(missing_ok=True)
    contents.files = [file.brought for file in plan.files if file.is_refused]
    contents.headers, contents.answers, contents.use_found_rubric = {}, {}, None


class _Planner:
    def __init__(self, tray: Tray, contents: Contents) -> None:
        self.workspace, self.unit, self.contents = tray.workspace, tray.unit, contents
        self.reader = Reader(self.workspace, load_setup(self.workspace), tray.folder)
        self.brought = [
            Incoming(InputFile(tray.folder, file.name, None, None, None), tray.data(file), file.sha256)
            for file in contents.files
        ]
        # The run will take these in too, and one may be the roster.
        self.waiting = _waiting_in_inbox(self.workspace)
        with open_store(self.workspace) as store:
            self.known = known_for_placing(store, []) | {"closures": store.table("closures").clear()}
        self.history = History(self.known)
        self.stored = self.known["files"].sort("file_id").to_dicts()

    def plan(self) -> Plan:
        settings, offer = self._settings()
        readings = self.reader.read(self.brought + self.waiting, settings)
        files = [PlannedFile(*parts) for parts in zip(self.contents.files, self.brought, readings, strict=False)]
        waiting = list(zip(self.waiting, readings[len(files) :], strict=True))
        plan = Plan(files, settings, offer, iterations={c: self.history.iterations(c) for c in self.history.cycles})
        for file in files:
            self._leave_out_unusable(file)
        leave_out_corrected([file for file in files if file.left_out != "needless"])
        # Files are placed in each other's company, so placing starts again once one is left out.
        count = None
        while count != (count := len(plan.to_take)):
            for file in plan.to_take:
                file.asks, file.notes = set(), []
            self._choose_targets(plan)
            self._place(plan, [(file, tables) for file, tables in waiting if not isinstance(tables, InputError)])
            self._leave_out_other_units(plan)
        self._ask_iterations(plan, [tables for _, tables in waiting])
        self._choose_targets(plan)
        self._compare_with_store(plan)
        note_overlaps(self.workspace, plan.to_take, plan.iterations)
        if not self.unit:
            rosters = [tables["roster_rows"] for tables in readings if not isinstance(tables, InputError)]
            known = Known().with_rosters([self.history.roster_rows, *(rows for rows in rosters if rows.height)])
            chosen = set(self.contents.headers)
            plan.samples = column_samples(self.reader, files, settings, known, chosen, of_sheets=bool(offer))
        return plan

    def _settings(self) -> tuple[Settings, RubricOffer | None]:
        settings = self.reader.setup.settings
        if self.unit:
            return settings, None
        mapped = Input(headers=settings.input.headers | self.contents.headers)
        settings, files = settings.model_copy(update={"input": mapped}), self.brought + self.waiting
        read = list(zip(files, self.reader.read(files, settings), strict=True))
        has_history = any(map(self.history.iterations, self.history.cycles))
        is_first = not (has_history or settings.rubric.model_fields_set)
        if not is_first and not any(isinstance(reading, InputError) for _, reading in read):
            return settings, None
        rosters = self._stored_rosters()
        stored = list(zip(rosters, self.reader.read(rosters, settings), strict=True))
        offer = offer_rubric(self.reader, read, stored, settings, self.contents, is_first=is_first)
        return settings.model_copy(update={"rubric": offer.fit.rubric}) if offer and offer.used else settings, offer

    def _stored_rosters(self) -> list[Incoming]:
        """Those of the newest cycle."""
        rows = self.history.roster_rows.filter(pl.col("cycle").is_in(list(self.history.cycles)[-1:]))
        files = self.history.files.join(rows, on="file_id", how="semi").sort("file_id")
        return [
            Incoming(InputFile(copy, name.rpartition("/")[2], None, None, None), copy.read_bytes(), sha256)
            for name, sha256 in files.select("path", "sha256").rows()
            for copy in self.workspace.inputs.glob(f"{sha256}*")
        ]

    def _leave_out_unusable(self, file: PlannedFile) -> None:
        twin = self.history.files.filter(sha256=file.brought.sha256).sort("file_id").tail(1).to_dicts()
        if twin and file.is_transcript and not self.unit:
            file.stored_kind = stored_kind(twin[0]) or "unknown"
            if file.brought.kind not in (None, file.stored_kind):
                file.moved_from = _inbox_copy(self.workspace, twin[0]["path"], file.incoming.data)
                return
        if twin or any(other.sha256 == file.brought.sha256 for other in self.waiting):
            file.leave_out("needless", "This very file was brought before, so there is nothing to do.")
        elif isinstance(file.reading, InputError):
            file.leave_out("refused", str(file.reading))
        elif not has_rows(file.reading, *_ANY_ROWS):
            file.leave_out("refused", " ".join(file.reading["problems"]["cause"][:3]) or "It has no rows.")
        else:
            try:
                check_not_cut(file.incoming, self.workspace)
            except InputError as refusal:
                file.leave_out("refused", str(refusal))

    def _choose_targets(self, plan: Plan) -> None:
        choose_targets(self.workspace, plan.to_take, self.unit, lambda file: self.reader.read([file], plan.settings)[0])
        for file in plan.to_take:
            assert file.target is not None
            place = (file.brought.cycle, file.iteration, file.brought.kind)
            file.incoming = file.incoming._replace(
                source=InputFile(file.target, self.workspace.name_of(file.target), *place)
            )

    def _place(self, plan: Plan, waiting: list[tuple[Incoming, Tables]]) -> None:
        files = plan.to_take
        readable = [(file.incoming, file.reading) for file in files if not isinstance(file.reading, InputError)]
        readable += [pair for pair in waiting if pair[0].source.path not in {file.target for file in files}]
        placed, _ = place_incoming(self.workspace, plan.settings, readable)
        for file, tables in zip(files, placed, strict=False):
            file.placed, problems = tables, tables["problems"].to_dicts()
            doubts = [problem for problem in problems if problem["code"] in _DOUBTS]
            file.asks |= {_DOUBTS[problem["code"]] for problem in doubts}
            file.notes += _notes(problems)
            if file.is_transcript and tables["turn_rows"]["kind"].has_nulls() and not file.says("kind"):
                file.asks.add("kind")
            if not doubts and not has_rows(tables, *_ANY_ROWS):
                file.leave_out("refused", " ".join(f"{row['cause']} {row['remedy']}" for row in problems[-2:]))

    def _ask_iterations(self, plan: Plan, waiting: list[Reading]) -> None:
        """A file that names no iteration is given the first only if no other is in sight."""
        sheets, rivals = [file for file in plan.to_take if file.has_sheets], find_rivals(plan.to_take)
        named = {number for file in sheets for number in (file.brought.iteration, *file.says("iteration"))}
        in_doubt = named - {None, 1} or any(f.brought.id in rivals for f in sheets) or any(map(has_sheets, waiting))
        for file in plan.to_take:
            if file.brought.iteration or file.says("iteration"):
                continue
            has_history = any(plan.iterations.get(str(cycle)) for cycle in file.goes_to("cycle"))
            if file.brought.id in rivals or (file.has_sheets and (in_doubt or has_history)):
                file.asks.add("iteration")
            elif file.has_sheets:
                file.assumed_iteration = 1
        rivals = find_rivals(plan.to_take)
        for file in plan.to_take:
            if rival := rivals.get(file.brought.id):
                file.is_rival = not file.asks
                outcome = (
                    "Where they differ and no time shows the later, neither counts."
                    if file.is_rival
                    else "One of the two may be of a later iteration."
                )
                file.notes.append(f"It covers the same people as {rival.brought.given}. {outcome}")

    def _leave_out_other_units(self, plan: Plan) -> None:
        if self.unit:
            limit = UnitLimit(self.unit, self.known)
            for file in plan.to_take:
                assert file.placed is not None
                # A roster that placing refuses now might pass in the run, unchecked.
                is_hidden = has_rows(file.reading, "roster_rows") and not has_rows(file.placed, "roster_rows")
                if (is_hidden and not file.asks) or not limit.allows(file.placed, file.incoming.source.name):
                    file.leave_out(
                        "refused",
                        f"Not all of this file can be shown to be about {self.unit}, which your link is limited to. "
                        "Take out the other rows, or give it to someone whose link has no unit.",
                    )

    def _compare_with_store(self, plan: Plan) -> None:
        for file in plan.to_take:
            if file.asks or file.placed is None or file.target is None:
                continue
            if file.stored_kind:
                file.notes.insert(0, "It was taken in before as another kind, and becomes this one.")
            elif not is_new(file.incoming, self.stored) or repeats(file.incoming, file.placed, self.stored, self.known):
                file.leave_out("needless", "This very file was withdrawn or erased. To use it, change and save it.")
            elif file.target.exists():
                file.notes.insert(0, "It is taken as a correction of the earlier file of this name.")


def _waiting_in_inbox(workspace: Workspace) -> list[Incoming]:
    last, found = LastRun.load(workspace), []
    for file in list_input_files(workspace, Request()):
        try:
            found += [] if last.has_read(file) else [Incoming(file, *file.read())]
        except InputError:
            continue
    return found


def _inbox_copy(workspace: Workspace, name: str, data: bytes) -> Path | None:
    path = workspace.root / name
    return path if path.is_relative_to(workspace.inbox) and path.is_file() and path.read_bytes() == data else None


def _notes(problems: list[dict[str, str]]) -> list[str]:
    """Faults of single rows are only counted, since the Mend page lists them after the run."""
    causes = [None if row["severity"] == "set_aside" and row["row"] else row["cause"] for row in problems]
    rows = causes.count(None)
    return [*filter(None, dict.fromkeys(causes))][:4] + [f"{counted(rows, 'row')} will be set aside."] * bool(rows)
