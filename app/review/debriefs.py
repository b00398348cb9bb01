"""The Debriefs pages: each talk's items and points with the words behind them, and staff's changes to those."""

from datetime import date
from typing import Literal

from fastapi import APIRouter, Response

from ...schemas.drafts import Row
from ...schemas.findings import FINDINGS, ITEM, POINT, STATUS_AFTER, Finding
from ...tasks.assemble.debriefs import words_behind
from ...tasks.review.editing import Conflict
from ...tasks.text.folding import fold_text
from .frame import page
from .paging import in_pages
from .posted import PostedFields, Text
from .published import why_behind
from .staff_request import FromStaff, NotFound
from .talks import open_talks

TALKS_PER_PAGE = 25
router = APIRouter()


class Correction(PostedFields):
    """Each of a finding's fields as it is now typed, and as it was when the editor was drawn."""

    description: Text = ""
    owner: Text = ""
    timeframe: Text = ""
    due: Text = ""
    kind: Text = ""
    was_description: Text = ""
    was_owner: Text = ""
    was_timeframe: Text = ""
    was_due: Text = ""
    was_text: Text = ""
    was_kind: Text = ""

    def changed(self, finding: Finding) -> dict[str, str]:
        """Only these are saved, so another tab's correction of another field stays."""
        typed = {field: getattr(self, field) for field in finding.fields}
        return {field: text for field, text in typed.items() if text.split() != getattr(self, f"was_{field}").split()}


@router.get("/debriefs")
def debriefs_page(request: FromStaff) -> Response:
    with open_talks(request) as talks:
        every = list(talks.by_id.values())
    find = request.asked.get("find", "")
    found = [talk for talk in every if _fits(talk, find.split())]
    pages, number = in_pages(found, TALKS_PER_PAGE, request.number("page"))
    paging = {"number": number, "pages": len(pages), "find": find}
    return page("debriefs", request, every=every, talks=pages[number - 1], today=date.today(), **paging)


def _fits(talk: Row, sought: list[str]) -> bool:
    """Each word that was typed starts a word of the facts. "A/2" is one word, and so is a day."""
    facts = fold_text(" ".join(str(talk[name] or "") for name in ("transcript_id", "team_id", "kind", "date")))
    return all(f" {fold_text(word)}" in f" {facts}" for word in sought)


@router.get("/debrief")
def debrief_page(request: FromStaff) -> Response:
    with open_talks(request) as talks:
        talk = talks.asked_for()
        turns, speakers, changes = map(talks.rows, ("turns", "speakers", "action_changes"))
        found = {finding: talks.findings(finding) for finding in (ITEM, POINT)}
        behind = None if talks.reports_are_current() else why_behind(request)
    by_number = {turn["turn"]: turn for turn in turns}
    shown = {
        finding.table: [row | {"quoted": words_behind(finding, row, by_number)} for row in rows]
        for finding, rows in found.items()
    }
    return page(
        "debrief",
        request,
        talk=talk,
        speakers=sorted(row["speaker"] for row in speakers if row["speaker"]),
        version=max((change["change_id"] for change in changes), default=0),
        behind=behind,
        today=date.today(),
        **shown,
    )


@router.post("/debrief/{noun}")
def change(request: FromStaff, noun: Literal["item", "point"], posted: Correction) -> Row:
    finding, status = FINDINGS[noun], STATUS_AFTER.get(posted.verb)
    if status is None and posted.verb != "correct":
        raise NotFound
    with open_talks(request) as talks:
        changes = [change for change in talks.rows("action_changes") if change["item_id"] == posted.target]
        row = next((row for row in talks.findings(finding) if row[finding.id] == posted.target), None)
        if row is None:
            raise Conflict(f"That {noun} is no longer in this talk.")
        asked = {} if status else posted.changed(finding)
        if not asked and status in (None, row["status"]):
            return {"message": f"The {noun} is {status} already." if status else "Nothing was changed."}
        seen = int(posted.version) if posted.version.isdecimal() and len(posted.version) < 10 else 0
        if any(change["change_id"] > seen for change in changes):
            raise Conflict(f"This {noun} was changed in another tab, or by someone else.")
        if status:
            talks.set_status(finding, row, status)
        else:
            talks.correct(finding, row, asked)
    request.background_runs.ask()
    return {"message": f"The {noun} is {status or 'corrected'}. The report follows."}
