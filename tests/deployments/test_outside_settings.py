"""A Prefect that is set up for other work has no say in our server or client."""

import os
import sqlite3
from contextlib import closing

from harness import agreeing, roster


def test_no_file_profile_or_variable_reaches_a_run(office):
    elsewhere = office.folder / "elsewhere"
    elsewhere.mkdir()
    database = f"sqlite+aiosqlite:///{elsewhere}/other.db"
    # Each holds a value that Prefect refuses, so a process that read it would stop.
    (office.folder / "prefect.toml").write_text(
        f"server.database.connection_url = '{database}'\napi.request_timeout = 'never'\n"
    )
    (office.folder / "pyproject.toml").write_text("[tool.prefect]\nclient.retry_jitter_factor = 'much'\n")
    (office.folder / ".env").write_text("PREFECT_TASKS_DEFAULT_RETRIES=many\n")
    (office.folder / ".prefect").mkdir()
    (office.folder / ".prefect/profiles.toml").write_text("active = 'a'\n[profiles.a]\nPREFECT_DEBUG_MODE = 'loud'\n")
    environment = os.environ | {
        "HOME": str(office.folder),
        "PREFECT_PROFILE": "a",
        "prefect_flows_default_retries": "many",
    }
    office.file("roster.csv", roster("ABCD"))
    office.file("sheets.csv", agreeing("ABCD"))
    process = office.spawn("run", "roster.csv", "sheets.csv", cwd=office.folder, env=environment)
    output = process.communicate(timeout=300)[0]
    assert process.returncode == 0 and "WARNING" not in output, output
    assert list(elsewhere.iterdir()) == []
    with closing(sqlite3.connect(office.workspace.prefect / "prefect.db")) as history:
        assert history.execute("SELECT state_type FROM flow_run").fetchall() == [("COMPLETED",)]
