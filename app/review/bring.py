"""The page on which staff bring files, say what the files leave open, and take them in."""

from typing import Annotated, Literal

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field, StringConstraints

from ...flows.bringing.plan import Plan, look_over, put_in_inbox
from ...flows.bringing.tray import Contents, Tray, checked_cycle
from ...flows.bringing.unpacking import too_large, unpack
from ...flows.request import KINDS
from ...flows.runtime.freshness import following_request
from ...schemas import limits
from ...schemas.drafts import Row
from ...schemas.errors import InputError, StoreError
from ...schemas.failures import describe_failure
from ...schemas.limits import MAX_ITERATION
from ...schemas.wording import counted
from ...schemas.workspace import Workspace, utc_now
from ...tasks.review.editing import Conflict
from ..settings_text import with_choices
from .bring_choices import column_meanings, meaning_label, question_lines
from .frame import page
from .posted import PostedFields
from .staff_request import FromStaff, NotFound, StaffRequest

router = APIRouter()
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2_000)]


class Listed(BaseModel):
    files: set[str] = Field(max_length=limits.MAX_BROUGHT_FILES)


class Said(Listed):
    """An empty value takes back what was said."""

    about: Literal["cycle", "iteration", "kind"]
    value: Text


class Chosen(BaseModel):
    about: Literal["header", "doubt", "rubric"]
    key: Text = ""
    value: Text


def tray_of(request: StaffRequest) -> Tray:
    return Tray(request.workspace, request.given_link.name, request.link.unit)


@router.get("/bring")
def bring_page(request: FromStaff) -> Response:
    tray, fault = tray_of(request), None
    contents, plan = Contents(), Plan([], request.setup.settings)
    if tray.contents().files:
        with tray.held() as contents:
            try:
                plan = look_over(tray, contents)
            except StoreError:
                raise
            except Exception as error:  # The page must still let the person remove whatever file it is.
                fault = describe_failure(error)
    rubric = plan.settings.rubric
    shown = {"plan": plan, "contents": contents, "fault": fault, "limits": limits, "kinds": KINDS}
    choices = {"meanings": column_meanings(rubric), "meaning_label": meaning_label, "question_lines": question_lines}
    return page("bring", request, **shown, **choices, words=rubric.words)


@router.post("/bring/file")
async def bring_file(request: FromStaff, upload: Request) -> Row:
    """The body is one file or zip."""
    name, data, size = request.asked.get("name", "") or "file", bytearray(), 0
    async for chunk in upload.stream():  # To its end, or the browser would not hear the refusal.
        size += len(chunk)
        data += chunk if size <= limits.MAX_FILE_BYTES else b""
    if size > limits.MAX_FILE_BYTES:
        raise too_large(name)
    return await run_in_threadpool(_keep, request, name, bytes(data))


def _keep(request: StaffRequest, name: str, data: bytes) -> Row:
    if not (files := unpack(name, data)):
        return {"added": 0, "repeated": 0}
    Workspace.create(request.workspace.root)
    added = tray_of(request).add(files)
    return {"added": added, "repeated": len(files) - added}


@router.post("/bring/say")
def say(request: FromStaff, said: Said) -> Row:
    value: str | int | None = said.value or None
    if said.value and said.about == "cycle":
        value = checked_cycle(said.value)
    elif said.value and said.about == "iteration":
        if not (said.value.isdecimal() and 0 < (value := int(said.value)) <= MAX_ITERATION):
            raise InputError(f"An iteration is a whole number from 1 to {MAX_ITERATION}.")
    elif said.value and said.value not in KINDS:
        raise InputError(f"A transcript's kind is one of: {', '.join(KINDS)}.")
    with _existing_tray(request).changing() as contents:
        for file in contents.files:
            if file.id in said.files:
                setattr(file, said.about, value)
    return {}


@router.post("/bring/choose")
def choose(request: FromStaff, chosen: Chosen) -> Row:
    """These become settings, which hold for every unit."""
    if request.link.unit:
        raise NotFound
    with _existing_tray(request).changing() as contents:
        if chosen.about == "rubric":
            contents.use_found_rubric = chosen.value == "found"
        elif chosen.about == "doubt":
            contents.answers[chosen.key] = chosen.value
        elif not chosen.value:
            contents.headers.pop(chosen.key, None)
        elif chosen.key and any(chosen.value in group for group in column_meanings(None).values()):
            contents.headers[chosen.key] = chosen.value
        else:
            raise InputError("That is no meaning of a column. Choose one from the list.")
    return {}


@router.post("/bring/remove")
def remove(request: FromStaff, listed: Listed) -> Row:
    """By their ids, so that files which another tab has brought since are kept."""
    with _existing_tray(request).changing() as contents:
        contents.files = [file for file in contents.files if file.id not in listed.files]
    return {}


@router.post("/bring/take")
def take(request: FromStaff, posted: PostedFields) -> Row:
    tray, home = _existing_tray(request), {"go": request.address("/")}
    with tray.changing() as contents:
        plan = look_over(tray, contents)
        if not plan.to_take:
            return {"message": "No file is waiting. Another tab may have taken them in."} | home
        if plan.version != posted.version or plan.is_open:
            raise Conflict("The files, or what is to become of them, have changed since this page was drawn.")
        _remember(request.workspace, contents, plan)
        put_in_inbox(tray, contents, plan)
        request.background_runs.ask(following_request(request.workspace, take_in=True))
    return {"message": f"Taking in {counted(len(plan.to_take), 'file')}."} | home


def _existing_tray(request: StaffRequest) -> Tray:
    if not request.workspace.private.is_dir():
        raise InputError("No file has been brought yet.")
    return tray_of(request)


def _remember(workspace: Workspace, contents: Contents, plan: Plan) -> None:
    """Writes the person's choices into the settings. Settings whose rubric is replaced are first copied."""
    offer = plan.offer if plan.offer and plan.offer.used else None
    if not (offer or contents.headers):
        return
    before = workspace.settings.read_text(encoding="utf-8-sig") if workspace.settings.exists() else ""
    if before and offer and not offer.is_first:
        workspace.write(workspace.root / f"peerbrief-until-{utc_now():%Y-%m-%d-%H%M%S}.toml", before)
    workspace.write(workspace.settings, with_choices(before, contents.headers, offer and offer.fit.rubric))
