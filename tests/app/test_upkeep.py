import zipfile

import duckdb
import pytest
from harness import agreeing, roster, sheet, write_rows


@pytest.fixture
def busy(office):
    """A workspace whose files are outside it, with a correction, and a remark that names Eriksen."""
    sheets = agreeing("ABCDEF")
    sheets[0]["negative_remark_1"] = "Was rude to Eriksen in formation."
    office.run(roster("ABCDEF"), sheets)
    office(
        "run",
        office.file("fix.csv", [sheet("B", "A", 1, "below") | {"positive_remark_1": "Strong on the zebrafish hike."}]),
    )
    return office


def traces(office, word):
    with duckdb.connect(office.workspace.store, read_only=True) as store:
        tables = [name for (name,) in store.execute("SHOW TABLES").fetchall()]
        found = [name for name in tables if word in str(store.execute(f"FROM {name}").fetchall())]
    files = [path for path in office.root.rglob("*") if path.is_file()]
    found += [path.name for path in files if word in path.name or word.encode() in path.read_bytes()]
    return found + ["outputs"] * (word in office.published_text())


def test_a_backup_restores_to_the_same_workspace(busy, new_office):
    archive, restored = busy.folder / "backup.zip", new_office()
    assert busy("backup", archive).status == 0
    assert restored("restore", archive).status == 0
    assert restored.drafts() == busy.drafts()
    assert "Nothing has changed" in restored("run").text
    assert restored("run", "--force").status == 0 and restored.drafts() == busy.drafts()
    assert busy("backup", archive).status == busy("restore", archive).status == 2
    assert not any("secret" in name or "cache" in name for name in zipfile.ZipFile(archive).namelist())


def test_a_damaged_backup_restores_nothing(busy, new_office):
    archive, restored = busy.folder / "backup.zip", new_office()
    busy("backup", archive)
    data = archive.read_bytes()
    archive.write_bytes(data[:5000] + bytes(100) + data[5100:])
    assert restored("restore", archive).status == 2
    assert list(restored.folder.iterdir()) == []


def test_a_purge_is_a_dry_run_until_it_is_confirmed(busy):
    before = busy.drafts()
    outcome = busy("purge", "--person", "Eriksen")
    assert "Would erase E of cycle 1" in outcome.text and str(busy.folder / "sheets.csv") in outcome.text
    assert busy.drafts() == before and "remark_rows" in traces(busy, "Eriksen")


def test_a_purged_person_leaves_no_trace_and_does_not_come_back(busy):
    assert busy("purge", "--person", "E", "--yes").status == 0
    assert busy("run", busy.folder / "roster.csv", busy.folder / "sheets.csv").status == 0
    assert traces(busy, "Eriksen") == []
    assert busy.ranks() == {"A": 1, "B": 2, "C": 3, "D": 4, "F": 5}


@pytest.mark.parametrize("spelling", ["E", "Sam Eriksen", "ERIKSEN, S.", "Candidate Eriksen (e)"])
def test_a_fresh_export_does_not_bring_back_a_purged_person(busy, spelling):
    busy("purge", "--person", "E", "--yes")
    sheets = [
        row | {name: spelling for name in ("rater_id", "ratee_id") if row[name] == "E"} for row in agreeing("ABCDEF")
    ]
    sheets[0]["negative_remark_1"], sheets[1]["assessment"] = "Was rude to Eriksen in formation.", "above"
    outcome = busy("run", busy.file("roster (1).csv", roster("ABCDEF")[::-1]), busy.file("export.csv", sheets))
    assert outcome.status == 0 and "someone who was purged" in outcome.text
    assert traces(busy, "Eriksen") == traces(busy, "ERIKSEN") == [] and list(busy.forms()) == list("ABCDF")
    assert busy.query("SELECT DISTINCT raters FROM results") == [(4,)]
    assert busy.query("SELECT candidate_id FROM results WHERE above") == [("C",)]


def test_a_purged_persons_id_can_go_to_someone_else(busy):
    busy("purge", "--person", "E", "--yes")
    people = roster("ABCDEF")
    people[4] |= {"last_name": "Ward", "first_name": "Noor"}
    outcome = busy("run", busy.file("roster.csv", people), busy.file("again.csv", agreeing("ABCDEF")))
    assert "E" in busy.forms(), outcome.text
    assert "Ward, Noor" in busy.form_text("E")


def test_a_purged_file_leaves_no_trace_and_what_it_replaced_counts_again(busy):
    assert traces(busy, "zebrafish")
    assert busy("purge", "--file", "fix.csv", "--yes").status == 0
    assert busy("run", busy.folder / "fix.csv").status == 0
    assert traces(busy, "zebrafish") == []
    assert busy.query("SELECT sum(below) FROM results") == [(0,)]


def test_a_purged_cycle_leaves_the_others(busy):
    write_rows(busy.workspace.inbox / "cycle-2" / "roster.csv", roster("WXYZ"))
    write_rows(busy.workspace.inbox / "cycle-2" / "sheets.csv", agreeing("WXYZ"))
    busy("run")
    assert busy("purge", "--cycle", "1", "--yes").status == 0
    assert traces(busy, "Eriksen") == [] and list(busy.forms()) == list("WXYZ")
