"""Signs forms: draws each PDF once, and keeps it with its hash and its content for good."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import PurePosixPath

from filelock import FileLock, Timeout

from ...flows.outputs import Outputs
from ...flows.signed_results import pin_signed
from ...schemas.drafts import Row, to_json
from ...schemas.errors import InputError
from ...schemas.review import Signatures
from ...schemas.workspace import Workspace, iteration_folder, utc_now
from ...sql.decisions import set_closed
from ...sql.review import add_deed, iteration_of
from ...sql.signed_files import refuse_unknown_signed
from ...sql.store import open_store
from ...tasks.assemble.forms import form_path
from ...tasks.review.seal import seal
from .editing import Conflict
from .form import Form
from .squad_file import SquadFile


def refusal(form: Form, reason: str, accept_disclosure: bool) -> str | None:
    if form.blockers:
        return " ".join(form.blockers)
    if form.signed and not reason.strip():
        return f"It is signed already, and an amendment of {form.changes} needs a reason."
    if form.disclosure and not accept_disclosure:
        return f"{form.disclosure} Confirm that you accept this."
    return None


def sign_forms(
    workspace: Workspace, forms: Sequence[Form], who: str, reason: str = "", *, accept_disclosure: bool = False
) -> list[str]:
    """Signs all of these forms of one squad, or none, and closes the squad. Returns any warnings."""
    from ...tasks.render.forms import form_pdf  # Loads WeasyPrint.

    squad, signed, warnings = forms[0].squad, [], []
    for form in forms:
        if why := refusal(form, reason, accept_disclosure):
            raise InputError(f"{form.name} was not signed. {why}")
    # Drawing is slow, so it is done outside the store's lock, and the store is checked again afterwards.
    for form in forms:
        signature, content = _signature(form, who, reason.strip())
        pdf = form_pdf(content, squad.setup)
        signature["sha256"] = hashlib.sha256(pdf.content).hexdigest()
        signed.append((signature | {"seal": seal(signature)}, pdf.content))
        if pdf.undrawn:
            warnings.append(f"No font here has {pdf.undrawn}, so the form of {form.name} shows a box for it.")
    with open_store(workspace) as store:
        if SquadFile(store, workspace, squad.place, squad.setup).facts() != squad.facts():
            raise Conflict("This squad changed at that very moment, so nothing was signed.")
        refuse_unknown_signed(store)
        store.add_files({workspace.root / signature["file"]: pdf for signature, pdf in signed})
        store.append("signatures", Signatures.of(signature for signature, _ in signed))
        set_closed(store, squad.place, True)
        pin_signed(store, squad.place, [signature for signature, _ in signed], just_signed=True)
        workspace.mark_changed()
    # If a run is going, or a file is open, the next run copies them out.
    with suppress(Timeout, OSError), FileLock(workspace.run_lock, timeout=0):
        outputs = Outputs(workspace)
        for signature, pdf in signed:
            outputs.write(signature["path"], signature["sha256"], pdf)
    return warnings


def keep_as_signed(workspace: Workspace, form: Form, who: str, reason: str = "") -> None:
    """Turns down the amendment that the form now calls for."""
    if not (form.signed and form.comparison and form.to_sign):
        raise InputError(f"The form of {form.name} is not to amend, so there is nothing to decide.")
    where = iteration_of(form.squad.place) | {"candidate_id": form.candidate}
    decision = {"version": form.signed["version"], "draft_key": form.comparison.draft_key, "reason": reason or None}
    with open_store(workspace) as store:
        add_deed(store, "kept_as_signed", who, **where, **decision)
        store.execute("clear_outdated", **where)
        workspace.mark_changed()


def _signature(form: Form, who: str, reason: str) -> tuple[Row, Row]:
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
