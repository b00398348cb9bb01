"""The command as a process of its own, with its own Prefect server."""

import os
import sqlite3
import stat

import pytest
from harness import SAMPLE, agreeing, processes_of, roster, wait_until
from peerbrief.flows.request import STAGES
from peerbrief.tasks.render import pango


def test_a_first_run_is_a_quiet_prefect_flow_of_seven_stages(office):
    process = office.spawn("run", SAMPLE / "roster.csv", SAMPLE / "sheets.csv")
    output = process.communicate(timeout=300)[0]
    assert process.returncode == 0, output
    assert "9 of 9 forms" in output
    assert not any(noise in output.lower() for noise in ("traceback", "prefect", "warning"))
    with sqlite3.connect(office.workspace.prefect / "prefect.db") as history:
        tasks = history.execute("SELECT name FROM task_run WHERE state_type = 'COMPLETED'").fetchall()
    assert {name.partition(":")[0] for (name,) in tasks} == {*STAGES, "screen", "store", "publish"}
    assert stat.S_IMODE(office.workspace.private.stat().st_mode) == 0o700 or os.name == "nt"
    wait_until(lambda: not processes_of(process))

    again = office.spawn("run", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).communicate(timeout=300)[0]
    assert "Nothing has changed" in again
    assert {"prefect", "polars"}.isdisjoint(again.split())


@pytest.mark.parametrize("command", ["demo", "serve"])
def test_missing_pango_is_reported_before_any_work(office, monkeypatch, command):
    monkeypatch.setattr(pango, "find_pango", lambda: False)
    outcome = office(command)
    assert outcome.status == 1 and not office.workspace.store.exists() and not office.workspace.prefect.exists()
    assert all(line in outcome.text for line in ("apt install", "brew install pango", "conda create"))


def test_a_pango_that_will_not_load_gives_the_install_lines(office):
    (office.folder / "weasyprint.py").write_text("raise OSError(\"cannot load library 'libpango-1.0-0'\")")
    files = office.file("roster.csv", roster("ABCD")), office.file("sheets.csv", agreeing("ABCD"))
    process = office.spawn("run", *files, env=os.environ | {"PYTHONPATH": str(office.folder)})
    output = process.communicate(timeout=300)[0]
    assert process.returncode == 1 and "Traceback" not in output and "apt install" in output


def test_the_demo_runs_two_iterations_and_names_files_to_open(office):
    outcome = office("demo")
    assert outcome.status == 0, outcome.text
    assert len(office.forms(1)) == len(office.forms(2)) + 1 >= 30
    assert str(office.root / "out/1/iteration-2/forms") in outcome.text.partition("Open these")[2]


def test_the_demo_keeps_out_of_a_real_workspace(sample):
    assert sample("demo").status == 2
    assert not any(sample.workspace.inbox.iterdir())


def test_nothing_readable_is_wrong_usage(office):
    (office.folder / "notes.txt").write_text("Bring boots.")
    assert office("status").status == 2
    assert office("run").status == 2
    assert office("run", office.folder / "absent.csv").status == 2
    outcome = office("run", office.folder / "notes.txt")
    assert outcome.status == 2 and "notes.txt" in outcome.text
    assert not office.workspace.inputs.exists()


def test_faulty_settings_are_named_together(office):
    office.configure("[form]\npaper = 'b5'\ncolour = 'red'\n")
    outcome = office.run(roster("ABCD"), agreeing("ABCD"))
    assert outcome.status == 2
    assert "form.paper" in outcome.text and "form.colour: no such setting" in outcome.text
