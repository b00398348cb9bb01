"""Real processes that are killed, interrupted, doubled or starved. The next run must give the clean result."""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time

import duckdb
import psutil
import pytest
from harness import Outcome, agreeing, pdf_pages, processes_of, roster, sheet, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses process groups and tmpfs")

SQUADS = [[f"S{squad}N{n}" for n in range(6)] for squad in range(3)]
PEOPLE = [person for number, ids in enumerate(SQUADS) for person in roster(ids, squad=number + 1)]
SHEETS = [row for ids in SQUADS for row in agreeing(ids)]
CORRECTION = [sheet("S0N0", "S0N1", 1, "below")]


def inputs(office):
    return office.file("roster.csv", PEOPLE), office.file("sheets.csv", SHEETS)


@pytest.fixture(scope="module")
def clean(new_office):
    """The results of an undisturbed run, and a Prefect database that spares each test the seconds of making one."""
    office = new_office()
    process = office.spawn("run", *inputs(office))
    times = {line.split()[0]: time.monotonic() for line in process.stdout}
    assert process.wait() == 0
    office.seconds = {"Starting": times["Reading"] - times["Starting"], "Reading": times["Done"] - times["Reading"]}
    office.expected = office.drafts()
    return office


def started(office, clean, until):
    """A run that has just printed a line beginning with `until`."""
    if until != "Starting":
        office.workspace.private.mkdir(parents=True, exist_ok=True)
        shutil.copytree(clean.workspace.prefect, office.workspace.prefect)
    process = office.spawn("run", *inputs(office))
    assert any(line.startswith(until) for line in process.stdout)
    return process


def assert_recovers(office, clean, process, *, own_server=False):
    wait_until(lambda: not processes_of(process))
    for pdf in office.root.glob("out/**/*.*"):
        assert pdf.suffix != ".pdf" or pdf_pages(pdf) == clean.expected[str(pdf.relative_to(office.root))]
    arguments = ("run", *inputs(office))
    assert (office.spawn(*arguments).wait(timeout=300) if own_server else office(*arguments).status) == 0
    assert office.drafts() == clean.expected


@pytest.mark.parametrize("seed", range(20))
def test_killed_at_any_moment(office, clean, seed):
    phase = "Starting" if seed < 3 else "Reading"
    process = started(office, clean, phase)
    time.sleep(random.Random(seed).random() * clean.seconds[phase])
    os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    assert_recovers(office, clean, process, own_server=seed < 5)


def test_killing_only_the_command_leaves_no_server_or_worker(office, clean):
    process = started(office, clean, "Checking")
    process.kill()
    process.wait()
    assert_recovers(office, clean, process)


@pytest.mark.parametrize("moment", ["Starting", "Checking"])
def test_ctrl_c_stops_quietly(office, clean, moment):
    process = started(office, clean, moment)
    time.sleep(0.1)
    os.killpg(process.pid, signal.SIGINT)
    output = process.communicate(timeout=60)[0]
    assert process.returncode == 130 and "Traceback" not in output, output
    assert_recovers(office, clean, process)


def test_a_killed_worker_is_replaced_and_its_task_retried(office, clean):
    process = started(office, clean, "Checking")
    [worker, *_] = [grandchild for child in psutil.Process(process.pid).children() for grandchild in child.children()]
    worker.kill()
    output = process.communicate(timeout=300)[0]
    assert process.returncode == 0 and "Traceback" not in output, output
    assert office.drafts() == clean.expected
    assert office.query("SELECT max(attempts) FROM task_runs") == [(2,)]


def test_two_runs_at_once_take_turns(office, clean):
    files = inputs(office)
    both = [office.spawn("run", *files) for _ in range(2)]
    assert [process.wait(timeout=300) for process in both] == [0, 0]
    assert office.drafts() == clean.expected
    assert office.query("SELECT count(*) FROM runs") == [(1,)]


@pytest.mark.parametrize("read_only", [True, False])
def test_an_open_warehouse_keeps_its_view_and_blocks_nothing(office, read_only):
    office("run", *inputs(office))
    script = """import duckdb, sys
with duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "True") as held:
    sys.argv[2] == "True" or held.execute("CREATE TABLE notes AS SELECT 1")
    print("open", flush=True), input()
    print(held.execute("SELECT sum(below) FROM results").fetchall()[0][0])"""
    command = [sys.executable, "-c", script, office.workspace.warehouse, str(read_only)]
    reader = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    reader.stdout.readline()
    assert office("run", office.file("fix.csv", CORRECTION)).status == 0
    assert reader.communicate("\n")[0].strip() == "0"
    with duckdb.connect(office.workspace.warehouse, read_only=True) as warehouse:
        assert warehouse.execute("SELECT sum(below) FROM results").fetchall() == [(1,)]


@pytest.fixture
def small_disk(office):
    office.root.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=40m", "tmpfs", office.root], capture_output=True).returncode:
        pytest.skip("mounting a small disk needs root")
    yield
    subprocess.run(["umount", "--lazy", office.root], check=True)


@pytest.mark.parametrize(("spare_kb", "own_server"), [(0, False), (0, True), (60, False), (400, False), (1200, False)])
def test_a_full_disk_is_named_and_loses_nothing(office, clean, small_disk, spare_kb, own_server):
    roster_file, sheets_file = inputs(office)
    heard = office.folder / "heard.json"
    hook = [sys.executable, "-c", f"import sys; open({str(heard)!r}, 'w').write(sys.stdin.read())"]
    office.configure(f"[schedule]\nnotify = {json.dumps(hook)}\n")
    office("run", roster_file)
    filler = office.root / "filler"
    filler.write_bytes(bytes(shutil.disk_usage(office.root).free - spare_kb * 1024))
    if own_server:
        process = office.spawn("run", sheets_file)
        outcome = Outcome(process.wait(timeout=120), process.stdout.read())
    else:
        outcome = office("run", sheets_file)
    assert outcome.status == 1 and "space" in outcome.text, outcome.text
    assert "space" in str(office.status()["failures"]) and "space" in str(json.loads(heard.read_text())["failures"])
    filler.unlink()
    assert office("run", sheets_file).status == 0
    assert office.drafts() == clean.expected
