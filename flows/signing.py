"""Signs forms: draws each PDF once, and keeps it with its hash and its content for good."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress

from filelock import FileLock, Timeout

from ..schemas.errors import InputError
from ..schemas.review import Signatures
from ..schemas.workspace import Workspace
from ..sql.decisions import set_closed
from ..sql.review import add_staff_record
from ..sql.signed_files import refuse_unknown_signed
from ..sql.store import open_store
from ..tasks.review.editing import Conflict
from ..tasks.review.form import Form
from ..tasks.review.seal import seal
from ..tasks.review.signing import new_signature, refusal
from .inputs.squad_files import read_squad_file
from .results.signed import pin_signed
from .runtime.outputs import Outputs


def sign_forms(
    workspace: Workspace,
    forms: Sequence[Form],
    who: str,
    reason: str = "",
    *,
    accept_disclosure: bool = False,
    on_drawn: Callable[[int], None] = lambda count: None,
) -> list[str]:
    """Signs all of these forms of one squad, or none, and closes the squad. Returns any warnings."""
    from ..tasks.render.forms import form_pdf  # Loads WeasyPrint.

    squad, signed, warnings = forms[0].squad, [], []
    for form in forms:
        if why := refusal(form, reason, accept_disclosure):
            raise InputError(f"{form.name} was not signed. {why}")
    # Drawing is slow, so it is done outside the store's lock, and the store is checked again afterwards.
    for form in forms:
        signature, content = new_signature(form, who, reason.strip())
        pdf = form_pdf(content, squad.setup)
        signature["sha256"] = hashlib.sha256(pdf.content).hexdigest()
        signed.append((signature | {"seal": seal(signature)}, pdf.content))
        on_drawn(len(signed))
        if pdf.undrawn:
            warnings.append(f"No font here has {pdf.undrawn}, so the form of {form.name} shows a box for it.")
    with open_store(workspace) as store:
        if read_squad_file(store, workspace, squad.place, squad.setup).facts() != squad.facts():
            raise Conflict(squad.words("This squad changed at that very moment, so nothing was signed."))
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
    decision = {"version": form.signed["version"], "draft_key": form.comparison.draft_key, "reason": reason or None}
    with open_store(workspace) as store:
        add_staff_record(store, "kept_as_signed", who, **form.key, **decision)
        store.execute("clear_outdated", **form.key)
        workspace.mark_changed()
