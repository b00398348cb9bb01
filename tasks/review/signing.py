"""When a form may be signed, and what its signature records."""

from datetime import UTC, datetime
from pathlib import PurePosixPath

from ...schemas.drafts import Row, to_json
from ...schemas.workspace import iteration_folder, utc_now
from ..assemble.forms import form_path
from .form import Form


def refusal(form: Form, reason: str, accept_disclosure: bool) -> str | None:
    if form.blockers:
        return " ".join(form.blockers.values())
    if form.signed and not reason.strip():
        return f"It is signed already, and an amendment of {form.changes} needs a reason."
    if form.disclosure and not accept_disclosure:
        return f"{form.disclosure} Confirm that you accept this."
    return None


def new_signature(form: Form, who: str, reason: str) -> tuple[Row, Row]:
    """The record without its hashes, and the content to draw."""
    assert form.content and form.edited
    place, now, version = form.squad.place, utc_now(), len(form.versions) + 1
    replaces = form.signed_content and form.signed_content["signature"]["date"]
    stamp = {"name": who, "date": local_time(now).date().isoformat(), "version": version, "replaces": replaces}
    content, path = form.content | {"signature": stamp}, form_path(form.content)
    file = f"private/signed/{iteration_folder(place.cycle, place.iteration)}/{PurePosixPath(path).stem}-v{version}.pdf"
    return place.columns() | {
        "candidate_id": form.candidate,
        "version": version,
        "reason": reason if form.signed else None,
        "path": path,
        "file": file,
        "content": to_json(content),
        "result": to_json(form.edited.result),
        "publishable": form.edited.publishable,
        "sheets": form.sheets,
        "made_by": who,
        "made_at": now,
    }, content


def local_time(moment: datetime) -> datetime:
    return moment.replace(tzinfo=UTC).astimezone()
