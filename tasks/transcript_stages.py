"""The stages for transcripts, as workers run them. Files of every kind share `stages.ingest`.

Each imports its libraries only when called, so that a workspace without transcripts never loads them.
"""

import polars as pl

from ..schemas.context import Setup
from ..schemas.stage_tables import (
    CarriedOver,
    Correlated,
    CountedTurns,
    OwnTags,
    Predicted,
    Reports,
    TalkFindings,
    TranscriptRecord,
    ValidatedTranscripts,
)


def validate(subject: str, setup: Setup, record: TranscriptRecord) -> ValidatedTranscripts:
    from .validate.transcripts import validate_transcripts

    return ValidatedTranscripts(**validate_transcripts(record._asdict()))


def preprocess(subject: str, setup: Setup, turns: pl.DataFrame, matches: pl.DataFrame) -> CountedTurns:
    from .preprocess.turns import preprocess_turns

    return preprocess_turns(turns, matches)


def train_tagger(subject: str, setup: Setup, turns: pl.DataFrame) -> OwnTags:
    from .train.transcript_models import tag_with_own_tags

    return tag_with_own_tags(turns, setup.settings.transcripts)


def train_predictor(subject: str, setup: Setup, turns: pl.DataFrame, transcripts: pl.DataFrame) -> Predicted:
    """For the transcripts that have no score."""
    from .train.transcript_models import predict_scores

    return predict_scores(turns, transcripts, setup.settings.transcripts)


def evaluate_predictor(subject: str, setup: Setup, turns: pl.DataFrame, scores: pl.DataFrame) -> Predicted:
    from .train.transcript_models import evaluate_scores

    return evaluate_scores(turns, scores, setup.settings.transcripts)


def correlate_tags(subject: str, setup: Setup, scores: pl.DataFrame, *batches: TalkFindings) -> Correlated:
    from .train import transcript_models

    tags, speakers = pl.concat(b.speaker_tags for b in batches), pl.concat(b.speakers for b in batches)
    return Correlated(transcript_models.correlate_tags(tags, speakers, scores))


def extract(
    subject: str, setup: Setup, counted: CountedTurns, days: pl.DataFrame, tags: pl.DataFrame | None
) -> TalkFindings:
    from .extract.talk import extract_talk

    return extract_talk(counted, days, tags, setup.settings.transcripts)


def carry_over(
    subject: str,
    setup: Setup,
    transcripts: pl.DataFrame,
    speakers: pl.DataFrame,
    action_items: pl.DataFrame,
    action_changes: pl.DataFrame,
) -> CarriedOver:
    from .assemble.carry_over import carry_over

    return carry_over(transcripts, speakers, action_items, action_changes)


def assemble(
    subject: str,
    setup: Setup,
    findings: TalkFindings,
    transcripts: pl.DataFrame,
    action_changes: pl.DataFrame,
    predicted: Predicted,
    carried: pl.DataFrame,
) -> Reports:
    from .assemble.debriefs import assemble_debriefs

    return assemble_debriefs(findings, transcripts, action_changes, predicted, carried)


def render(
    subject: str, setup: Setup, reports: pl.DataFrame, calendars: pl.DataFrame, existing: pl.DataFrame
) -> pl.DataFrame:
    from .render.debriefs import render_calendars, render_debriefs

    return pl.concat([render_debriefs(reports, setup, existing), render_calendars(calendars)])
