"""Saves an edit, unless someone else has saved first."""

from ..schemas.workspace import Workspace
from ..sql.review import add_staff_record
from ..sql.store import open_store
from ..tasks.review.editing import Change, edit_record, saved_by
from ..tasks.review.form import Form


def save_edit(workspace: Workspace, form: Form, change: Change, seen: str, who: str) -> bool:
    """Whether there was anything to save."""
    if (edit := edit_record(form, change, seen)) is None:
        return False
    with open_store(workspace) as store:
        if newer := [row for row in store.table_rows("edits", **form.key) if row["edit_id"] > form.last_edit]:
            raise saved_by(newer)
        add_staff_record(store, "edits", who, **form.key, **edit, edit_id=store.rows("counters")[0]["edit_id"] + 1)
        workspace.mark_changed()
    return True
