"""The real PDFs, as files and as pictures of their pages, which every browser and tablet can show in place."""

import base64
import io
import json

import pypdfium2 as pdfium
from fastapi import APIRouter, Response

from ...flows.inputs.signed_pdfs import signed_pdf_to_show
from ...schemas.errors import InputError
from ...tasks.assemble.forms import print_order
from ...tasks.render.forms import form_pdf, make_packet
from ...tasks.render.pdf import ONE_AT_A_TIME
from ...tasks.review.form import Form
from .staff_request import FromStaff, NotFound, StaffRequest

PICTURE_SCALE = 2
router = APIRouter()


@router.get("/form.pdf")
def form_file(request: FromStaff) -> Response:
    return Response(_pdf(request, request.form(), request.number("version")), media_type="application/pdf")


@router.get("/form/pictures")
def form_pictures(request: FromStaff) -> dict[str, list[str]]:
    pdf, pictures = _pdf(request, request.form()), []
    with ONE_AT_A_TIME, pdfium.PdfDocument(pdf) as document:
        for page in document:
            page.render(scale=PICTURE_SCALE, grayscale=True).to_pil().save(png := io.BytesIO(), "PNG", compress_level=1)
            pictures.append(f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}")
    return {"pictures": pictures}


@router.get("/squad.pdf")
def squad_file(request: FromStaff) -> Response:
    with request.records() as records:
        squad = request.squad_in(records)
        signed = records.signed_in(squad.place)
    pages = [
        (json.loads(signature["content"]), signed_pdf_to_show(request.workspace, signature)) for signature in signed
    ]
    # This file gets printed and handed out, so it has drafts only on request.
    if request.asked.get("drafts") == "1":
        forms = (Form(squad, candidate) for candidate in squad.people)
        pages += [(form.content, _pdf(request, form)) for form in forms if form.content and not form.signed]
        if not pages:
            raise NotFound
    if not pages:
        raise InputError("No form is signed here yet. Sign some first, or choose “With drafts” to read them.")
    pages.sort(key=lambda page: print_order(page[0]))
    packet = make_packet([content for content, _ in pages], [pdf for _, pdf in pages], squad.setup)
    return Response(packet, media_type="application/pdf")


def _pdf(request: StaffRequest, form: Form, version: int = 0) -> bytes:
    """A signed version; or with none named, what is waiting to be signed, or else what was."""
    if not version and form.to_sign and form.content:
        return form_pdf(form.content, form.squad.setup).content
    if not form.versions or version > len(form.versions) or "elsewhere" in form.versions[version - 1]:
        raise NotFound
    return signed_pdf_to_show(request.workspace, form.versions[version - 1])
