"""Commands leave nothing in the system's temporary folder. test_serve.py holds `serve` to the same."""

import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from harness import agreeing, processes_of, roster, wait_until


@pytest.fixture
def temporary():
    with tempfile.TemporaryDirectory() as folder:  # pytest's own paths are too long to hold a socket.
        yield Path(folder)


def spawn(office, temporary, *arguments):
    return office.spawn(*arguments, env=os.environ | {"TMPDIR": str(temporary)})


def test_commands_leave_nothing_and_remove_what_a_killed_one_left(office, temporary):
    files = office.file("roster.csv", roster("ABCD")), office.file("sheets.csv", agreeing("ABCD"))
    killed = spawn(office, temporary, "run", *files)
    wait_until(lambda: list(temporary.rglob("fonts-*")), seconds=180)
    os.killpg(killed.pid, signal.SIGKILL)
    killed.wait()
    wait_until(lambda: not processes_of(killed))
    assert len(list(temporary.iterdir())) == 1

    for command in (["run", *files], ["blanks", "--paper"], ["sign", "--candidate", "A", "--name", "Maj Cho"]):
        process = spawn(office, temporary, *command)
        output = process.communicate(timeout=300)[0]
        assert process.returncode == 0 and "Traceback" not in output, output
        assert list(temporary.iterdir()) == []


def test_a_living_process_s_folder_and_a_namesake_are_left_alone(temporary):
    (temporary / "peerbrief-notes").mkdir()
    script = "from peerbrief.schemas.temporary import temporary_folder as f; print(f(), flush=True); input()"
    options = {"args": [sys.executable, "-P", "-c", script], "env": os.environ | {"TMPDIR": str(temporary)}}
    with subprocess.Popen(**options, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as living:
        folder = Path(living.stdout.readline().strip())
        subprocess.run(**options, input=b"\n", check=True)
        assert set(temporary.iterdir()) == {folder, temporary / "peerbrief-notes"}
        living.communicate("\n")
    assert list(temporary.iterdir()) == [temporary / "peerbrief-notes"]


def test_review_leaves_nothing_though_it_cuts_its_run_short(office, temporary):
    office.run(roster("ABCD"), agreeing("ABCD"))
    assert office("sign", "--candidate", "A", "--name", "Maj Cho").status == 0
    office.workspace.mark_changed()
    with spawn(office, temporary, "review", "--name", "Maj Cho") as process:
        try:
            wait_until(lambda: list(temporary.rglob("fonts-*")), seconds=180)
        finally:
            process.terminate()
    assert process.returncode == 0 and list(temporary.iterdir()) == []
