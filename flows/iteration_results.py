"""Collects what an iteration's tasks gave: files go out as they come, and tables into the store in one step."""

from collections import defaultdict
from typing import Any

import polars as pl

from ..schemas.context import Place
from ..schemas.drafts import Row
from ..schemas.progress import Concerns, Iterations, Squads
from ..schemas.results import ModelScores, PredictiveNgrams
from ..schemas.review import Drafted
from ..schemas.sheets import SQUAD_KEY, Problems
from ..schemas.table import Tables
from ..schemas.workspace import iteration_folder, packet_path
from ..sql.iterations import candidates_still_in, replace_results
from ..sql.store import open_store
from ..tasks.extract.concerns import TO_BE_READ, list_concerns, merge_concerns
from .delivery import deliver, remove_outputs, write_output
from .review import Review, unit_of
from .session import Session
from .signed_pdfs import ALTERED, signed_pdf
from .signed_results import pin_signed
from .squads import REMARK_KEY, Squad

VALIDATED = ("members", "participation", "row_counts")


class IterationResults:
    def __init__(self, session: Session, place: Place, valid: Tables, squads: list[Squad], review: Review) -> None:
        self.review = review
        self.session, self.place, self.valid, self.total = session, place, valid, len(squads)
        self.failures_before = len(session.failures)
        self.frames: defaultdict[str, list[pl.DataFrame]] = defaultdict(list)
        self.states: list[dict[str, Any]] = []
        self.held: list[Squad] = []
        self.drafted: list[Row] = []
        self.current: set[str] = set()
        self.all_screened = session.request.reaches("preprocess")

    def add_squad(self, squad: Squad, outcomes: dict[str, Tables | None], *, waiting: bool) -> None:
        """`outcomes` has each stage that was asked for; None where it failed."""
        prepared, rendered = outcomes.get("preprocess"), outcomes.get("render")
        if prepared:
            self.frames["screened"].append(prepared["prepared"].filter(TO_BE_READ).drop("ngrams"))
        self.all_screened &= bool(prepared) or not squad.has_sheets
        failed = None in outcomes.values()
        if prepared and rendered:
            self.frames["screened_remarks"].append(prepared["prepared"].drop("ngrams"))
            counted = {name: squad.tables[name] for name in ("rankings", "marks")}
            for stage in ("extract", "assemble", "edit"):
                counted |= outcomes.get(stage) or {}
            for name, frame in counted.items():
                self.frames[name].append(frame)
            self.drafted.append(squad.place.columns() | {"basis": self.review.basis, "provisional": not squad.is_ready})
            failed = not self.add_documents(rendered)
            self.session.say(f"Forms for {squad.place} ({len(self.states) + 1} of {self.total})")
        elif squad.has_sheets:
            self.held.append(squad)
            self.drafted += [row for row in self.review.drafted if unit_of(row) == squad.place.unit]
        state = (
            "failed"
            if failed
            else "published"
            if rendered
            else "waiting"
            if waiting or not squad.has_sheets
            else "pending"
        )
        self.states.append(
            dict(zip(SQUAD_KEY, squad.place.unit, strict=True))
            | {"candidates": squad.candidates, "submitted": squad.submitted, "closed": squad.closed, "state": state}
        )

    def add_documents(self, rendered: Tables | None) -> bool:
        """Returns whether all are in place."""
        if rendered is None:
            return False
        documents = rendered["documents"]
        delivered = deliver(self.session, documents)
        self.current |= delivered
        self.frames["problems"].append(undrawn_notices(documents))
        return len(delivered) == documents.height

    def save(self, whole: dict[str, Tables | None], key: str) -> None:
        """`whole` has the outcomes of the tasks on the whole iteration."""
        session, place = self.session, self.place
        self.frames["problems"].append(self.valid["problems"])
        tables = {name: pl.concat(frames) for name, frames in self.frames.items()}
        tables |= {name: self.valid[name] for name in VALIDATED} | {"squads": Squads.of(self.states)}
        tables["drafted"] = Drafted.of(self.drafted)
        sources = self.valid["remarks"].select(*REMARK_KEY, "source")
        for name in {"screened", "screened_remarks"} & tables.keys():
            tables[name] = tables[name].drop("source").join(sources, on=REMARK_KEY, validate="1:1")
        if "train" in whole:
            tables |= whole["train"] or {}
        elif not self.held:
            tables |= {"predictive_ngrams": PredictiveNgrams.of(), "model_scores": ModelScores.of()}
        screened = [frames["screened"] for frames in (tables, whole.get("loose") or {}) if "screened" in frames]
        concerns = pl.concat([Concerns.of(), *(list_concerns(remarks, place) for remarks in screened)])

        with open_store(session.workspace) as store:
            here = place.columns()
            kept = candidates_still_in(
                store,
                place,
                pl.concat([self.valid["members"].clear(), *(squad.tables["members"] for squad in self.held)]),
            )
            # Read afresh, as staff may have signed while the run was going.
            signatures = store.rows("signatures_in_force", **here)
            self._keep_signed(signatures)
            self._remove_outdated(store.table("forms", **here, candidate_id=kept)["path"].to_list())
            unfailed = len(session.failures) == self.failures_before
            concerns = merge_concerns(store.table("concerns", cycle=place.cycle), concerns)
            store.delete("concerns", cycle=place.cycle)
            store.append("concerns", concerns)
            all_screened = self.all_screened and whole.get("loose", {}) is not None
            screened_to = self.review.last_file if all_screened else None
            finished = (
                unfailed and session.request.reaches("render") and all(row["state"] != "pending" for row in self.states)
            )
            waiting = session.request.scheduled and bool(self.held)
            tables["iterations"] = Iterations.of(
                [{"key": key if finished else None, "waiting": waiting, "screened_to": screened_to}]
            )
            replace_results(store, place, tables, kept)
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
                session.fail("render", path, ALTERED)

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
