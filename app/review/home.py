"""The home page."""

from urllib.parse import urlencode

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse, RedirectResponse

from ...flows.inputs.inbox import list_input_files
from ...flows.request import Request
from ...sql.store import refuse_lost_store
from ...tasks.render.brief import STYLE
from .bring import tray_of
from .frame import page
from .signer import has_chosen
from .staff_request import FromStaff
from .standing import Standing
from .start import welcome_page

MOST_SQUADS = 12
router = APIRouter()


@router.get("/")
def home_page(request: FromStaff) -> Response:
    if request.asked.keys() & {"cycle", "find", "page"}:  # The queue's address, as a bookmark may have it.
        query = {name: value for name, value in request.asked.items() if name != "token"}
        return RedirectResponse(f"/forms?{urlencode(query)}", 303)
    workspace, in_tray = request.workspace, len(tray_of(request).contents().files)
    refuse_lost_store(workspace)
    if not (workspace.store.exists() or in_tray or list_input_files(workspace, Request())):
        return welcome_page(request)
    if not workspace.private.is_dir():  # Someone has made an inbox by hand.
        workspace.create(workspace.root)
    standing = Standing(request, in_tray)
    if standing.is_empty and not standing.is_running:
        return welcome_page(request)
    signer = {"may_rename": not request.given_link.is_named, "has_chosen": has_chosen(workspace, request.given_link)}
    shown = {"standing": standing, "folder": workspace.root, "most_squads": MOST_SQUADS}
    return page("home", request, **shown, **signer)


@router.get("/brief.css")
def brief_style() -> Response:
    return FileResponse(STYLE)
