"""What is read off a batch of transcripts: each turn's tags, each speaker's profile, and the action items."""

import polars as pl

from ...schemas.settings import Transcripts
from ...schemas.stage_tables import CountedTurns, TalkFindings
from ...schemas.transcripts import ActionItems, SpeakerTags, Turns
from ...schemas.workspace import digest
from ..models.tagger.turn_tagger import TurnTagger
from .actions import find_action_items

_TURN = ["transcript_id", "turn"]


def extract_talk(
    counted: CountedTurns, days: pl.DataFrame, own_tags: pl.DataFrame | None, settings: Transcripts
) -> TalkFindings:
    turns, speakers = counted
    tags = TurnTagger.default().predict(turns) if own_tags is None else own_tags
    tagged = Turns.check(turns.join(tags, on=_TURN, validate="1:1", maintain_order="left"))
    dated = turns.join(days, on="transcript_id", validate="m:1", maintain_order="left")
    found = find_action_items(dated, method=settings.action_items)
    return TalkFindings(tagged, speakers, _profiles(tagged), _items(found, turns, speakers))


def _profiles(turns: pl.DataFrame) -> pl.DataFrame:
    who = ["transcript_id", "speaker"]
    tags = turns.select(*who, tag="tags", total=pl.len().over(who)).explode("tag", empty_as_null=False)
    profiles = tags.group_by(*who, "tag").agg(turns=pl.len(), share=pl.len() / pl.first("total"))
    return SpeakerTags.check(profiles.sort(*who, "tag"))


def _items(found: pl.DataFrame, turns: pl.DataFrame, speakers: pl.DataFrame) -> pl.DataFrame:
    """An item's id comes from its words, so it stays when other turns are added or taken out."""
    texts = {row[:2]: row[2] for row in turns.select(*_TURN, "text").iter_rows()}
    ids = {row[:2]: row[2] for row in speakers.select("transcript_id", "speaker", "candidate_id").iter_rows()}
    place = pl.int_range(1, pl.len() + 1)
    numbered = found.with_columns(
        position=place.over("transcript_id"), repeat=place.over("transcript_id", "description")
    )
    return ActionItems.of(
        item
        | {
            "item_id": digest(item["transcript_id"], item["description"], item["repeat"])[:10],
            "owner_id": ids.get((item["transcript_id"], item["owner"])),
            "words": " ".join(texts[item["transcript_id"], turn] for turn in item["description_turns"]),
            "status": "open",
            "corrected": False,
        }
        for item in numbered.iter_rows(named=True)
    )
