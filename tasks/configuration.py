"""Reads a workspace's settings and the files that they name."""

from ..reports.bank import load_bank
from ..reports.catalogue import read_own_behaviours
from ..schemas.context import Setup
from ..schemas.errors import InputError
from ..schemas.settings import load_settings
from ..schemas.workspace import Workspace, digest


def load_setup(workspace: Workspace) -> Setup:
    settings = load_settings(workspace.settings)
    template = None
    if settings.form.template:
        try:
            template = (workspace.root / settings.form.template).read_text(encoding="utf-8-sig")
        except (OSError, UnicodeDecodeError):
            raise InputError(
                f"form.template in {workspace.settings} names {settings.form.template}, which is not a UTF-8 file in "
                "the workspace. Correct the setting or the file."
            ) from None
    own_sentences = workspace.bank.read_bytes() if workspace.bank.exists() else None
    behaviours = read_own_behaviours(workspace.behaviours)
    key = digest(settings.model_dump_json(exclude={"schedule", "compute"}), own_sentences, template, behaviours)
    return Setup(settings, load_bank(workspace.bank), template, key, behaviours)
