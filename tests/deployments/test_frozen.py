"""A server or service that stops answering ends the command, with the next step."""

import json
import signal
import socket
import subprocess
import sys
import threading

import psutil
import pytest
from filelock import FileLock
from harness import agreeing, processes_of, roster, wait_until
from peerbrief.deployments import relay, running
from peerbrief.flows.request import Request
from peerbrief.flows.runtime.freshness import code_key
from peerbrief.schemas.errors import RunError
from peerbrief.schemas.workspace import Workspace

IMPATIENT = """
from peerbrief.app.cli import main
from peerbrief.deployments import server
server.{} = 3
main()
"""


def server_of(process):
    return next((child for child in psutil.Process(process.pid).children() if "api" in child.cmdline()), None)


@pytest.mark.parametrize(
    ("limit", "after", "message"),
    [("START_SECONDS", "Starting", "did not start within"), ("SILENT_SECONDS", "Reading", "no sign of life")],
)
def test_a_frozen_server_is_given_up(office, limit, after, message):
    files = office.file("roster.csv", roster("ABCD")), office.file("sheets.csv", agreeing("ABCD"))
    command = [sys.executable, "-P", "-c", IMPATIENT.format(limit), "run", *files, "-w", office.root]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, **pipes, start_new_session=True) as process:
        assert any(line.startswith(after) for line in process.stdout)
        wait_until(lambda: server_of(process)).send_signal(signal.SIGSTOP)
        output = process.stdout.read()
    assert process.returncode == 1 and message in output and "Traceback" not in output, output
    assert "again" in output or "peerbrief retry" in output
    wait_until(lambda: not processes_of(process))


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    for module in (relay, running):
        monkeypatch.setattr(module, "GREETING_SECONDS", 1)
        monkeypatch.setattr(module, "SILENT_SECONDS", 2)
    return Workspace.create(tmp_path)


@pytest.mark.parametrize("greets", [False, True])
def test_a_frozen_service_is_given_up(workspace, greets):
    accepted = []

    def greet():
        accepted.append(listener.accept()[0])
        accepted[0].sendall(json.dumps({"code": code_key()}).encode() + b"\n")

    with socket.create_server(("127.0.0.1", 0)) as listener, FileLock(workspace.server_lock):
        address = {"workspace": str(workspace.root), "port": listener.getsockname()[1], "secret": ""}
        workspace.service_address.write_text(json.dumps(address))
        if greets:
            threading.Thread(target=greet).start()
        with pytest.raises(RunError, match="has not answered.*start it again"):
            running.run_pipeline(workspace, Request(), print)
    for connection in accepted:
        connection.close()


def test_a_long_silent_stage_is_not_taken_for_a_frozen_service(workspace, monkeypatch):
    monkeypatch.setattr(relay, "PULSE_SECONDS", 0.1)

    def slow_run(request, say):
        threading.Event().wait(relay.SILENT_SECONDS + 1)
        return "its own failure"

    with relay.relaying(workspace, slow_run):
        assert running.run_pipeline(workspace, Request(), print) == "its own failure"
