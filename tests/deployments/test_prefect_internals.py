"""Fails if a release of Prefect changes what deployments/prefect_internals.py relies on.

test_outside_settings.py does the same for `load_settings_in`, and test_serve.py for the UI of `server_app`.
"""

import sqlite3
import subprocess
import sys
from contextlib import closing

SCRIPT = """
import sys
from peerbrief.deployments.prefect_internals import run_in_this_process
from peerbrief.deployments.running import hosting
from peerbrief.schemas.workspace import Workspace
from peerbrief.schemas.temporary import exit_at_once

with hosting(Workspace.create(sys.argv[1])):
    from prefect import flow, get_client, get_run_logger, task

    @flow
    def greet(name):
        task(lambda: None, name="last")()
        get_run_logger().warning(f"Hello, {name}")

    existing = get_client(sync_client=True).create_flow_run(greet, name="existing")
    run_in_this_process(greet, existing, {"name": "squad"})
exit_at_once(0)
"""


def test_an_existing_run_is_run_and_its_last_task_and_log_arrive(tmp_path):
    subprocess.run([sys.executable, "-P", "-c", SCRIPT, tmp_path], check=True, timeout=300)
    with closing(sqlite3.connect(tmp_path / "private/prefect/prefect.db")) as history:
        assert history.execute("SELECT name, state_type FROM flow_run").fetchall() == [("existing", "COMPLETED")]
        assert history.execute("SELECT state_type FROM task_run").fetchall() == [("COMPLETED",)]
        assert ("Hello, squad",) in history.execute("SELECT message FROM log").fetchall()
