"""Changes files together with the store, so that after a kill the next command can finish the change or undo it.

The journal is written first, and says what is to become of files in either case. The store's transaction then records
the journal's id. All of it happens under the store's lock, so a journal that is found there has no living owner.
"""

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from ..schemas.errors import RunError
from ..schemas.workspace import Workspace

# By a file's or folder's name in the workspace, its new text, or None to erase it.
FileChanges = Mapping[str, str | None]


def begin_journal(
    connection: duckdb.DuckDBPyConnection, workspace: Workspace, *, if_committed: FileChanges, if_not: FileChanges
) -> None:
    journal_id = _write_journal(workspace, if_committed=if_committed, if_not=if_not)
    connection.execute("DELETE FROM journal_commit; INSERT INTO journal_commit VALUES (?)", [journal_id]).fetchall()


@contextmanager
def erased_if_cut_short(workspace: Workspace, draft: Path) -> Iterator[None]:
    """For a draft of private data outside the workspace, where nothing else would tidy it. Hold the store's lock."""
    with suppress(OSError):  # A full disk must not stop a backup to another one.
        _write_journal(workspace, if_committed={}, if_not={str(draft): None})
    try:
        yield
    finally:
        draft.unlink(missing_ok=True)
        workspace.journal.unlink(missing_ok=True)


def _write_journal(workspace: Workspace, **changes: FileChanges) -> str:
    journal_id = os.urandom(8).hex()
    workspace.write(workspace.journal, json.dumps({"id": journal_id, **changes}))
    return journal_id


def finish_journal(connection: duckdb.DuckDBPyConnection, workspace: Workspace) -> None:
    """Call it outside a transaction. It may itself be cut short, and given again."""
    if not workspace.journal.exists():
        return
    journal = json.loads(workspace.journal.read_bytes())
    committed = connection.execute("FROM journal_commit WHERE journal_id = ?", [journal["id"]]).fetchall()
    stuck = []
    for name, text in journal["if_committed" if committed else "if_not"].items():
        path = workspace.root / name
        try:
            if text is not None:
                workspace.write(path, text)
            elif path.is_dir():
                shutil.rmtree(path)
            else:
                workspace.remove(path)
        except OSError as error:
            stuck.append(f"{path} cannot be {'erased' if text is None else 'written'}: {error.strerror}")
    if stuck:
        raise RunError(f"{stuck[0]}. Close it if it is open. The next peerbrief command finishes the work.")
    workspace.journal.unlink()
