"""The second flow: transcripts' way through the stages, fanned out in batches."""

import polars as pl
from prefect import flow
from prefect.task_runners import ThreadPoolTaskRunner

from ..schemas.errors import RunError
from ..schemas.failures import describe_failure
from ..schemas.stage_tables import Predicted, Reports, ValidatedTranscripts, Written
from ..schemas.transcripts import PredictorFit, ScorePredictions
from ..sql.store import open_store
from ..sql.transcripts import load_transcripts
from ..tasks import transcript_stages as stages
from .inputs.transcript_batches import Audience, Batch, split_audiences
from .intake import take_in
from .publish import publish
from .request import Request
from .results.transcripts import TranscriptResults
from .runtime.delivery import deliver, existing_documents
from .runtime.plan import iterations_due, transcripts_due
from .runtime.run import open_run
from .runtime.session import SESSION, Session
from .runtime.stage_tasks import TASK_THREADS, Earlier, Future, StageTask, result_of, run_step

ALL = "transcripts, all"


@flow(name="team-transcripts", task_runner=ThreadPoolTaskRunner(max_workers=TASK_THREADS), persist_result=False)  # pyright: ignore[reportArgumentType]
def team_transcripts(workspace: str, request: Request = Request()) -> None:  # noqa: B008
    """ingest → validate → preprocess → train → extract → assemble → render, for the transcripts alone."""
    if pipeline_session := SESSION.get(None):
        _as_subflow(pipeline_session)
        return
    with open_run(workspace, request) as session:
        if session is not None:
            ingested = take_in(session)
            session.leaves_work |= bool(iterations_due(session))
            publish(session, after=[_read_transcripts(session, ingested)])


def _as_subflow(session: Session) -> None:
    """The pipeline has taken the files in, and will publish whatever happens here."""
    failures_before = len(session.failures)
    try:
        _read_transcripts(session, None)
    except Exception as error:  # Its own message may hold someone's words, and Prefect would keep it.
        session.fail_file(ALL, describe_failure(error))
    if failures := len(session.failures) - failures_before:
        raise RunError(f"{failures} of its tasks failed")


def _read_transcripts(session: Session, ingested: Earlier) -> Earlier:
    """Returns the last task."""
    if not (key := transcripts_due(session)):
        return ingested
    session.say("Checking transcripts")
    with open_store(session.workspace) as store:
        action_changes = store.table("action_changes")
    validated = validate.submit(ALL, after=[ingested])
    if (valid := result_of(validated)) is None:
        return validated
    results = TranscriptResults(session, valid)
    for audience in split_audiences(valid):
        _read_for_audience(audience, valid, action_changes, validated, results)
    if not session.request.reaches("render"):
        return validated
    return run_step("store", ALL, lambda: results.save(key, action_changes), results.last_tasks or [validated])


def _read_for_audience(
    audience: Audience,
    valid: ValidatedTranscripts,
    action_changes: pl.DataFrame,
    validated: Earlier,
    results: TranscriptResults,
) -> None:
    lessons, scored = audience.learns_from, audience.scored
    counted = [
        preprocess.submit(batch.subject, batch.rows_of(valid.turns), batch.rows_of(valid.matches), after=[validated])
        for batch in audience.batches
    ]
    evaluated = evaluate_predictor.submit(
        scored.subject, scored.rows_of(valid.turns), scored.transcripts, after=[validated]
    )
    tagged = None
    if SESSION.get().setup.settings.transcripts.own_tags:
        tagged = train_tagger.submit(lessons.subject, lessons.rows_of(valid.turns), after=[validated])
    own_tags = result_of(tagged)
    findings = []
    for batch, turns in zip(audience.batches, counted, strict=True) if own_tags or not tagged else ():
        tags = batch.rows_of(own_tags.tags) if own_tags and own_tags.tags.height else None
        days = batch.transcripts.select("transcript_id", "date")
        findings.append(extract.submit(batch.subject, turns, days, tags, after=[tagged]))
    predicted, predictor = _predict_scores(lessons, valid.turns, evaluated)
    carried, carrier = _carry_over(audience, findings, action_changes)
    for batch, found in zip(audience.batches, findings, strict=False):
        own = predicted._replace(predictions=batch.rows_of(predicted.predictions))
        tables = batch.transcripts, batch.rows_of(action_changes), own, batch.rows_of(carried)
        reports = assemble.submit(batch.subject, found, *tables, after=[predictor, carrier])
        render.submit(batch.subject, reports)

    finished = results.add_audience(audience, predicted, own_tags)
    if audience.shared and scored.transcripts.height and finished:
        results.add_correlations(
            correlate_tags.submit(scored.subject, scored.transcripts, *(findings[at] for at in finished))
        )


def _carry_over(
    audience: Audience, findings: list[Future | None], action_changes: pl.DataFrame
) -> tuple[pl.DataFrame, Earlier]:
    """The one task that sees every batch's items. Each batch gets only its own rows, so the others stay cached."""
    found = [result for future in findings if (result := result_of(future))]
    task = None
    if found:
        talks = audience.whole
        speakers, items = pl.concat(each.speakers for each in found), pl.concat(each.action_items for each in found)
        tables = talks.transcripts, speakers, items, talks.rows_of(action_changes)
        task = carry_over.submit(talks.subject, *tables, after=findings)
    result = result_of(task)
    return result.carried if result else pl.DataFrame(schema={"transcript_id": pl.String}), task


def _predict_scores(lessons: Batch, turns: pl.DataFrame, evaluated: Future | None) -> tuple[Predicted, Earlier]:
    """Scored transcripts have their held-out predictions. The others get one only from a model that passed."""
    held_out = result_of(evaluated) or Predicted(PredictorFit.of(), ScorePredictions.of())
    if not (held_out.fit["used"].any() and lessons.transcripts["score"].has_nulls()):
        return held_out, evaluated
    trained = train_predictor.submit(lessons.subject, lessons.rows_of(turns), lessons.scores(), after=[evaluated])
    predictions = [each.predictions for each in (held_out, result_of(trained)) if each]
    return held_out._replace(predictions=pl.concat(predictions)), trained


def _validate(subject: str) -> ValidatedTranscripts:
    session = SESSION.get()
    with open_store(session.workspace) as store:
        record = load_transcripts(store)
    return session.in_worker(stages.validate, subject, record)


def _render(subject: str, drafts: Reports) -> Written:
    session = SESSION.get()
    existing = existing_documents(session, drafts.reports["path"])
    return deliver(session, session.in_worker(stages.render, subject, drafts.reports, drafts.calendars, existing))


validate = StageTask("validate", "validate", _validate, local=True, cached=False)
preprocess = StageTask("preprocess", "preprocess", stages.preprocess)
train_tagger = StageTask("train", "train", stages.train_tagger)
evaluate_predictor = StageTask("train", "train", stages.evaluate_predictor)
train_predictor = StageTask("train", "train", stages.train_predictor)
correlate_tags = StageTask("train", "train", stages.correlate_tags)
extract = StageTask("extract", "extract", stages.extract)
carry_over = StageTask("assemble", "assemble", stages.carry_over)
assemble = StageTask("assemble", "assemble", stages.assemble)
render = StageTask("render", "render", _render, local=True)
