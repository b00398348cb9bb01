"""Tells staff who is behind a remark, a pattern or a concern, and logs that they asked."""

from fastapi import APIRouter

from ...schemas.drafts import Row
from ...schemas.sheets import SQUAD_KEY
from .evidence import rater_patterns
from .posted import PostedFields
from .staff_request import FromStaff, NotFound, StaffRequest

router = APIRouter()


@router.post("/lookup/remark")
def look_up_remark(request: FromStaff, posted: PostedFields) -> Row:
    squad = request.squad()
    rows = squad.remarks.filter(remark_id=posted.target).to_dicts()
    if not rows:
        raise NotFound
    _log_look_up(request, rows[0], "remark", posted.target)
    with request.records() as records:
        found = records.writers(rows[0], [row["rater_id"] for row in rows])
    return {"writer": f"{found}, who wrote: “{rows[0]['text']}”"}


@router.post("/lookup/pattern")
def look_up_pattern(request: FromStaff, posted: PostedFields) -> Row:
    squad = request.squad()
    pattern = next((row for row in rater_patterns(squad) if row["id"] == posted.target), None)
    if pattern is None:
        raise NotFound
    about = squad.place.columns() | pattern
    _log_look_up(request, about, "pattern", pattern["pattern"])
    with request.records() as records:
        return {"writer": records.writers(about, pattern["rater_ids"])}


@router.post("/lookup/concern")
def look_up_concern(request: FromStaff, posted: PostedFields) -> Row:
    concern = request.concern(posted.target)
    _log_look_up(request, concern, "concern", posted.target)
    with request.records() as records:
        return {"writer": records.concern_writer(concern)}


def _log_look_up(request: StaffRequest, about: Row, kind: str, target: str) -> None:
    """Comes first, so that no name leaves unless the asking is on record."""
    where = {name: about[name] for name in ("cycle", "iteration", *SQUAD_KEY, "candidate_id")}
    request.record("lookups", **where, kind=kind, target=target)
