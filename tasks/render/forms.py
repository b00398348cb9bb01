"""A squad's forms as PDFs, and its print packet."""

import io
import json
from collections.abc import Mapping
from typing import Any

import polars as pl
import pypdfium2 as pdfium
from jinja2 import TemplateError

from ...reports.templating import compile_template, fill
from ...schemas.context import Place, Setup
from ...schemas.errors import InputError
from ...schemas.outputs import Documents
from ...schemas.stage_tables import Signed
from ...schemas.workspace import digest, packet_path
from ..assemble.forms import print_order
from .documents import draw_document
from .pdf import ONE_AT_A_TIME, Pdf, html_to_pdf


def render_forms(forms: pl.DataFrame, place: Place, setup: Setup, made: pl.DataFrame, signed: Signed) -> pl.DataFrame:
    """`made` holds the Documents that exist already; one that would not change is used again, as is a signed one."""
    earlier = made.rows_by_key("digest", named=True, include_key=True, unique=True)
    frozen = {*signed.here["candidate_id"], *signed.elsewhere["candidate_id"]}
    rows = [row for row in forms.to_dicts() if row["candidate_id"] not in frozen] + signed.here.to_dicts()
    pairs = sorted(((json.loads(row["content"]), row) for row in rows), key=lambda pair: print_order(pair[0]))
    contents = [content for content, _ in pairs]
    documents = [
        row | ({"content": row["pdf"]} if "pdf" in row else _form(content, setup, earlier) | {"path": row["path"]})
        for content, row in pairs
    ]
    if documents and all(document["content"] for document in documents):
        documents.append(
            {
                "path": packet_path(place.cycle, place.iteration, place.unit),
                "digest": digest([document["digest"] for document in documents]),
                "content": make_packet(contents, [document["content"] for document in documents], setup),
            }
        )
    return Documents.of(documents)


def form_pdf(content: Mapping[str, Any], setup: Setup) -> Pdf:
    return html_to_pdf(form_html(content, setup), "form.css", setup.settings.form.paper)


def form_code(content: Mapping[str, Any]) -> str:
    """Printed at the foot. It changes with anything that the form says, and not with signing."""
    return digest(sorted(item for item in content.items() if item[0] not in ("signature", "band")))[:8]


def form_html(content: Mapping[str, Any], setup: Setup) -> str:
    values = {**content, "rubric": setup.settings.rubric, "reference": form_code(content)}
    if setup.template is None:
        return fill("form.html", **values)
    try:
        return compile_template(setup.template).render(values)
    except TemplateError as error:
        raise InputError(f"The template {setup.settings.form.template} has a fault: {error}. Correct it.") from None


def _form(content: Mapping[str, Any], setup: Setup, earlier: Mapping[str, dict[str, Any]]) -> dict[str, Any]:
    return draw_document(lambda: form_html(content, setup), "form.css", setup.settings.form.paper, earlier)


def make_packet(contents: list[dict[str, Any]], pdfs: list[bytes], setup: Setup) -> bytes:
    """The forms in one file, each padded to an even length so that the next starts on a fresh sheet."""
    backs = html_to_pdf(fill("backs.html", forms=contents), "backs.css", setup.settings.form.paper).content
    output = io.BytesIO()
    with ONE_AT_A_TIME, pdfium.PdfDocument.new() as packet, pdfium.PdfDocument(backs) as back_pages:
        # Imported together, the backs share one copy of their font.
        packet.import_pages(back_pages)
        for index in reversed(range(len(pdfs))):
            with pdfium.PdfDocument(pdfs[index]) as form:
                if len(form) % 2 == 0:
                    packet.del_page(index)
                packet.import_pages(form, index=index)
        packet.save(output)
    return output.getvalue()
