"""What staff do to forms and concerns. Each answers with a message for it to show."""

from functools import partial
from operator import setitem
from typing import Literal

from fastapi import APIRouter

from ...flows.editing import save_edit
from ...flows.request import Request
from ...flows.runtime.freshness import following_request
from ...flows.signing import keep_as_signed, sign_forms
from ...reports.bank import placeholder_fault
from ...schemas.drafts import Row
from ...schemas.errors import InputError
from ...schemas.sheets import SQUAD_KEY
from ...schemas.typed_commands import command_line, quoted, shown
from ...schemas.units import unit_name
from ...tasks.review.cautions import names_in
from ...tasks.review.editing import Change, Conflict, check_version
from ...tasks.review.form import Form
from ...tasks.review.receipts import receipt_id, standing, version_to_receive
from .posted import PostedFields
from .staff_request import FromStaff, NotFound, StaffRequest

router = APIRouter()
_drawn: dict[tuple[str, ...], int] = {}  # Forms drawn so far, for each squad that someone is signing.


@router.post("/form/edit")
def edit(request: FromStaff, posted: PostedFields) -> Row:
    change = Change(posted.verb, posted.target, posted.text, posted.reason)
    if not save_edit(request.workspace, request.form(), change, posted.version, request.link.name):
        return {"message": "Nothing was changed."}
    request.background_runs.ask()
    return {"message": {"undo": "Undone.", "redo": "Redone."}.get(posted.verb, "Saved.")}


@router.post("/form/sign")
def sign_form(request: FromStaff, posted: PostedFields) -> Row:
    form = request.form()
    check_version(form, posted.version)
    warnings = sign_forms(request.workspace, [form], request.link.name, posted.reason, accept_disclosure=posted.accept)
    request.background_runs.ask()
    onward = {} if warnings else {"go": request.address("/next", request.place, id=form.candidate)}
    return {"message": " ".join([f"Signed {form.name}.", *warnings])} | onward


@router.post("/form/keep")
def keep_form(request: FromStaff, posted: PostedFields) -> Row:
    form = request.form()
    check_version(form, posted.version)
    keep_as_signed(request.workspace, form, request.link.name, posted.reason)
    request.background_runs.ask()
    kept = {"message": f"Kept the form of {form.name} as signed."}
    return kept | {"go": request.address("/next", request.place, id=form.candidate)}


@router.post("/squad/sign")
def sign_squad(request: FromStaff, posted: PostedFields) -> Row:
    squad = request.squad()
    if not posted.versions or posted.versions.keys() - squad.people.keys():
        raise NotFound
    forms = [Form(squad, candidate) for candidate in posted.versions]
    for form in forms:
        check_version(form, posted.versions[form.candidate])
    signing = _signing(request)
    try:
        warnings = sign_forms(request.workspace, forms, request.link.name, on_drawn=partial(setitem, _drawn, signing))
    finally:
        _drawn.pop(signing, None)
    request.background_runs.ask()
    return {"message": " ".join([squad.words("Signed {count}, and closed the squad.", count=len(forms)), *warnings])}


@router.get("/squad/sign/progress")
def signing_progress(request: FromStaff) -> Row:
    return {"done": _drawn.get(_signing(request), 0)}


def _signing(request: StaffRequest) -> tuple[str, ...]:
    return request.link.tag, *(request.asked.get(name, "") for name in ("cycle", "iteration", *SQUAD_KEY))


@router.post("/form/receipt/{kind}")
def receipt(request: FromStaff, kind: Literal["delivery", "rebuttal"], posted: PostedFields) -> Row:
    form = request.form()
    version = version_to_receive(form, posted.version)
    text = posted.needed_text() if kind == "rebuttal" else posted.text
    request.record_receipt(**form.key, version=version, kind=kind, text=text)
    return {"message": f"Recorded the {kind} of version {version}."}


@router.post("/form/retract")
def retract_receipt(request: FromStaff, posted: PostedFields) -> Row:
    form = request.form()
    with request.records() as records:
        receipts = standing(records.receipts(form.squad, form.candidate))
    wrong = next((row for row in receipts if receipt_id(row) == posted.target), None)
    if wrong is None:
        raise Conflict("That record no longer stands.")
    request.record_receipt(**form.key, version=wrong["version"], kind="retraction", text=posted.target)
    return {"message": f"Took back the {wrong['kind']}. The history keeps both records."}


@router.post("/concern/action")
def concern_action(request: FromStaff, posted: PostedFields) -> Row:
    request.record_concern_action([request.concern(id_) for id_ in posted.target.split(" ")], posted.needed_text())
    request.background_runs.ask()
    return {"message": "Recorded. The concern is closed."}


@router.post("/form/offer")
def offer(request: FromStaff, posted: PostedFields) -> Row:
    """The sentence waits in a file, as the bank speaks on every unit's forms."""
    sentence, workspace = " ".join(posted.needed_text().split()), request.workspace
    squad = request.squad()
    if names := names_in(sentence, squad.members.values()):
        wording = "A sentence for the bank must suit any candidate. Take out the name {name}."
        raise InputError(squad.words(wording, name=names[0]))
    if fault := placeholder_fault("", sentence):
        raise InputError(f"The bank cannot take this sentence: {fault}.")
    file = workspace.private / "bank-offers.txt"
    with file.open("a", encoding="utf-8") as offers:
        print(sentence, file=offers)
    command = command_line(workspace, f"bank add {quoted(shown(file))}")
    return {"message": f"Offered. It joins the bank when someone gives: {command}"}


@router.post("/update")
def update(request: FromStaff) -> Row:
    """As `peerbrief run`, but where the schedule holds incomplete squads back, only for this one."""
    unit = unit_name(request.squad().place.unit)
    request.background_runs.ask(Request(unit=unit if following_request(request.workspace).scheduled else None))
    return {"message": "Bringing the drafts up to date. This page will follow."}
