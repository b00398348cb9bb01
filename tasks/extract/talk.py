"""What is read off a batch of transcripts: each turn's tags, each speaker's profile, the items and the points."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from ...schemas.findings import ITEM, POINT, Finding
from ...schemas.settings import Transcripts
from ...schemas.stage_tables import CountedTurns, TalkFindings
from ...schemas.transcripts import ActionItems, DebriefPoints, SpeakerTags, Turns
from ...schemas.workspace import digest
from ..models.tagger.turn_tagger import TurnTagger
from .actions import items_in
from .debriefs.talks import talks_in
from .points import points_in

_TURN = ["transcript_id", "turn"]


def extract_talk(
    counted: CountedTurns, days: pl.DataFrame, own_tags: pl.DataFrame | None, settings: Transcripts
) -> TalkFindings:
    turns, speakers = counted
    tags = TurnTagger.default().predict(turns) if own_tags is None else own_tags
    tagged = Turns.check(turns.join(tags, on=_TURN, validate="1:1", maintain_order="left"))
    dated = turns.join(days, on="transcript_id", validate="m:1", maintain_order="left")
    talks = list(talks_in(turns))
    found = items_in(talks, dated, settings.action_items)
    points = DebriefPoints.of(_as_stored(POINT, points_in(talks, turns), turns, quoting="turns"))
    return TalkFindings(tagged, speakers, _profiles(tagged), _items(found, turns, speakers), points)


def _profiles(turns: pl.DataFrame) -> pl.DataFrame:
    who = ["transcript_id", "speaker"]
    tags = turns.select(*who, tag="tags", total=pl.len().over(who)).explode("tag", empty_as_null=False)
    profiles = tags.group_by(*who, "tag").agg(turns=pl.len(), share=pl.len() / pl.first("total"))
    return SpeakerTags.check(profiles.sort(*who, "tag"))


def _items(found: pl.DataFrame, turns: pl.DataFrame, speakers: pl.DataFrame) -> pl.DataFrame:
    ids = {row[:2]: row[2] for row in speakers.select("transcript_id", "speaker", "candidate_id").iter_rows()}
    return ActionItems.of(
        item | {"owner_id": ids.get((item["transcript_id"], item["owner"]))}
        for item in _as_stored(ITEM, found, turns, quoting="description_turns")
    )


def _as_stored(finding: Finding, found: pl.DataFrame, turns: pl.DataFrame, quoting: str) -> Iterator[dict[str, Any]]:
    """An id comes from the wording, so it stays when other turns are added or taken out."""
    texts = {row[:2]: row[2] for row in turns.select(*_TURN, "text").iter_rows()}
    place = pl.int_range(1, pl.len() + 1)
    numbered = found.with_columns(
        position=place.over("transcript_id"), repeat=place.over("transcript_id", finding.text)
    )
    apart = () if finding is ITEM else (finding.noun,)  # An item and a point may be worded alike.
    for row in numbered.iter_rows(named=True):
        yield row | {
            finding.id: digest(row["transcript_id"], row[finding.text], row["repeat"], *apart)[:10],
            "words": " ".join(texts[row["transcript_id"], turn] for turn in row[quoting]),
            "status": "open",
            "corrected": False,
        }
