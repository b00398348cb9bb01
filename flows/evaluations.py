"""One iteration's way through the stages, fanned out by squad."""

import polars as pl

from ..schemas.context import Place
from ..schemas.progress import Forms
from ..schemas.stage_tables import Drafts, EditedDrafts, Signed, Written
from ..sql.iterations import load_record
from ..sql.store import open_store
from ..tasks import stages
from .inputs.earlier import EarlierIterations
from .inputs.iteration import IterationInputs
from .inputs.rubrics import keep_rubric, rubric_notices
from .inputs.staff_changes import StaffChanges
from .results.iteration import store_iteration
from .runtime.delivery import deliver, existing_documents
from .runtime.session import SESSION, Session
from .runtime.stage_tasks import Earlier, StageTask, result_of


def evaluate_iteration(session: Session, place: Place, key: str, ingested: Earlier) -> Earlier:
    """Returns its last task. A stage that the request stops before is not submitted."""
    session.say(f"Checking {place}")
    validated = validate.submit(place, after=[ingested])
    inputs: IterationInputs | None = result_of(validated)
    if inputs is None:
        return validated

    screened = {}
    for squad in inputs.with_sheets:
        levelled = preprocess.submit(squad.place, squad.texts, after=[validated])
        screened[squad.place] = screen.submit(squad.place, squad.texts, levelled)
    if inputs.valid.loose_remarks.height:
        screen_loose.submit(place, inputs.valid.loose_remarks, after=[validated])

    learnt = None
    if final := [screened[squad.place] for squad in inputs.final]:
        learnt = train.submit(place, inputs.final_numbers(), inputs.changes.withholding(), *final)
    for_paragraphs = None if session.setup.settings.paragraph.rating == "tfidf" else learnt

    for squad in inputs.to_draft:
        findings = extract.submit(squad.place, squad.sheets, screened[squad.place], inputs.recalled_for(squad))
        drafts = assemble.submit(squad.place, screened[squad.place], findings, for_paragraphs)
        if (edits := inputs.changes.edits_of(squad)).height:
            drafts = edit.submit(squad.place, screened[squad.place], findings, drafts, edits)
        render.submit(squad.place, drafts, inputs.signed_in(squad.place))
    for squad_place in inputs.only_signed:
        render.submit(
            squad_place,
            Drafts(pl.DataFrame(), pl.DataFrame(), Forms.of()),
            inputs.signed_in(squad_place),
            after=[validated],
        )

    return store_iteration(session, inputs, key)


def _validate(place: Place) -> IterationInputs:
    session = SESSION.get()
    setup = session.setup_for(place)
    with open_store(session.workspace) as store:
        keep_rubric(store, place.cycle, setup.settings.rubric)
        record, changes = load_record(store, place), StaffChanges(store, place, setup)
        notices = rubric_notices(store, session.setup.settings.rubric, setup.settings.rubric, place.cycle)
        earlier = EarlierIterations(store, place)
    valid = session.in_worker(stages.validate, place, record)
    valid = valid._replace(problems=pl.concat([valid.problems, notices]))
    return IterationInputs(session, place, valid, record.closures, changes, earlier)


def _render(place: Place, drafts: Drafts | EditedDrafts, signed: Signed) -> Written:
    session = SESSION.get()
    existing = existing_documents(session, drafts.forms["path"])
    return deliver(session, session.in_worker(stages.render, place, drafts.forms, signed, existing))


validate = StageTask("validate", "validate", _validate, local=True, cached=False)
preprocess = StageTask("preprocess", "preprocess", stages.preprocess)
screen = StageTask("screen", "preprocess", stages.screen)
screen_loose = StageTask("screen", "preprocess", stages.screen_loose)
train = StageTask("train", "train", stages.train)
extract = StageTask("extract", "extract", stages.extract)
assemble = StageTask("assemble", "assemble", stages.assemble)
edit = StageTask("edit", "assemble", stages.edit)
render = StageTask("render", "render", _render, local=True)
