"""Retry in Prefect's UI, for runs that have no deployment and were made before `serve` started."""

import re
import sqlite3
from contextlib import closing

import httpx
import pytest
from harness import agreeing, processes_of, roster, wait_until
from peerbrief.deployments.server import USER, workspace_secret

RETRY = {"state": {"type": "SCHEDULED", "name": "AwaitingRetry"}, "force": True}  # What the UI's button sends.


@pytest.fixture(scope="module")
def served(new_office):
    office = new_office()
    office.configure("[schedule]\ncron = '0 0 1 1 *'\n")
    office.obstacle = office.root / "out/1/iteration-1/forms/B_Bielski.pdf"
    office.obstacle.mkdir(parents=True)
    files = office.file("roster.csv", roster("ABCD")), office.file("sheets.csv", agreeing("ABCD"))
    assert office.spawn("run", *files).wait(timeout=300) == 1
    killed = office.spawn("run", *files, "--force")
    assert any(line.startswith("Checking") for line in killed.stdout)
    killed.kill()
    killed.wait()
    wait_until(lambda: not processes_of(killed))
    with closing(sqlite3.connect(office.workspace.prefect / "prefect.db")) as history:
        [(office.failed,), (office.killed,)] = history.execute("SELECT id FROM flow_run ORDER BY created")
    process = office.spawn("serve")
    try:
        assert "Ready" in process.stdout.readline()
        url = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
        credentials = USER, workspace_secret(office.workspace)
        with httpx.Client(base_url=f"{url}/api", auth=credentials, trust_env=False) as office.api:
            yield office
    finally:
        process.terminate()
        process.communicate(timeout=60)


def state(served, run_id):
    return served.api.get(f"/flow_runs/{run_id}").json()["state_type"]


def retried(served, run_id):
    served.api.post(f"/flow_runs/{run_id}/set_state", json=RETRY).raise_for_status()
    wait_until(lambda: state(served, run_id) in ("COMPLETED", "FAILED", "CRASHED"))
    return state(served, run_id)


def failed_run(served, flow, parameters):
    flow_id = served.api.post("/flows/", json={"name": flow}).json()["id"]
    run = {"flow_id": flow_id, "parameters": parameters, "state": {"type": "FAILED"}}
    return served.api.post("/flow_runs/", json=run).json()["id"]


def test_a_run_by_hand_is_finished(served):
    assert retried(served, served.failed) == "FAILED"
    served.obstacle.rmdir()
    assert retried(served, served.failed) == "COMPLETED"
    assert served.obstacle.is_file()


def test_a_killed_run_shows_as_crashed_and_is_run_again(served):
    assert state(served, served.killed) == "CRASHED"
    assert retried(served, served.killed) == ("FAILED" if served.obstacle.is_dir() else "COMPLETED")


def test_a_run_of_the_transcripts_flow_is_run_again(served):
    run_id = failed_run(served, "team-transcripts", {})
    assert retried(served, run_id) == ("FAILED" if served.obstacle.is_dir() else "COMPLETED")


def test_a_run_with_an_unreadable_request_fails_instead_of_waiting(served):
    assert retried(served, failed_run(served, "peer-evaluations", {"request": {"colour": "red"}})) == "FAILED"
