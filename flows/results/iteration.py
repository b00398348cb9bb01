"""Collects what an iteration's tasks gave, and stores it."""

from collections import defaultdict
from typing import Any

import polars as pl
from prefect import State

from ...schemas.drafts import Row
from ...schemas.progress import Concerns, Iterations, Squads
from ...schemas.results import ModelScores, PredictiveNgrams
from ...schemas.review import Drafted
from ...schemas.sheets import Problems
from ...schemas.stage_tables import Written
from ...schemas.workspace import iteration_folder, packet_path
from ...sql.iterations import candidates_still_in, move_sources, replace_results
from ...sql.store import open_store
from ...tasks.extract.concerns import TO_BE_READ, list_concerns, merge_concerns
from ..inputs.iteration import IterationInputs
from ..inputs.signed_pdfs import ALTERED, signed_pdf
from ..inputs.squads import REMARK_KEY, Squad
from ..inputs.unchanged import finished_columns
from ..runtime.delivery import remove_outputs, write_output
from ..runtime.session import Session
from ..runtime.stage_tasks import collect, run_step
from .signed import pin_signed

VALIDATED = ("members", "participation", "row_counts")
FOR_MATCHING = ("evidence", "held_evidence")

# The result of each task that was asked for, by the task's name; None where it failed.
Outcomes = dict[str, Any]


def store_iteration(session: Session, inputs: IterationInputs, key: str) -> State:
    """Waits for the iteration's tasks, and stores what they gave in one transaction."""
    results, last_tasks = IterationResults(session, inputs), []
    for place in inputs.only_signed:
        outcomes, last = collect(place)
        results.add_written(outcomes.get("render"))
        last_tasks.append(last)
    for number, squad in enumerate(inputs.squads, 1):
        outcomes, last = collect(squad.place)
        if squad.place in inputs.unchanged:
            results.keep_squad(squad, inputs.unchanged[squad.place])
        else:
            results.add_squad(squad, outcomes)
        last_tasks.append(last)
        session.say(session.setup_for(inputs.place).settings.rubric.words("Squads"), number, len(inputs.squads))
    last_tasks += session.submitted[inputs.place].values()
    whole, _ = collect(inputs.place)
    return run_step("store", inputs.place, lambda: results.save(whole, key), last_tasks)


class IterationResults:
    def __init__(self, session: Session, inputs: IterationInputs) -> None:
        self.session, self.place, self.valid = session, inputs.place, inputs.valid
        self.changes, self.waiting, self.keys = inputs.changes, inputs.waiting, inputs.keys
        self.frames: defaultdict[str, list[pl.DataFrame]] = defaultdict(list)
        self.states: list[dict[str, Any]] = []
        self.held: list[Squad] = []
        self.unchanged: list[str] = []  # Candidates.
        self.drafted: list[Row] = []
        self.current: set[str] = set()
        self.all_screened, self.failed = session.request.reaches("preprocess"), False

    def add_squad(self, squad: Squad, outcomes: Outcomes) -> None:
        screened, written = outcomes.get("screen"), outcomes.get("render")
        if screened:
            self.frames["screened"].append(screened.remarks.filter(TO_BE_READ).drop(FOR_MATCHING))
        self.all_screened &= bool(screened) or not squad.has_sheets
        failed = any(outcome is None for outcome in outcomes.values())
        if screened and written:
            self.frames["screened_remarks"].append(screened.remarks.drop(FOR_MATCHING))
            counted = {"rankings": squad.sheets.rankings, "marks": squad.sheets.marks, "scores": squad.sheets.scores}
            for tables in filter(None, map(outcomes.get, ("extract", "assemble", "edit"))):
                counted |= tables._asdict()
            for name, frame in counted.items():
                self.frames[name].append(frame)
            failed = not self._add_drafted(squad, written)
        elif squad.has_sheets:
            self.held.append(squad)
            if before := self.changes.drafted.get(squad.place.unit):
                self.drafted.append(before | {"key": None})  # Some of its rows may not be kept.
        self.failed |= failed
        idle = "waiting" if squad.place in self.waiting or not squad.has_sheets else "pending"
        self._add_state(squad, "failed" if failed else "published" if written else idle)

    def keep_squad(self, squad: Squad, written: Written) -> None:
        self.unchanged += squad.member_ids
        self._add_drafted(squad, written)
        self._add_state(squad, "published")

    def _add_drafted(self, squad: Squad, written: Written) -> bool:
        """Returns whether all its files are in place."""
        complete = self.add_written(written)
        self.drafted.append(
            squad.place.columns()
            | {"basis": self.changes.basis, "provisional": not squad.is_ready}
            | (finished_columns(self.keys[squad.place], written) if complete else {})
        )
        return complete

    def _add_state(self, squad: Squad, state: str) -> None:
        counts = {"candidates": squad.candidates, "submitted": squad.submitted, "closed": squad.closed}
        self.states.append(squad.place.columns() | counts | {"state": state})

    def add_written(self, written: Written | None) -> bool:
        """Returns whether all the files are in place."""
        if written:
            self.current.update(written.files.filter("in_place")["path"])
            self.frames["problems"].append(undrawn_notices(written.files))
        complete = written is not None and bool(written.files["in_place"].all())
        self.failed |= not complete
        return complete

    def save(self, whole: Outcomes, key: str) -> None:
        """`whole` has the outcomes of the tasks on the whole iteration."""
        session, place, failures_before = self.session, self.place, len(self.session.failures)
        self.frames["problems"].append(self.valid.problems)
        tables = {name: pl.concat(frames) for name, frames in self.frames.items()}
        tables |= {name: getattr(self.valid, name) for name in VALIDATED} | {"squads": Squads.of(self.states)}
        tables["drafted"] = Drafted.of(self.drafted)
        sources = self.valid.remarks.select(*REMARK_KEY, "source")
        for name in {"screened", "screened_remarks"} & tables.keys():
            tables[name] = tables[name].drop("source").join(sources, on=REMARK_KEY, validate="1:1")
        if "train" in whole:
            tables |= whole["train"]._asdict() if whole["train"] else {}
        elif not self.held:
            tables |= {"predictive_ngrams": PredictiveNgrams.of(), "model_scores": ModelScores.of()}
        screened = [tables["screened"]] if "screened" in tables else []
        screened += whole.get("screen") or ()

        with open_store(session.workspace) as store:
            here = place.columns()
            if self.unchanged:
                move_sources(store, place, sources.filter(pl.col("candidate_id").is_in(self.unchanged)))
                screened.append(store.frame("remarks_to_read", **here, candidates=self.unchanged))
            kept = candidates_still_in(
                store,
                place,
                pl.concat([self.valid.members.clear(), *(squad.sheets.members for squad in self.held)]),
            )
            # Read afresh, as staff may have signed while the run was going.
            signatures = store.rows("signatures_in_force", **here)
            self._keep_signed(signatures)
            self._remove_outdated(store.table("forms", **here, candidate_id=kept)["path"].to_list())
            unfailed = len(session.failures) == failures_before and not self.failed and all(whole.values())
            found = pl.concat([Concerns.of(), *(list_concerns(remarks, place) for remarks in screened)])
            concerns = merge_concerns(store.table("concerns", cycle=place.cycle), found)
            store.delete("concerns", cycle=place.cycle)
            store.append("concerns", concerns)
            all_screened = self.all_screened and whole.get("screen", ()) is not None
            screened_to = self.changes.last_file if all_screened else None
            finished = (
                unfailed and session.request.reaches("render") and all(row["state"] != "pending" for row in self.states)
            )
            waiting = session.request.scheduled and bool(self.held)
            tables["iterations"] = Iterations.of(
                [{"key": key if finished else None, "waiting": waiting, "screened_to": screened_to}]
            )
            replace_results(store, place, tables, kept + self.unchanged)
            pin_signed(store, place, signatures)

    def _keep_signed(self, signatures: list[Row]) -> None:
        """Signed forms are in out/ whatever became of their squad's tasks."""
        session, reported = self.session, {failure["subject"] for failure in self.session.failures}
        for signature in signatures:
            path, sha256 = signature["path"], signature["sha256"]
            self.current.add(path)
            if path in reported or session.outputs.has(path, sha256):
                continue
            if pdf := signed_pdf(session.workspace, signature):
                write_output(session, path, sha256, pdf)
            else:
                session.fail_file(path, ALTERED)

    def _remove_outdated(self, kept_forms: list[str]) -> None:
        folder = f"out/{iteration_folder(self.place.cycle, self.place.iteration)}"
        packets = (packet_path(self.place.cycle, self.place.iteration, squad.place.unit) for squad in self.held)
        ours = {*self.session.outputs.under(f"{folder}/forms/"), *self.session.outputs.under(f"{folder}/packets/")}
        still_good = {path for path in (*kept_forms, *packets) if self.session.outputs.intact(path)}
        remove_outputs(self.session, ours - self.current - still_good)


def undrawn_notices(documents: pl.DataFrame) -> pl.DataFrame:
    return Problems.of(
        {
            "severity": "notice",
            "code": "missing_glyph",
            "file": path,
            "cause": f"No font here has {', '.join(f'{c} (U+{ord(c):04X})' for c in undrawn)}, so a box is printed.",
            "remedy": "Install a font that has it, such as Noto, and use: peerbrief run --force",
        }
        for path, undrawn in documents.select("path", "undrawn").iter_rows()
        if undrawn
    )
