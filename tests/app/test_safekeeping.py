"""A store that is lost, damaged or old; commands that are killed; and outputs that are not as they were left."""

import json
import os
import random
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import duckdb
import pytest
from peerbrief.flows.runtime.freshness import PACKAGE, SHAPES_RESULTS, code_files
from peerbrief.flows.runtime.outputs import Outputs
from peerbrief.schemas.workspace import Workspace
from staff import Staff

# Runs a command, and dies as if by SIGKILL just before or after the first call of a Path method that fits a pattern.
KILLED = """import os, pathlib, sys
from peerbrief.app.cli import execute
method, when, pattern = sys.argv[1:4]
real = getattr(pathlib.Path, method)
def dying(path, *arguments, **options):
    hit = any(pathlib.Path(name).match(pattern) for name in (path, *arguments) if isinstance(name, pathlib.Path))
    if hit and when == "before":
        os._exit(9)
    result = real(path, *arguments, **options)
    return os._exit(9) if hit else result
setattr(pathlib.Path, method, dying)
execute(sys.argv[4:])"""


def kill(office, moment, *arguments):
    command = [sys.executable, "-P", "-c", KILLED, *moment.split(), *map(str, arguments), "-w", str(office.root)]
    assert subprocess.run(command, capture_output=True).returncode == 9


def signed_files(office):
    return {path: path.read_bytes() for path in [*office.workspace.signed.rglob("*.pdf"), office.forms()["A"]]}


@pytest.mark.parametrize("lost", ["private/store.duckdb", "private"])
def test_a_lost_store_is_refused_and_no_signed_form_is_touched(signed_squad, lost):
    office = signed_squad
    shutil.rmtree(office.root / lost) if lost == "private" else (office.root / lost).unlink()
    before = signed_files(office)
    for command in (["run"], ["run", "--force"], ["status"], ["sign", "A/1/1"], ["backup"], ["close"]):
        outcome = office(*command)
        assert outcome.status == 1 and "peerbrief restore" in outcome.text, command
    assert signed_files(office) == before and not office.workspace.store.exists()
    assert "restore" in office.status()["failures"][0]["cause"]
    assert lost == "private" or "A_Abara-v1.pdf: the store does not know it" in office("verify").text


def test_an_older_store_is_refused_beside_forms_signed_since(signed_squad):
    office, older = signed_squad, signed_squad.workspace.store.read_bytes()
    assert office("sign", "--candidate", "V").status == 0
    before = signed_files(office)
    office.workspace.store.write_bytes(older)
    assert [office(*command).status for command in (["run"], ["sign", "--candidate", "V"], ["verify"])] == [1, 1, 1]
    assert "V_Abara-v1.pdf: the store does not know it" in office("verify").text
    assert signed_files(office) == before and "Signed by" in office.form_text("V")


@pytest.mark.parametrize("seed", range(8))
def test_a_damaged_store_gets_a_message_and_is_never_called_a_backup(signed_squad, seed):
    office, rng = signed_squad, random.Random(seed)
    data = bytearray(signed_squad.workspace.store.read_bytes())
    if seed < 4:
        del data[[0, 5000, len(data) // 10, len(data) // 2][seed] :]
    for start in rng.sample(range(12288, len(data), 1 << 18), 2 * seed) if seed >= 4 else ():
        data[start + 100 : start + 4196] = bytes(4096)
    office.workspace.store.write_bytes(data)
    backup = office("backup", office.folder / "backup.zip")
    assert backup.status == 1 and "restore" in backup.text and not list(office.folder.glob("*.*"))
    for command in (["status"], ["run", "--force"], ["verify"], ["concerns"], ["purge", "--person", "A"]):
        outcome = office(*command)
        assert outcome.status == 0 or "restore" in outcome.text, (command, outcome.text)
    assert office("verify").status == 1


def test_a_backup_without_a_signed_form_says_so(signed_squad):
    next(signed_squad.workspace.signed.rglob("A_*.pdf")).unlink()
    outcome = signed_squad("backup")
    assert outcome.status == 1 and "not a whole backup" in outcome.text and "A_Abara-v1.pdf: missing" in outcome.text


@pytest.mark.parametrize(
    ("moment", "erased"),
    [("replace before store.duckdb", False), ("replace after store.duckdb", True), ("unlink after *_*.pdf", True)],
)
def test_a_killed_purge_is_finished_or_undone_by_the_next_command(signed_squad, moment, erased):
    office = signed_squad
    kill(office, moment, "purge", "--person", "E", "--yes")
    office("sql", "SELECT 1")
    assert bool(list(office.root.rglob("E_Eriksen*"))) == office.workspace.warehouse.exists() == (not erased)
    assert not office.status()["up_to_date"] and office("run").status == office("verify").status == 0
    assert list(office.forms()) == list("ABCDFVWXYZ" if erased else "ABCDEFVWXYZ")


def test_a_killed_signing_leaves_no_pdf_and_can_be_given_again(signed_squad):
    office = signed_squad
    kill(office, "replace after *-v1.pdf", "sign", "A/1/2")
    assert len(list(office.workspace.signed.rglob("*.pdf"))) == 7
    assert office("verify").status == 0 and len(list(office.workspace.signed.rglob("*.pdf"))) == 6
    assert office("sign", "A/1/2").status == 0 and "checked: 11" in office("verify").text


def test_a_killed_backup_or_restore_leaves_no_sheets_behind(signed_squad, office):
    archive = signed_squad.folder / "backup.zip"
    kill(signed_squad, "replace before backup.zip", "backup", archive)
    assert signed_squad("status").status == 0 and list(signed_squad.folder.iterdir()) == [signed_squad.root]
    assert signed_squad("backup", archive).status == 0

    kill(office, "unlink before restoring.json", "restore", archive)
    outcome = office("run")
    assert outcome.status == 2 and "restore" in outcome.text
    assert [path for path in office.folder.rglob("*") if path.is_file() and path.stat().st_size] == []
    kill(office, "unlink before restoring.json", "restore", archive)
    assert office("restore", archive).status == 0 and office.drafts() == signed_squad.drafts()


def test_a_backup_with_a_damaged_store_restores_nothing(signed_squad, office):
    signed_squad("backup", good := signed_squad.folder / "good.zip")
    with zipfile.ZipFile(good) as source, zipfile.ZipFile(bad := signed_squad.folder / "bad.zip", "w") as target:
        target.comment = source.comment
        for name in source.namelist():
            target.writestr(name, source.read(name)[: 600_000 if name.endswith("store.duckdb") else None])
    assert office("restore", bad).status == 2 and not office.root.exists()


@pytest.mark.parametrize("emptied", ["file", "rows", "log"])
def test_outputs_that_were_emptied_are_made_again(signed_squad, emptied):
    office = signed_squad
    before = office.drafts()
    if emptied == "file":
        office.workspace.warehouse.write_bytes(b"")
    elif emptied == "rows":
        with duckdb.connect(office.workspace.warehouse) as warehouse:
            warehouse.execute("DELETE FROM results")
    else:
        shutil.rmtree(office.workspace.out)
        (office.workspace.private / "outputs.jsonl").unlink()
    assert not office.status()["up_to_date"] and office("run").status == 0 and office.drafts() == before


def test_a_run_mends_a_copy_that_kept_its_size_and_time(signed_squad):
    path = signed_squad.forms()["A"]
    stat, pdf = path.stat(), path.read_bytes()
    path.write_bytes(pdf[:-50] + bytes(50))
    os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert "peerbrief run" in signed_squad("verify").text
    assert signed_squad("run").status == signed_squad("verify").status == 0 and path.read_bytes() == pdf


def test_a_workspace_copied_without_its_times_is_up_to_date(signed_squad, office):
    shutil.copytree(signed_squad.root, office.root, copy_function=shutil.copy)
    assert "11 of 11 forms" in office("status").text and "Nothing has changed" in office("run").text
    assert Staff(office).sign("V").status_code == 200


def test_a_name_that_changes_only_in_case_keeps_its_file_where_case_is_ignored(tmp_path, monkeypatch):
    outputs, unlink = Outputs(Workspace.create(tmp_path)), Path.unlink

    def ignoring_case(path, missing_ok=False):
        for twin in path.parent.glob("*"):
            if twin.name.lower() == path.name.lower():
                unlink(twin)

    monkeypatch.setattr(Path, "unlink", ignoring_case)
    outputs.write("out/A_McAllister.pdf", "1", b"old")
    outputs.write("out/A_Mcallister.pdf", "2", b"new")
    outputs.remove(["out/A_McAllister.pdf"])
    assert [(path.name, path.read_bytes()) for path in (tmp_path / "out").iterdir()] == [("A_Mcallister.pdf", b"new")]


def test_every_file_of_ours_that_the_stages_read_is_in_the_cache_key():
    script = """import json, sys
opened = set()
sys.addaudithook(lambda event, arguments: event == "open" and opened.add(str(arguments[0])))
from peerbrief.tasks.warm_up import warm_up
warm_up()
print(json.dumps(list(opened)))"""
    output = subprocess.run([sys.executable, "-P", "-c", script], capture_output=True, check=True).stdout
    ours = {Path(name) for name in json.loads(output) if "__pycache__" not in name}
    ours = {path for path in ours if any(path.is_relative_to(PACKAGE / top) for top in SHAPES_RESULTS)}
    assert len(ours) > 5 and ours <= set(code_files())
