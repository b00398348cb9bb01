"""The cache, narrowed runs, and redoing what failed."""

import json
import sys

import pytest
from harness import agreeing, roster, sheet, write_rows
from peerbrief.flows.request import Request

TWELVE = [f"C{n:02}" for n in range(1, 13)]
PEOPLE, SHEETS = roster("ABCDE") + roster("VWXYZ", squad=2), agreeing("ABCDE") + agreeing("VWXYZ")


def redone_squads(office):
    return {subject.rpartition(" ")[2] for _, subject in office.last_tasks("completed") if "squad" in subject}


def test_a_corrected_sheet_redoes_its_squad_and_rewrites_only_the_changed_form(office):
    office.run(PEOPLE, SHEETS)
    before = office.form_times()
    office.run(PEOPLE, [*reversed(SHEETS[1:]), sheet("A", "B", 1, "below")])
    assert redone_squads(office) == {"A/1/1"}
    assert sorted(office.last_tasks("cached")) == [("preprocess", "cycle 1, iteration 1, squad A/1/1")] * 2 + [
        ("train", "cycle 1, iteration 1")
    ]
    assert [id for id, time in office.form_times().items() if time != before[id]] == ["B"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data[:-300] + b"AAAA" + data[-296:],
        lambda data: data[:900] + b"QQQQ" + data[904:],
    ],
)
def test_a_damaged_cache_entry_is_never_used(office, damage):
    office.run(PEOPLE, SHEETS)
    before = office.drafts()
    for entry in office.workspace.cache.iterdir():
        entry.write_bytes(damage(entry.read_bytes()))
    office.forms()["A"].unlink()
    assert office("run").status == 0
    assert office.drafts() == before


def test_changed_settings_reach_the_forms(office):
    office.run(PEOPLE, SHEETS)
    office.configure("[form]\nschool = 'Northern Academy'\n")
    office("run")
    assert "Northern Academy" in office.form_text("V")


def test_one_form_that_fails_is_named_and_is_all_that_the_retry_makes(office):
    obstacle = office.root / "out/1/iteration-1/forms/C03_Corvin.pdf"
    obstacle.mkdir(parents=True)
    assert office.run(roster(TWELVE), agreeing(TWELVE)).status == 1
    status = office("status").text
    assert "11 of 12 forms" in status and "C03_Corvin.pdf" in status and "peerbrief retry" in status
    before = office.form_times()
    obstacle.rmdir()
    assert office("retry").status == 0
    assert sorted(stage for stage, _ in office.last_tasks("completed")) == ["render", "validate"]
    assert office.form_times().items() - before.items() == {("C03", obstacle.stat().st_mtime_ns)}
    assert "12 of 12 forms" in office("status").text


def test_a_form_that_cannot_be_drawn_stops_no_other_and_is_not_retried_in_vain(office):
    office.configure("[form]\ntemplate = 'form.html'\n")
    (office.root / "form.html").write_text("{{ name }} {{ 1 / 0 if candidate_id == 'B' }}")
    outcome = office.run(PEOPLE, SHEETS)
    assert outcome.status == 1 and "9 of 10 forms" in outcome.text and "B_Bielski.pdf" in outcome.text
    assert office.query("SELECT DISTINCT attempts FROM task_runs WHERE outcome = 'failed'") == [(1,)]
    assert [path.name for path in office.root.glob("out/*/*/packets/*")] == ["A-1-2.pdf"]


def test_a_run_can_be_dry_narrowed_or_forced(office):
    assert "Would read" in office.run(PEOPLE, SHEETS, "--dry-run").text and not office.root.exists()
    office.run(PEOPLE, SHEETS, "--stage", "validate")
    assert {stage for stage, _ in office.last_tasks("completed")} == {"ingest", "validate"} and not office.forms()
    office("run", "--unit", "A/1/2")
    assert list(office.forms()) == list("VWXYZ") and "Not finished: squad A/1/1" in office("status").text
    office("run")
    assert len(office.forms()) == len(office.ranks()) == 10
    office("run", "--force", "--unit", "A/1/1")
    assert office.last_tasks("cached") == [] and len(office.forms()) == len(office.ranks()) == 10
    assert office("run", "--unit", "B/7").status == office("run", "--iteration", "9").status == 2


def test_pruning_bounds_the_cache_and_loses_nothing(office):
    office.run(PEOPLE, SHEETS)
    before = office.drafts()
    assert office("cache", "prune", "--max-mb", "0.05").status == 0
    assert sum(entry.stat().st_size for entry in office.workspace.cache.iterdir()) <= 50_000
    office.forms()["A"].unlink()
    office("run")
    assert office.drafts() == before


def test_the_schedule_publishes_a_squad_only_when_it_is_complete_or_closed(office):
    office.configure("[schedule]\nsettle_seconds = 0\n")
    tick = lambda: office.run_flow(office.workspace, Request(scheduled=True))  # noqa: E731
    write_rows(office.workspace.inbox / "roster.csv", PEOPLE)
    write_rows(office.workspace.inbox / "sheets.csv", SHEETS[:-4])
    assert tick() is None
    assert list(office.forms()) == list(office.ranks()) == list("ABCDE")
    assert "Waiting for sheets, or for `peerbrief close`: squad A/1/2" in office("status").text
    office("close", "A/1/2")
    tick()
    assert len(office.forms()) == 10


def test_the_hook_hears_once_of_a_concern_or_a_failure_and_gets_no_remark(office):
    hook = [sys.executable, "-c", "import sys; print(sys.stdin.read(), file=open('heard.jsonl', 'a'))"]
    office.configure(f"[schedule]\nnotify = {json.dumps(hook)}\n")
    worrying = SHEETS[0] | {"negative_remark_1": "He said he wants to kill himself before graduation."}
    office.run(PEOPLE, [worrying, *SHEETS[1:]])
    office.forms()["A"].unlink()
    office("run")
    path = office.forms()["A"]
    path.unlink()
    path.mkdir()
    office("run")
    heard = (office.root / "heard.jsonl").read_text()
    assert [(message["new_concerns"], len(message["failures"])) for message in map(json.loads, heard.splitlines())] == [
        (1, 0),
        (0, 1),
    ]
    assert "graduation" not in heard
    assert json.loads(office("status", "--json").text)["last_success"]
