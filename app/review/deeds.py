"""What staff do on the page. Each answers with a message for it to show."""

import shlex
import unicodedata
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import AfterValidator, BaseModel, StringConstraints

from ...flows.request import Request
from ...reports.bank import placeholder_fault
from ...schemas.drafts import Row
from ...schemas.errors import InputError
from ...schemas.sheets import SQUAD_KEY
from ...sql.review import iteration_of
from ..options import command_line, shown
from .catching_up import following_request
from .cautions import names_in
from .editing import Change, Conflict, check_version, save_edit
from .evidence import rater_patterns
from .form import Form
from .receipts import receipt_id, standing, version_to_receive
from .signing import keep_as_signed, sign_forms
from .visit import NotFound, Visit, Visitor

MAX_CHARACTERS = 10_000
router = APIRouter()


def _printable(text: str) -> str:
    return "".join(c for c in text.replace("\t", " ") if c == "\n" or unicodedata.category(c) != "Cc").strip()


Text = Annotated[str, StringConstraints(max_length=MAX_CHARACTERS), AfterValidator(_printable)]


class Said(BaseModel):
    """The fields of any of the page's forms."""

    verb: Text = ""
    target: Text = ""
    text: Text = ""
    reason: Text = ""
    version: Text = ""
    accept: bool = False
    versions: dict[str, str] = {}

    def needed_text(self) -> str:
        if not self.text:
            raise InputError("Nothing was saved, as the text is empty. Write it, and save again.")
        return self.text


@router.post("/form/edit")
def edit(visit: Visitor, said: Said) -> Row:
    change = Change(said.verb, said.target, said.text, said.reason)
    save_edit(visit.workspace, visit.form(), change, said.version, visit.link.name)
    visit.catching_up.ask()
    return {"message": {"undo": "Undone.", "redo": "Redone."}.get(said.verb, "Saved.")}


@router.post("/form/sign")
def sign_form(visit: Visitor, said: Said) -> Row:
    form = visit.form()
    check_version(form, said.version)
    warnings = sign_forms(visit.workspace, [form], visit.link.name, said.reason, accept_disclosure=said.accept)
    visit.catching_up.ask()
    onward = {} if warnings else {"go": visit.address("/next", visit.place, id=form.candidate)}
    return {"message": " ".join([f"Signed {form.name}.", *warnings])} | onward


@router.post("/form/keep")
def keep_form(visit: Visitor, said: Said) -> Row:
    form = visit.form()
    check_version(form, said.version)
    keep_as_signed(visit.workspace, form, visit.link.name, said.reason)
    visit.catching_up.ask()
    kept = {"message": f"Kept the form of {form.name} as signed."}
    return kept | {"go": visit.address("/next", visit.place, id=form.candidate)}


@router.post("/squad/sign")
def sign_squad(visit: Visitor, said: Said) -> Row:
    squad = visit.squad()
    if not said.versions or said.versions.keys() - squad.people.keys():
        raise NotFound
    forms = [Form(squad, candidate) for candidate in said.versions]
    for form in forms:
        check_version(form, said.versions[form.candidate])
    warnings = sign_forms(visit.workspace, forms, visit.link.name)
    visit.catching_up.ask()
    return {"message": " ".join([f"Signed {len(forms)}, and closed the squad.", *warnings])}


@router.post("/form/receipt/{kind}")
def receipt(visit: Visitor, kind: Literal["delivery", "rebuttal"], said: Said) -> Row:
    form = visit.form()
    version = version_to_receive(form, said.version)
    text = said.needed_text() if kind == "rebuttal" else said.text
    visit.record("receipts", **_about(form), version=version, kind=kind, text=text)
    return {"message": f"Recorded the {kind} of version {version}."}


@router.post("/form/retract")
def retract_receipt(visit: Visitor, said: Said) -> Row:
    form = visit.form()
    with visit.records() as records:
        receipts = standing(records.receipts(form.squad, form.candidate))
    wrong = next((row for row in receipts if receipt_id(row) == said.target), None)
    if wrong is None:
        raise Conflict("That record no longer stands.")
    visit.record("receipts", **_about(form), version=wrong["version"], kind="retraction", text=said.target)
    return {"message": f"Took back the {wrong['kind']}. The history keeps both records."}


def _about(form: Form) -> Row:
    return iteration_of(form.squad.place) | {"candidate_id": form.candidate}


@router.post("/concern/action")
def concern_action(visit: Visitor, said: Said) -> Row:
    visit.record_concern_action(visit.concern(said.target), said.needed_text())
    visit.catching_up.ask()
    return {"message": "Recorded. The concern is closed."}


@router.post("/lookup/remark")
def look_up_remark(visit: Visitor, said: Said) -> Row:
    squad = visit.squad()
    rows = squad.remarks.filter(remark_id=said.target).to_dicts()
    if not rows:
        raise NotFound
    _log_look_up(visit, rows[0], "remark", said.target)
    with visit.records() as records:
        found = records.writers(rows[0], [row["rater_id"] for row in rows])
    return {"writer": f"{found}, who wrote: “{rows[0]['text']}”"}


@router.post("/lookup/pattern")
def look_up_pattern(visit: Visitor, said: Said) -> Row:
    squad = visit.squad()
    pattern = next((row for row in rater_patterns(squad) if row["id"] == said.target), None)
    if pattern is None:
        raise NotFound
    about = squad.place.columns() | pattern
    _log_look_up(visit, about, "pattern", pattern["pattern"])
    with visit.records() as records:
        return {"writer": records.writers(about, pattern["rater_ids"])}


@router.post("/lookup/concern")
def look_up_concern(visit: Visitor, said: Said) -> Row:
    concern = visit.concern(said.target)
    _log_look_up(visit, concern, "concern", said.target)
    with visit.records() as records:
        return {"writer": records.concern_writer(concern)}


def _log_look_up(visit: Visit, about: Row, kind: str, target: str) -> None:
    """Comes first, so that no name leaves unless the asking is on record."""
    where = {name: about[name] for name in ("cycle", "iteration", *SQUAD_KEY, "candidate_id")}
    visit.record("lookups", **where, kind=kind, target=target)


@router.post("/form/offer")
def offer(visit: Visitor, said: Said) -> Row:
    """The sentence waits in a file, as the bank speaks on every unit's forms."""
    sentence, workspace = " ".join(said.needed_text().split()), visit.workspace
    if names := names_in(sentence, visit.squad().members.values()):
        raise InputError(f"A sentence for the bank must suit any candidate. Take out the name {names[0]}.")
    if fault := placeholder_fault("", sentence):
        raise InputError(f"The bank cannot take this sentence: {fault}.")
    file = workspace.private / "bank-offers.txt"
    with file.open("a", encoding="utf-8") as offers:
        print(sentence, file=offers)
    command = command_line(workspace, f"bank add {shlex.quote(shown(file))}")
    return {"message": f"Offered. It joins the bank when someone gives: {command}"}


@router.post("/update")
def update(visit: Visitor) -> Row:
    """As `peerbrief run`, but where the schedule holds incomplete squads back, only for this one."""
    unit = "/".join(visit.squad().place.unit)
    visit.catching_up.ask(Request(unit=unit if following_request(visit.workspace).scheduled else None))
    return {"message": "Bringing the drafts up to date. This page will follow."}
