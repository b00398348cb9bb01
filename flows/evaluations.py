"""One iteration's way through the stages, fanned out by squad."""

import polars as pl

from ..schemas.context import Place
from ..schemas.progress import Forms
from ..schemas.sheets import TRAINING_COLUMNS
from ..schemas.stage_tables import Drafts, EditedDrafts, Learnt, Screened, Signed, Written
from ..sql.iterations import load_record
from ..sql.store import open_store
from ..tasks import stages
from .inputs.earlier import EarlierIterations
from .inputs.iteration import IterationInputs
from .inputs.rubrics import keep_rubric, rubric_notices
from .inputs.staff_changes import StaffChanges
from .results.iteration import store_iteration
from .runtime.cache import content_key
from .runtime.delivery import deliver, existing_documents
from .runtime.session import SESSION, Session
from .runtime.stage_tasks import Earlier, Future, StageTask, result_of


def evaluate_iteration(session: Session, place: Place, key: str, ingested: Earlier) -> Earlier:
    """Returns its last task. A stage that the request stops before is not submitted."""
    session.say(f"Checking {place}")
    validated = validate.submit(place, after=[ingested])
    inputs: IterationInputs | None = result_of(validated)
    if inputs is None:
        return validated

    changed, screened = [squad for squad in inputs.with_sheets if squad.place not in inputs.unchanged], {}
    for squad in changed:
        levelled = preprocess.submit(squad.place, squad.texts, after=[validated])
        screened[squad.place] = screen.submit(squad.place, squad.texts, levelled)
    if inputs.valid.loose_remarks.height:
        screen_loose.submit(place, inputs.valid.loose_remarks, after=[validated])

    learnt = _submit_training(inputs, screened) if inputs.final else None

    for squad in (squad for squad in changed if squad.place in inputs.to_draft):
        recalled, edits, signed = inputs.to_draft[squad.place]
        findings = extract.submit(squad.place, squad.sheets, screened[squad.place], recalled)
        drafts = assemble.submit(squad.place, screened[squad.place], findings, learnt if inputs.uses_training else None)
        if edits.height:
            drafts = edit.submit(squad.place, screened[squad.place], findings, drafts, edits)
        render.submit(squad.place, drafts, signed)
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
    # Polars does this work outside Python, in less time than sending the rows to a worker and back would take.
    valid = stages.validate(place, setup, record)
    valid = valid._replace(problems=pl.concat([valid.problems, notices]))
    return IterationInputs(session, place, valid, record.closures, changes, earlier)


def _submit_training(inputs: IterationInputs, screened: dict[Place, Future | None]) -> Future | None:
    texts = content_key([squad.texts for squad in inputs.final])
    stored = pl.Series([id_ for squad in inputs.final if squad.place in inputs.unchanged for id_ in squad.member_ids])
    fresh = [screened[squad.place] for squad in inputs.final if squad.place in screened]
    return train.submit(inputs.place, texts, inputs.final_standings(), inputs.changes.withholding(), stored, *fresh)


def _train(
    place: Place, _texts: str, standings: pl.DataFrame, edits: pl.DataFrame, stored: pl.Series, *fresh: Screened
) -> Learnt:
    """`stored` has the candidates whose remarks are in the store. The cache knows all the remarks by `_texts`."""
    session, remarks = SESSION.get(), [squad.remarks.select(TRAINING_COLUMNS) for squad in fresh]
    if not stored.is_empty():
        with open_store(session.workspace) as store:
            theirs = place.columns() | {"candidate_id": stored.to_list()}
            remarks.append(store.table("screened_remarks", *TRAINING_COLUMNS, **theirs))
    return session.in_worker(stages.train, place, standings, edits, pl.concat(remarks))


def _render(place: Place, drafts: Drafts | EditedDrafts, signed: Signed) -> Written:
    session = SESSION.get()
    existing = existing_documents(session, drafts.forms["path"])
    return deliver(session, session.in_worker(stages.render, place, drafts.forms, signed, existing))


validate = StageTask("validate", "validate", _validate, local=True, cached=False)
preprocess = StageTask("preprocess", "preprocess", stages.preprocess)
screen = StageTask("screen", "preprocess", stages.screen)
screen_loose = StageTask("screen", "preprocess", stages.screen_loose)
train = StageTask("train", "train", _train, local=True, keyed_by=3)
extract = StageTask("extract", "extract", stages.extract)
assemble = StageTask("assemble", "assemble", stages.assemble)
edit = StageTask("edit", "assemble", stages.edit)
render = StageTask("render", "render", _render, local=True)
