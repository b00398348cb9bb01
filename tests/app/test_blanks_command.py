from pathlib import Path

import openpyxl
import polars as pl
import pytest
from peerbrief.app.cli import execute
from peerbrief.schemas.settings import Settings
from peerbrief.schemas.workspace import Workspace, utc_now
from peerbrief.sql.store import open_store
from peerbrief.tasks.ingest.files import read_file

SQUAD = Path(__file__).parents[1] / "data/squad"


@pytest.fixture
def workspace(tmp_path):
    """A workspace that has taken in a roster and iteration 1."""
    workspace = Workspace.create(tmp_path)
    with open_store(workspace) as store:
        for file_id, (name, table) in enumerate([("roster.csv", "roster_rows"), ("sheets.csv", "mark_rows")], 1):
            rows = read_file(name, (SQUAD / name).read_bytes(), Settings())[table]
            store.add_row("files", file_id=file_id, batch=1, path=name, sha256=name, asked="", taken_at=utc_now())
            store.append(table, rows.with_columns(cycle=pl.lit("1"), iteration=1, file_id=file_id))
    return tmp_path


def test_blanks_are_for_the_next_iteration_and_never_overwrite_work(workspace, capsys):
    assert execute(["blanks", "-w", str(workspace)]) == 0
    first, *others = sorted((workspace / "blanks/1/iteration-2").iterdir())
    assert len(others) == 8
    assert execute(["blanks", "-w", str(workspace)]) == 0
    book = openpyxl.load_workbook(first)
    book["Sheets"]["C5"] = 1
    book.save(first)
    work = first.read_bytes()
    assert execute(["blanks", "-w", str(workspace)]) == 2
    assert "has been filled in" in capsys.readouterr().err
    assert first.read_bytes() == work


def test_a_cycle_is_named_in_any_case(workspace):
    with open_store(Workspace(workspace)) as store:
        store.append("roster_rows", store.table("roster_rows").with_columns(cycle=pl.lit("Fall")))
    assert execute(["blanks", "--cycle", "FALL", "-w", str(workspace)]) == 0
    assert [folder.name for folder in (workspace / "blanks").iterdir()] == ["Fall"]


def test_a_cycle_without_a_roster(workspace, capsys):
    assert execute(["blanks", "--cycle", "9", "-w", str(workspace)]) == 2
    assert "Cycle 9 has no roster" in capsys.readouterr().err
