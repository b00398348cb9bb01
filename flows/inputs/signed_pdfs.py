"""Reads signed PDFs, which count only if they are exactly as they were signed."""

import hashlib
from contextlib import suppress

from ...schemas.errors import InputError
from ...schemas.workspace import Workspace
from ...tasks.review.seal import Signature

ALTERED = "its signed original in private/signed is missing or altered. Copy that back from a backup"


def signed_pdf(workspace: Workspace, signature: Signature, where: str = "file") -> bytes | None:
    """The PDF at the signature's `file` or `path`, or None unless it is the one that was signed."""
    with suppress(OSError):
        pdf = (workspace.root / signature[where]).read_bytes()
        if hashlib.sha256(pdf).hexdigest() == signature["sha256"]:
            return pdf
    return None


def signed_pdf_to_show(workspace: Workspace, signature: Signature) -> bytes:
    if pdf := signed_pdf(workspace, signature):
        return pdf
    raise InputError(f"The form of {signature['candidate_id']} cannot be shown: {ALTERED}.")
