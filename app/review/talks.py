"""Transcripts as one link may see them. A link with a unit has the shared talks whose team is one of its squads."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property

from ...flows.findings import correct, items_calendar, list_findings, set_status
from ...flows.request import Request
from ...flows.runtime.outputs import Outputs
from ...flows.runtime.plan import stale_transcripts
from ...schemas.drafts import Row, unit_of
from ...schemas.findings import Finding
from ...sql.store import Store, open_store
from .staff_request import NotFound, StaffRequest


class Talks:
    def __init__(self, store: Store, request: StaffRequest) -> None:
        self._store, self._request = store, request

    @cached_property
    def by_id(self) -> dict[str, Row]:
        """The latest first."""
        link, rows = self._request.link, self._store.rows("talk_list")
        own = (row for row in rows if link.unit is None or (row["shared"] and link.covers(unit_of(row))))
        return {row["transcript_id"]: row for row in own}

    def asked_for(self) -> Row:
        if (talk := self.by_id.get(self._request.asked.get("talk", ""))) is None:
            raise NotFound
        return talk

    def findings(self, finding: Finding) -> list[Row]:
        """Those of the talk that the address names. If it names none, those of all, but private ones only if asked."""
        if "talk" in self._request.asked:
            wanted = {self.asked_for()["transcript_id"]}
        else:
            private = self._request.asked.get("private") == "1"
            wanted = {id_ for id_, talk in self.by_id.items() if talk["shared"] or private}
        return [row for row in list_findings(self._store, finding) if row["transcript_id"] in wanted]

    def rows(self, table: str) -> list[Row]:
        """Those of the talk that the address names."""
        return self._store.table_rows(table, transcript_id=self.asked_for()["transcript_id"])

    def calendar(self, items: list[Row]) -> bytes | None:
        """`items` are from `findings`, which has decided about private ones."""
        return items_calendar(self._store, items, private=True)

    def set_status(self, finding: Finding, row: Row, status: str) -> None:
        set_status(self._store, finding, row[finding.id], status)

    def correct(self, finding: Finding, row: Row, asked: Mapping[str, str]) -> None:
        correct(self._store, finding, row[finding.id], asked, covers=self._request.link.covers)

    def reports_are_current(self) -> bool:
        """A change to one talk may reach the reports of its team's later ones, so they count as one."""
        outputs = Outputs(self._request.workspace)
        return not stale_transcripts(self._store, self._request.setup, outputs, Request())


@contextmanager
def open_talks(request: StaffRequest) -> Iterator[Talks]:
    with open_store(request.workspace) as store:
        yield Talks(store, request)
