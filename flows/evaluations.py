"""One iteration's way through the stages, fanned out by squad."""

from typing import Any

import polars as pl
from prefect.futures import PrefectFuture

from ..schemas.context import Place
from ..schemas.progress import Forms
from ..schemas.table import Tables
from ..sql.iterations import load_record
from ..sql.store import open_store
from ..tasks import stages
from .iteration_results import IterationResults
from .review import Review
from .session import Session
from .squads import Squad, split_squads
from .stage_tasks import StageTask, release, result_of

validate = StageTask("validate", stages.validate)
preprocess = StageTask("preprocess", stages.preprocess)
screen_loose = StageTask("preprocess", stages.screen_loose)
train = StageTask("train", stages.train)
extract = StageTask("extract", stages.extract)
assemble = StageTask("assemble", stages.assemble)
edit = StageTask("assemble", stages.edit)
render = StageTask("render", stages.render)

Futures = dict[str, PrefectFuture[Any]]


def evaluate_iteration(session: Session, place: Place, key: str) -> None:
    request = session.request
    with open_store(session.workspace) as store:
        record, review = load_record(store, place), Review(store, place, session.setup)
    session.say(f"Checking {place}")
    valid = result_of(validate.submit(place, record))
    if valid is None:
        return
    squads = split_squads(valid, record["closures"], place)
    results = IterationResults(session, place, valid, squads, review)
    release(record)

    work: dict[Place, Futures] = {squad.place: {} for squad in squads if squad.has_sheets}
    # Two versions of a result show what the rater between them said, so the schedule waits for a whole squad.
    waiting = {
        squad.place
        for squad in squads
        if squad.has_sheets and request.scheduled and not (squad.is_ready or review.has_only_new_edits(squad))
    }
    ready = [squad for squad in squads if squad.has_sheets and squad.place not in waiting]
    whole: Futures = {}
    if request.reaches("preprocess"):
        for squad in squads:
            if squad.has_sheets:
                texts = {name: squad.tables[name] for name in ("members", "remarks", "company_names")}
                work[squad.place]["preprocess"] = preprocess.submit(squad.place, texts)
        if valid["loose_remarks"].height:
            whole["loose"] = screen_loose.submit(place, {"loose_remarks": valid["loose_remarks"]})
    # What training learns is published, so it leaves out provisional squads.
    if request.reaches("train") and (final := [squad for squad in ready if squad.is_ready]):
        sheets = _numbers(final) | review.withholding()
        whole["train"] = train.submit(place, sheets, *(work[squad.place]["preprocess"] for squad in final))
    models = whole.get("train", {}) if session.setup.settings.paragraph.rating != "tfidf" else {}
    chosen = [squad for squad in ready if request.covers_unit(squad.place.unit)]
    signed = review.signed_by_squad(session.workspace) if request.reaches("render") else {}
    for squad in chosen:
        tasks = work[squad.place]
        if request.reaches("extract"):
            tasks["extract"] = extract.submit(squad.place, squad.tables, tasks["preprocess"])
        if request.reaches("assemble"):
            tasks["assemble"] = assemble.submit(squad.place, tasks["preprocess"], tasks["extract"], models)
            if (edits := review.edits_of(squad)).height:
                drafts = (tasks[stage] for stage in ("preprocess", "extract", "assemble"))
                tasks["edit"] = edit.submit(squad.place, *drafts, {"edits": edits})
        if request.reaches("render"):
            frozen = signed.pop(squad.place.unit, {}) | review.signed_elsewhere(squad)
            tasks["render"] = render.submit(squad.place, tasks.get("edit", tasks["assemble"]), frozen)
    # Signed forms outlast their squad's sheets, and the squad itself.
    for unit in signed.keys() - {squad.place.unit for squad in squads if squad.has_sheets}:
        gone = Place(place.cycle, place.iteration, unit)
        results.add_documents(result_of(render.submit(gone, {"forms": Forms.of()}, signed[unit])))

    for squad in squads:
        outcomes = {stage: result_of(future) for stage, future in work.pop(squad.place, {}).items()}
        results.add_squad(squad, outcomes, waiting=squad.place in waiting)
        release(outcomes.get("render"))
    results.save({name: result_of(future) for name, future in whole.items()}, key)


def _numbers(squads: list[Squad]) -> Tables:
    return {name: pl.concat(squad.tables[name] for squad in squads) for name in ("members", "rankings", "marks")}
