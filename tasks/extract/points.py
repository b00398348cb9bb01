"""A debrief's points: what was decided, what went well and what to improve."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import polars as pl

from ..models.debriefs.mentions import DECISION, TO_IMPROVE, WENT_WELL
from .debriefs import threads
from .debriefs.lines import fluent, line_for, tidy
from .debriefs.talks import ReadTalk, key_types, talks_in

KINDS = {DECISION: "decision", WENT_WELL: "went_well", TO_IMPROVE: "to_improve"}
_THRESHOLD = 0.5
_ACTS_APART = 4


class Point(NamedTuple):
    turns: list[int]
    kind: str
    text: str
    confidence: float


def find_debrief_points(turns: pl.DataFrame) -> pl.DataFrame:
    """A row for each point, by transcript and then in the order spoken."""
    return points_in(talks_in(turns), turns)


def points_in(talks: Iterable[ReadTalk], turns: pl.DataFrame) -> pl.DataFrame:
    rows = [
        (read.talk.transcript_id, point.kind, point.turns, point.text, round(point.confidence, 3))
        for read in talks
        for point in sorted(_by_acts(read) if read.is_act_by_act else _by_threads(read), key=lambda each: each.turns[0])
    ]
    transcript_id, turn_list = key_types(turns)
    columns = {"kind": pl.String, "turns": turn_list, "text": pl.String, "confidence": pl.Float64}
    return pl.DataFrame(rows, {"transcript_id": transcript_id} | columns, orient="row")


def _by_threads(read: ReadTalk) -> Iterator[Point]:
    for thread in read.threads:
        confidence = threads.confidence(thread)
        if thread.kind in KINDS and confidence >= _THRESHOLD and not threads.is_called_off(thread):
            line = line_for(read.script, thread)
            turns = line.turns | threads.turns_of(read.script, threads.wordings(thread))
            yield Point(sorted(turns), KINDS[thread.kind], line.text, confidence)


def _by_acts(read: ReadTalk) -> Iterator[Point]:
    """Flagged acts close together are one point, in the words of the surest."""
    said = read.talk.utterances
    for kind, confidences in ((DECISION, read.reading.decision), (TO_IMPROVE, read.reading.problem)):
        flagged = np.flatnonzero(confidences >= _THRESHOLD)
        for run in filter(len, np.split(flagged, np.flatnonzero(np.diff(flagged) > _ACTS_APART) + 1)):
            surest = run[confidences[run].argmax()]
            text = tidy(fluent(said[surest].text))
            yield Point(sorted({said[at].turn for at in run}), KINDS[kind], text, float(confidences[surest]))
