"""Deliveries and rebuttals. One that was recorded wrongly is taken back by a further record, and never deleted."""

from ...schemas.drafts import Row
from ...schemas.errors import InputError
from .editing import Conflict
from .form import SIGNED_ELSEWHERE, Form


def receipt_id(receipt: Row) -> str:
    return receipt["made_at"].isoformat()


def standing(receipts: list[Row]) -> list[Row]:
    """Those that were not taken back. review_queue.sql has the same rule."""
    retracted = {row["text"] for row in receipts if row["kind"] == "retraction"}
    return [row for row in receipts if row["kind"] != "retraction" and receipt_id(row) not in retracted]


def version_to_receive(form: Form, seen: str) -> int:
    """The signed version in force, provided that the page showed it. Edits to the draft since then do not matter."""
    if form.signed is None:
        raise InputError(form.squad.words("Candidates get only signed forms. Sign this one first."))
    if form.signed_elsewhere:
        raise InputError(SIGNED_ELSEWHERE)
    version = form.signed["version"]
    if seen and seen.split(".")[1:2] != [str(version)]:
        raise Conflict(
            f"{form.signed['made_by']} has signed version {version} since you opened this form. "
            "Record this only if it is about that version."
        )
    return version


def describe_receipt(receipt: Row, receipts: list[Row]) -> Row:
    """For the history."""
    if receipt["kind"] != "retraction":
        return {"what": f"Recorded the {receipt['kind']} of version {receipt['version']}", "note": receipt["text"]}
    kind = next((row["kind"] for row in receipts if receipt_id(row) == receipt["text"]), "record")
    return {"what": f"Took back a {kind} of version {receipt['version']}", "note": None}
