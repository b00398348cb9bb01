"""The pages' runs share one process, which gives way to every command."""

import signal

import psutil
import pytest
from harness import agreeing, roster, wait_until, write_rows
from peerbrief.app.review.background_runs import BackgroundRuns
from peerbrief.app.review.run_process import ENDED_EARLY
from peerbrief.flows.request import Request

SECONDS = 300  # A bound against hanging.


def run_processes(office):
    return [child for child in psutil.Process().children() if str(office.root) in _command(child)]


def _command(process):
    try:
        return process.cmdline()
    except psutil.Error:
        return []


def ask_for(office, runs, order):
    write_rows(office.workspace.inbox / "sheets.csv", agreeing(order))
    runs.ask(Request())


def rank_anew(office, runs, order):
    ask_for(office, runs, order)
    assert runs.wait(SECONDS) and runs.state == "current"
    assert sorted(order, key=office.ranks().get) == list(order)


@pytest.fixture
def runs(office):
    office("init")
    write_rows(office.workspace.inbox / "roster.csv", roster("ABCD"))
    runs = BackgroundRuns(office.workspace)
    yield runs
    runs.stop()
    assert not run_processes(office)


def test_a_second_run_uses_the_same_process_until_a_command_needs_the_server(office, runs):
    rank_anew(office, runs, "ABCD")
    [first] = run_processes(office)
    rank_anew(office, runs, "BACD")
    assert run_processes(office) == [first]

    with office.spawn("run", "--force") as command:
        assert command.wait(SECONDS) == 0 and "Waiting" not in command.stdout.read()
    wait_until(lambda: not run_processes(office))
    rank_anew(office, runs, "CBAD")

    assert "stop `peerbrief serve`" not in office("purge", "--person", "D").text
    wait_until(lambda: not run_processes(office))


def test_serve_starts_beside_the_pages_and_makes_their_runs(office, runs):
    rank_anew(office, runs, "ABCD")
    with office.spawn("serve") as service:
        try:
            assert "Ready" in service.stdout.readline()
            rank_anew(office, runs, "DCBA")
        finally:
            service.send_signal(signal.SIGTERM)


def test_a_killed_process_is_a_failure_only_if_it_was_making_a_run(office, runs):
    ask_for(office, runs, "ABCD")
    wait_until(lambda: run_processes(office))[0].kill()
    assert runs.wait(SECONDS) and runs.failure == ENDED_EARLY
    rank_anew(office, runs, "ABCD")
    run_processes(office)[0].kill()
    rank_anew(office, runs, "DCBA")
