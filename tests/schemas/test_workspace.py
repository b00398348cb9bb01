import os

import pytest
from peerbrief.schemas import workspace as module
from peerbrief.schemas.workspace import Workspace


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "RENAMING_KEEPS_ACCESS_LIST", True)
    return Workspace.create(tmp_path)


def test_on_windows_a_file_for_others_is_made_in_its_own_folder(workspace):
    for path, is_same_file in ((workspace.out / "form.pdf", False), (workspace.store, True)):
        with workspace.replacing(path) as draft:
            draft.write_text("new")
            drafted = draft.stat().st_ino
        assert path.read_text() == "new" and (path.stat().st_ino == drafted) == is_same_file
    assert [path.name for path in workspace.out.iterdir()] == ["form.pdf"] and not any(workspace.scratch.iterdir())


def test_no_copy_outlasts_a_failure_or_its_file(workspace):
    (workspace.out / "held.pdf" / "open").mkdir(parents=True)
    with pytest.raises(OSError):
        workspace.write(workspace.out / "held.pdf", "new")
    (workspace.out / ".form.pdf~").write_text("left by a kill")
    workspace.remove(workspace.out / "form.pdf")
    assert [path.name for path in workspace.out.iterdir()] == ["held.pdf"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has access lists")
def test_other_users_cannot_open_a_new_inbox(tmp_path):
    assert Workspace.create(tmp_path / "new").inbox.stat().st_mode & 0o007 == 0
