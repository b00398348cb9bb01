"""All that the store holds on one squad, as the rules of editing and signing need it."""

from dataclasses import dataclass

import polars as pl

from ...schemas.context import Place, Setup
from ...schemas.drafts import Result, Row
from ...schemas.school_words import Words

ByCandidate = dict[str, list[Row]]


@dataclass
class SquadFile:
    place: Place
    setup: Setup
    people: dict[str, Row]  # Rows of the queue.
    members: dict[str, Row]
    drafts: dict[str, Result]
    remarks: pl.DataFrame
    rankings: pl.DataFrame
    marks: pl.DataFrame
    scores: pl.DataFrame
    edits: ByCandidate
    signatures: ByCandidate
    kept: ByCandidate
    concerns: list[Row]
    action_items: ByCandidate
    closing_early: str | None
    out_of_date: str | None

    def __post_init__(self) -> None:
        self.with_open_concern = {row["candidate_id"] for row in self.concerns if blocks_signing(row)}
        # Kept as read, since `Records` puts shorter lists in their place for a link with a limit.
        self._facts = self.drafts, self.edits, self.signatures, self.concerns, self.action_items, self.out_of_date

    @property
    def words(self) -> Words:
        return self.setup.settings.rubric.words

    def facts(self) -> object:
        """Equal for two readings only if nothing that signing depends on changed between them."""
        return self._facts


def blocks_signing(concern: Row) -> bool:
    return concern["level"] == "concern" and not concern["actions"]
