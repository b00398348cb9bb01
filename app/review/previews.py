"""The real PDFs, as files and as pictures of their pages, which every browser and tablet can show in place."""

import base64
import io

import pypdfium2 as pdfium
from fastapi import APIRouter, Response

from ...flows.review import ALTERED, signed_pdf
from ...schemas.drafts import Row
from ...schemas.errors import InputError
from ...tasks.assemble.forms import print_order
from ...tasks.render.forms import form_pdf, make_packet
from ...tasks.render.pdf import ONE_AT_A_TIME
from .form import Form
from .visit import NotFound, Visit, Visitor

PICTURE_SCALE = 2
router = APIRouter()


@router.get("/form.pdf")
def form_file(visit: Visitor) -> Response:
    return Response(_pdf(visit, visit.form(), visit.number("version")), media_type="application/pdf")


@router.get("/form/pictures")
def form_pictures(visit: Visitor) -> dict[str, list[str]]:
    pdf, pictures = _pdf(visit, visit.form()), []
    with ONE_AT_A_TIME, pdfium.PdfDocument(pdf) as document:
        for page in document:
            page.render(scale=PICTURE_SCALE, grayscale=True).to_pil().save(png := io.BytesIO(), "PNG", compress_level=1)
            pictures.append(f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}")
    return {"pictures": pictures}


@router.get("/squad.pdf")
def squad_file(visit: Visitor) -> Response:
    squad = visit.squad()
    forms = [Form(squad, id_) for id_, person in sorted(squad.people.items(), key=lambda item: print_order(item[1]))]
    # This file gets printed and handed out, so it has drafts only on request.
    drafts = visit.asked.get("drafts") == "1"
    contents = {form: content for form in forms if (content := form.signed_content or (drafts and form.content))}
    if not contents:
        if drafts:
            raise NotFound
        raise InputError("No form is signed here yet. Sign some first, or choose “With drafts” to read them.")
    pdfs = [_pdf(visit, form, len(form.versions)) for form in contents]
    return Response(make_packet(list(contents.values()), pdfs, squad.setup), media_type="application/pdf")


def _pdf(visit: Visit, form: Form, version: int = 0) -> bytes:
    """A signed version; or with none named, what is waiting to be signed, or else what was."""
    if not version and form.to_sign and form.content:
        return form_pdf(form.content, form.squad.setup).content
    if not form.versions or version > len(form.versions) or "elsewhere" in form.versions[version - 1]:
        raise NotFound
    signature: Row = form.versions[version - 1]
    if pdf := signed_pdf(visit.workspace, signature):
        return pdf
    raise InputError(f"The form of {form.name} cannot be shown: {ALTERED}.")
