import sqlite3
from contextlib import closing

from harness import agreeing, roster


def test_only_the_newest_runs_are_kept(office, prefect_host, monkeypatch):
    server, _ = prefect_host()
    monkeypatch.setattr("peerbrief.deployments.history.RUNS_KEPT", 1)
    monkeypatch.setattr("peerbrief.deployments.history.DELETED_AT_ONCE", 200)
    office.run(roster("ABCD"), agreeing("ABCD"))
    for _ in range(2):
        assert office("run", "--force", "--stage", "validate").status == 0
    oldest, *newest = [run_id for (run_id,) in office.query("SELECT run_id FROM runs ORDER BY started_at")]
    with closing(sqlite3.connect(server.home / "prefect.db")) as history:
        kept = {run_id for (run_id,) in history.execute("SELECT id FROM flow_run")}
        parts = "SELECT flow_run_id FROM task_run UNION SELECT flow_run_id FROM flow_run_state"
        assert (oldest,) not in history.execute(parts).fetchall()
    assert oldest not in kept and kept.issuperset(newest)
