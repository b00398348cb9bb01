"""Stopping peerbrief from the page, for someone who started it with a double-click."""

from fastapi import APIRouter, Request

from ...schemas.drafts import Row
from .staff_request import FromStaff, NotFound

router = APIRouter()


@router.post("/stop")
def stop(request: FromStaff, asked: Request) -> Row:
    if not request.may_stop:
        raise NotFound
    asked.app.state.stop.set()
    return {"stopped": True}
