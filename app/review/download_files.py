"""The files of the Take away page. Each is made or checked when it is asked for, within the link's unit."""

import json
import threading
from pathlib import PurePosixPath
from typing import Literal

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from ...flows.blanks import make_blanks
from ...flows.inputs.signed_pdfs import signed_pdf_to_show
from ...flows.request import Request
from ...flows.upkeep.backup import backup_name, write_backup
from ...flows.upkeep.verify import verify_signed
from ...schemas.context import Place
from ...schemas.drafts import Row
from ...schemas.errors import InputError
from ...schemas.findings import FINDINGS, ITEM
from ...schemas.limits import MAX_ITERATION
from ...schemas.units import unit_name
from ...sql.unit_warehouse import read_table, table_names
from ...tasks.assemble.forms import print_order
from ...tasks.render.brief import brief_page
from ...tasks.render.forms import make_packet
from ...tasks.render.gradebook import gradebook
from ...tasks.review.editing import Conflict
from ...tasks.review.form import Form
from ...tasks.review.squad_brief import current_brief
from ...tasks.review.squad_file import SquadFile
from ..export import WRITERS
from .attachments import attachment, file_name, zipped
from .published import dashboard, iteration_data, not_ready, warehouse_part
from .queue import visible_squads
from .staff_request import FromStaff, NotFound, StaffRequest
from .talks import open_talks

STAFF_ONLY, PRIVATE = "STAFF-ONLY", "PRIVATE"
Format = Literal["xlsx", "csv"]
router = APIRouter(prefix="/download")
_backing_up = threading.Lock()


@router.get("/form")
def signed_form(request: FromStaff) -> Response:
    form = request.form()
    if not (signature := _to_hand_out(form)):
        why = "has changed since it was signed" if form.signed and form.to_sign else "is not signed in your unit"
        raise Conflict(f"The form of {form.name} {why}, so it is not given out.")
    name = file_name(form.candidate, str(form.person["last_name"]), request.place, ending="pdf")
    return attachment(signed_pdf_to_show(request.workspace, signature), name)


@router.get("/forms")
def signed_forms(request: FromStaff) -> Response:
    squad = request.squad()
    files = {PurePosixPath(row["path"]).name: pdf for row, pdf in _signed_pdfs(request, squad)}
    return attachment(zipped(files), file_name("signed-forms", squad.place, ending="zip"))


@router.get("/packet")
def packet(request: FromStaff) -> Response:
    squad = request.squad()
    signed = _signed_pdfs(request, squad)
    content = make_packet([json.loads(row["content"]) for row, _ in signed], [pdf for _, pdf in signed], squad.setup)
    return attachment(content, file_name("signed-packet", squad.place, ending="pdf"))


def _to_hand_out(form: Form) -> Row | None:
    """Its signature, unless an edit or a sheet has since called for an amendment."""
    return form.signed if form.signed_content and not form.to_sign else None


def _signed_pdfs(request: StaffRequest, squad: SquadFile) -> list[tuple[Row, bytes]]:
    """`forms` is how many the page offered, so that nobody prints a packet that lacks one without being told."""
    signatures = list(filter(None, (_to_hand_out(Form(squad, candidate)) for candidate in squad.people)))
    if len(signatures) < request.number("forms"):
        raise Conflict("A signed form here has just been changed, and is now to amend. Nothing was downloaded.")
    if not signatures:
        raise InputError("No signed form is ready here. Sign some first.")
    signatures.sort(key=lambda row: print_order(json.loads(row["content"])))
    return [(row, signed_pdf_to_show(request.workspace, row)) for row in signatures]


@router.get("/blanks")
def blanks(request: FromStaff) -> Response:
    place, unit, paper = request.place, request.asked.get("unit") or None, request.asked.get("kind") == "paper"
    with request.records() as records:
        if not (0 < place.iteration <= MAX_ITERATION and any(place.cycle == p.cycle for p in visible_squads(records))):
            raise NotFound

    def covers(squad: tuple[str, ...]) -> bool:
        return request.link.covers(squad) and Request(unit=unit).covers_unit(squad)

    files = make_blanks(request.workspace, place.cycle, place.iteration, paper=paper, covers=covers).files
    unit = unit or request.link.unit
    # Two units' clerks would otherwise bring back workbooks of one name.
    clerk = file_name("clerk", unit, place, ending="xlsx")
    files = {clerk if paper and name.endswith(".xlsx") else name: content for name, content in files.items()}
    return attachment(zipped(files), file_name("paper-sheets" if paper else "blank-sheets", unit, place, ending="zip"))


@router.get("/brief")
def brief(request: FromStaff) -> Response:
    place = request.place
    with request.records() as records:
        units = (
            unit for unit in visible_squads(records).get(place, ()) if unit_name(unit) == request.asked.get("unit")
        )
        unit = next(units, None)
        squad = records.squad(Place(place.cycle, place.iteration, unit), request.setup) if unit else None
    if not squad:
        raise NotFound
    entries = current_brief(squad, [Form(squad, candidate) for candidate in squad.people])
    content = brief_page(entries, squad.place, squad.setup.settings.rubric)
    return attachment(content, file_name(STAFF_ONLY, "brief", squad.place, ending="html"))


@router.get("/dashboard")
def dashboard_file(request: FromStaff) -> Response:
    name = file_name(STAFF_ONLY, "dashboard", request.link.unit, request.place, ending="html")
    return attachment(dashboard(request), name)


@router.get("/gradebook")
def gradebook_file(request: FromStaff) -> Response:
    rubric = request.rubric_of(request.place)
    if not rubric.scales:
        raise NotFound
    with iteration_data(request) as (data, iteration):
        content = gradebook(data.gradebook(iteration.cycle, iteration.iteration), rubric)
    return attachment(content, file_name(STAFF_ONLY, "gradebook", request.link.unit, request.place, ending="csv"))


@router.get("/table")
def warehouse_table(request: FromStaff, name: str, format: Format) -> Response:
    if name not in table_names(whole=request.link.unit is None):
        raise NotFound
    content = WRITERS[format](*read_table(request.workspace, name, warehouse_part(request)))
    return attachment(content, file_name(STAFF_ONLY, name, request.link.unit, ending=format))


@router.get("/findings")
def findings(request: FromStaff, noun: Literal["item", "point"], format: Format) -> Response:
    finding = FINDINGS[noun]
    with open_talks(request) as talks:
        rows = talks.findings(finding)
    content = WRITERS[format](finding.exported, [[row[column] for column in finding.exported] for row in rows])
    return attachment(content, _talk_file_name(request, finding.table.replace("_", "-"), rows, format))


@router.get("/calendar")
def calendar(request: FromStaff) -> Response:
    with open_talks(request) as talks:
        items = talks.findings(ITEM)
        content = talks.calendar(items)
    if content is None:
        raise InputError("No open item has a due date. Give one a date under Debriefs.")
    return attachment(content, _talk_file_name(request, "due-dates", items, "ics"))


@router.get("/report")
def report(request: FromStaff) -> Response:
    with open_talks(request) as talks:
        talk = talks.asked_for()
        if not talks.reports_are_current():
            raise not_ready(request)
        content = (request.workspace.root / talk["report"]).read_bytes()
    return attachment(content, _talk_file_name(request, "report", [talk], "pdf"))


@router.get("/reports")
def shared_reports(request: FromStaff) -> Response:
    with open_talks(request) as talks:
        if not talks.reports_are_current():
            raise not_ready(request)
        paths = [request.workspace.root / talk["report"] for talk in talks.by_id.values() if talk["shared"]]
        files = {path.name: path.read_bytes() for path in paths}
    if not files:
        raise InputError("There is no report of a debrief or exercise yet. Bring a transcript first.")
    return attachment(zipped(files), file_name("debrief-reports", request.link.unit, ending="zip"))


def _talk_file_name(request: StaffRequest, what: str, rows: list[Row], ending: str) -> str:
    warning = None if all(row["shared"] for row in rows) else PRIVATE
    return file_name(warning, what, request.asked.get("talk") or request.link.unit, ending=ending)


@router.post("/backup")
def back_up(request: FromStaff) -> Row:
    """As `peerbrief backup`. The browser then fetches the file, which may be large, by itself."""
    if request.link.unit is not None:
        raise NotFound
    with _backing_up:
        target = request.workspace.backups / backup_name()
        if not target.exists():  # Two tabs that ask in the same second share one.
            write_backup(request.workspace, target)
    _, faults = verify_signed(request.workspace, copies=False)
    made = {"file": request.address("/download/backup", name=target.name)}
    if faults:
        return made | {
            "error": f"This is not a whole backup, so keep the earlier ones. {faults[0]}. {faults[0].remedy}"
        }
    return made | {"message": f"Downloading {target.name}. Move it to another disk, where only staff can open it."}


@router.get("/backup")
def backup_file(request: FromStaff) -> Response:
    backups = {path.name: path for path in request.workspace.backups.glob("peerbrief-*.zip")}
    if request.link.unit is not None or (path := backups.get(request.asked.get("name", ""))) is None:
        raise NotFound
    return FileResponse(path, media_type="application/zip", filename=path.name)
