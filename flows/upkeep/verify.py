"""Checks the store, and every signed form against its record."""

from contextlib import suppress
from typing import NamedTuple

from filelock import FileLock, Timeout

from ...schemas.errors import StoreError
from ...schemas.typed_commands import command_line
from ...schemas.workspace import Workspace
from ...sql.signed_files import unknown_signed
from ...sql.store import open_store, restore_advice
from ...tasks.review.seal import Signature, seal
from ..inputs.signed_pdfs import signed_pdf
from ..runtime.outputs import Outputs


class Fault(NamedTuple):
    file: str
    cause: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.file}: {self.cause}"


def verify_signed(workspace: Workspace, *, copies: bool = True) -> tuple[int, list[Fault]]:
    """How many versions have been signed, and what is wrong with any. `copies` are those in out/."""
    restore = f"To have the records back, {restore_advice(workspace)}"
    try:
        with open_store(workspace) as store:
            store.check_whole()
            signatures = sorted(store.table_rows("signatures"), key=lambda row: row["version"])
            unknown = unknown_signed(store)
    except StoreError as error:
        signatures, restore = [], str(error)
        unknown = sorted(workspace.name_of(path) for path in workspace.signed.rglob("*.pdf"))
        if not unknown:
            raise
    faults = [Fault(file, "the store does not know it", restore) for file in unknown]
    faults += (
        Fault(row["file"], "its record in the store was altered", restore)
        for row in signatures
        if seal(row) != row["seal"]
    )
    faults += (_fault(workspace, row, "file") for row in signatures if not signed_pdf(workspace, row))
    if copies:
        in_force = {(row["cycle"], row["iteration"], row["candidate_id"]): row for row in signatures}
        wrong = [row for row in in_force.values() if not signed_pdf(workspace, row, "path")]
        faults += (_fault(workspace, row, "path") for row in wrong)
        # A run reads a file again only if its size or times have changed, and a failing disk changes neither.
        with suppress(Timeout, OSError), FileLock(workspace.run_lock, timeout=0):
            Outputs(workspace).distrust([row["path"] for row in wrong])
    return len(signatures), sorted(faults)


def _fault(workspace: Workspace, signature: Signature, where: str) -> Fault:
    if signed_pdf(workspace, signature):
        remedy = f"To put back the copies in out/: {command_line(workspace, 'run')}"
    elif signed_pdf(workspace, signature, "path"):
        remedy = "The copy in out/ is as it was signed. Copy it back to private/signed, under the name above."
    else:
        remedy = "Copy each file of private/signed back from a backup, then run."
    return Fault(signature[where], "altered" if (workspace.root / signature[where]).exists() else "missing", remedy)
