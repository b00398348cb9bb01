"""`peerbrief serve`, against its real server."""

import json
import os
import re
import socket
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from harness import agreeing, processes_of, roster, wait_until, write_rows
from peerbrief.deployments.server import USER, workspace_secret

ENDED = (None, "COMPLETED", "FAILED")  # A deleted run has no state.


@pytest.fixture(scope="module")
def served(new_office):
    office = new_office()
    office.configure("[schedule]\ncron = '* * * * *'\nsettle_seconds = 1\n")
    temporary = Path(tempfile.mkdtemp())
    (office.folder / "prefect.toml").write_text("Prefect would stop if it read this.")
    process = office.spawn("serve", cwd=office.folder, env=os.environ | {"TMPDIR": str(temporary)})
    assert "Ready" in process.stdout.readline()
    office.url = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
    with httpx.Client(
        base_url=f"{office.url}/api", auth=(USER, workspace_secret(office.workspace)), trust_env=False
    ) as api:
        office.api = api
        yield office
    process.terminate()
    output = process.communicate(timeout=60)[0]
    assert process.returncode == 0 and "Traceback" not in output, output
    assert not office.workspace.private.joinpath("service.json").exists()
    wait_until(lambda: not processes_of(process))
    assert list(temporary.iterdir()) == []
    temporary.rmdir()


def test_the_server_has_a_ui_and_needs_the_secret(served):
    assert "<html" in httpx.get(served.url, trust_env=False, follow_redirects=True).text.lower()
    assert httpx.post(f"{served.url}/api/flow_runs/filter", trust_env=False).status_code == 401
    assert served.spawn("serve").wait(timeout=60) == 2


def test_a_run_is_handed_over_only_with_the_secret(served):
    address = json.loads((served.workspace.private / "service.json").read_text())
    with socket.create_connection(("127.0.0.1", address["port"])) as connection:
        connection.sendall(b'{"secret": "guess", "request": {}}\n')
        assert connection.recv(100) == b""


def test_forms_appear_for_files_dropped_in_the_inbox(served):
    write_rows(served.workspace.inbox / "roster.csv", roster("ABCDE") + roster("VWXYZ", squad=2))
    write_rows(served.workspace.inbox / "sheets.csv", agreeing("ABCDE") + agreeing("VWXYZ")[:-4])
    wait_until(lambda: served.forms() and json.loads(served("status", "--json").text)["up_to_date"], seconds=180)
    assert list(served.forms()) == list("ABCDE")


def test_a_run_uses_this_server(served):
    files = served.file("roster.csv", roster("KLMN")), served.file("sheets.csv", agreeing("KLMN"))
    process = served.spawn("run", *files, "--cycle", "2")
    assert process.wait(timeout=120) == 0, process.stdout.read()
    [(run_id,)] = served.query("SELECT arg_max(run_id, started_at) FROM runs WHERE NOT scheduled")
    assert served.api.get(f"/flow_runs/{run_id}").json()["state_type"] == "COMPLETED"


def test_prefects_own_retry_finishes_a_failed_run(served):
    obstacle = served.root / "out/3/iteration-1/forms/Q_Bielski.pdf"
    obstacle.mkdir(parents=True)
    [deployment] = served.api.post("/deployments/filter").json()
    files = [str(served.file("roster-3.csv", roster("PQRS"))), str(served.file("sheets-3.csv", agreeing("PQRS")))]
    asked = {"parameters": {"request": {"files": files, "cycle": "3"}}}
    run_id = served.api.post(f"/deployments/{deployment['id']}/create_flow_run", json=asked).json()["id"]

    def state():
        return served.api.get(f"/flow_runs/{run_id}").json()["state_type"]

    wait_until(lambda: state() == "FAILED")
    obstacle.rmdir()
    served.api.post(f"/flow_runs/{run_id}/set_state", json={"state": {"type": "SCHEDULED", "name": "AwaitingRetry"}})
    wait_until(lambda: state() == "COMPLETED")
    assert obstacle.is_file()


def test_an_idle_look_moves_last_success_and_leaves_nothing(served):
    def last_success():
        return json.loads(served("status", "--json").text)["last_success"]

    def kept():
        begun = "flow_run WHERE state_type != 'SCHEDULED'", "flow_run_state WHERE type != 'SCHEDULED'"
        with closing(sqlite3.connect(served.workspace.prefect / "prefect.db")) as history:
            rows = [history.execute(f"SELECT count(*) FROM {part}").fetchone() for part in (*begun, "log", "events")]
        return rows, (served.workspace.prefect / "server.log").read_text()

    def next_look():
        [deployment] = served.api.post("/deployments/filter").json()
        ticks = {"flow_runs": {"state": {"type": {"any_": ["SCHEDULED"]}}}, "sort": "EXPECTED_START_TIME_ASC"}
        tick = wait_until(lambda: served.api.post("/flow_runs/filter", json=ticks).json(), seconds=120)[0]
        assert tick["deployment_id"] == deployment["id"]
        wait_until(lambda: served.api.get(f"/flow_runs/{tick['id']}").json().get("state_type") in ENDED, seconds=120)
        return served.api.get(f"/flow_runs/{tick['id']}").status_code

    wait_until(lambda: next_look() == 404, seconds=240)
    before, succeeded = kept(), last_success()
    assert next_look() == 404
    assert last_success() > succeeded
    assert kept() == before
