"""Collects what the transcripts' tasks gave, and stores it."""

from collections import defaultdict

import polars as pl

from ...schemas.stage_tables import OwnTags, Predicted, ValidatedTranscripts
from ...schemas.transcripts import TranscriptWork
from ...schemas.workspace import calendar_beside
from ...sql.store import open_store
from ...sql.transcripts import any_talk_left, replace_transcript_results, unchanged_transcripts
from ..findings import keep_late_changes
from ..inputs.transcript_batches import Audience, Batch
from ..runtime.delivery import remove_outputs
from ..runtime.plan import known_reports
from ..runtime.session import Session
from ..runtime.stage_tasks import Future, collect, result_of
from .iteration import undrawn_notices


class TranscriptResults:
    def __init__(self, session: Session, valid: ValidatedTranscripts) -> None:
        self.session, self.transcripts = session, valid.transcripts
        self.failures_before = len(session.failures)
        self.frames: defaultdict[str, list[pl.DataFrame]] = defaultdict(list)
        self._add(transcripts=valid.transcripts, transcript_problems=valid.transcript_problems)
        self.finished: list[str] = []
        self.current: set[str] = set()
        self.last_tasks: list[Future | None] = []

    def add_audience(self, audience: Audience, predicted: Predicted, own_tags: OwnTags | None) -> list[int]:
        """Waits for its batches, and returns the places of those that were finished."""
        self._add(predictor_scores=predicted.fit.with_columns(shared=audience.shared))
        if own_tags:
            self._add(transcript_problems=own_tags.notices)
        return [at for at, batch in enumerate(audience.batches) if self._add_batch(batch, predicted.predictions)]

    def add_correlations(self, task: Future | None) -> None:
        self.last_tasks.append(task)
        if correlated := result_of(task):
            self._add(**correlated._asdict())

    def _add_batch(self, batch: Batch, predictions: pl.DataFrame) -> bool:
        outcomes, last = collect(batch.subject)
        self.last_tasks.append(last)
        findings, drafts, written = (outcomes.get(name) for name in ("extract", "assemble", "render"))
        if not (findings and drafts and written):
            return False
        changed = findings._replace(action_items=drafts.action_items, debrief_points=drafts.debrief_points)
        self._add(**changed._asdict())
        self._add(score_predictions=batch.rows_of(predictions), transcript_problems=undrawn_notices(written.files))
        self.current.update(written.files.filter("in_place")["path"])
        self.finished.extend(batch.transcripts["transcript_id"])
        self.session.say("Transcripts", len(self.finished), self.transcripts.height)
        return True

    def _add(self, **tables: pl.DataFrame) -> None:
        for name, frame in tables.items():
            self.frames[name].append(frame)

    def save(self, key: str, action_changes: pl.DataFrame) -> None:
        """`action_changes` are those that the tasks were given."""
        session = self.session
        unfinished = self.transcripts.filter(~pl.col("transcript_id").is_in(self.finished))
        with open_store(session.workspace) as store:
            kept = unchanged_transcripts(store, unfinished)
            # An old report may recall the items of a talk that has since been withdrawn or made private.
            standing = [] if any_talk_left(store, self.transcripts) else kept
            reports = unfinished.filter(pl.col("transcript_id").is_in(standing))["report"]
            still_good = filter(session.outputs.intact, [*reports, *map(calendar_beside, reports)])
            remove_outputs(session, known_reports(session.outputs) - self.current - set(still_good))
            if len(session.failures) == self.failures_before:
                self._add(transcript_work=TranscriptWork.of([{"key": key}]))
            replace_transcript_results(store, {name: pl.concat(frames) for name, frames in self.frames.items()}, kept)
            keep_late_changes(store, max(action_changes["change_id"], default=0))
