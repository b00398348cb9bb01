"""The welcome to an empty workspace, and what a newcomer chooses there."""

import threading

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from ...flows.request import Request
from ...schemas.drafts import Row
from ...schemas.errors import InputError
from ...schemas.workspace import Workspace
from ..demo.examples import write_example
from .frame import page
from .posted import PostedFields
from .signer import choose_name
from .staff_request import FromStaff, NotFound, StaffRequest
from .workspaces import DEMOS

LONGEST_NAME = 80
router = APIRouter()
_writing_demo = threading.Lock()


def welcome_page(request: StaffRequest) -> Response:
    demos = [name for name in DEMOS if request.workspaces.has(name)]
    return page("welcome", request, folder=request.workspace.root, demos=demos)


@router.post("/start/demo")
def start_demo(request: FromStaff) -> Response:
    """In a folder of its own. One that is there already is opened as it was left."""
    name = request.asked.get("example", "")
    if name not in DEMOS or not request.workspaces.has(name):
        raise NotFound
    workspace, runs = request.workspaces.workspace(name), request.workspaces.background_runs(name)
    with _writing_demo:
        if not (workspace.demo_mark.exists() and (workspace.store.exists() or runs.is_taking_in)):
            write_example(Workspace.create(workspace.root), DEMOS[name])
            runs.ask(Request())
    return RedirectResponse(f"/?as={request.tag_for(name)}", 303)


@router.post("/start/name")
def set_name(request: FromStaff, posted: PostedFields) -> Row:
    if request.given_link.is_named:
        raise NotFound
    name = " ".join(posted.needed_text().split())
    if len(name) > LONGEST_NAME:
        raise InputError(f"A name may have up to {LONGEST_NAME} characters. Shorten it.")
    choose_name(Workspace.create(request.workspace.root), request.given_link, name)
    return {"message": f"You now sign as {name}."}
