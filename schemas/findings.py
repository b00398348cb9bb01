"""The two things found in a transcript that staff may change: action items and debrief points."""

from dataclasses import dataclass

POINT_KINDS = ("decision", "went_well", "to_improve")
STATUS_AFTER = {"close": "closed", "dismiss": "dismissed", "reopen": "open"}


@dataclass(frozen=True)
class Finding:
    noun: str
    command: str  # The one that lists and changes them.
    table: str
    listing: str  # The query that lists them with their transcripts' facts.
    id: str
    text: str  # The column that says what one is.
    fields: tuple[str, ...]  # What staff may correct.
    states: tuple[str, ...]
    listed: tuple[str, ...]  # The columns of a list.
    also_exported: tuple[str, ...]

    @property
    def exported(self) -> tuple[str, ...]:
        return self.listed + self.also_exported


ITEM = Finding(
    noun="item",
    command="actions",
    table="action_items",
    listing="action_item_list",
    id="item_id",
    text="description",
    fields=("description", "owner", "timeframe", "due"),
    states=("open", "closed", "dismissed"),
    listed=("item_id", "status", "transcript_id", "owner", "timeframe", "due", "description"),
    also_exported=("owner_id", "cycle", "team_id", "kind", "agreed", "confidence", "corrected", "words"),
)
POINT = Finding(
    noun="point",
    command="points",
    table="debrief_points",
    listing="debrief_point_list",
    id="point_id",
    text="text",
    fields=("text", "kind"),
    states=("open", "dismissed"),
    listed=("point_id", "status", "transcript_id", "kind", "text"),
    also_exported=("cycle", "team_id", "date", "transcript_kind", "confidence", "corrected", "words"),
)
FINDINGS = {finding.noun: finding for finding in (ITEM, POINT)}
