"""The same flow on a Dask scheduler and two workers, all on loopback."""

import os
import subprocess
import sys
import threading

import pytest
from harness import agreeing, roster, wait_until

distributed = pytest.importorskip("distributed")

SQUADS = [[f"S{squad}N{n}" for n in range(6)] for squad in range(4)]
PEOPLE = [person for number, ids in enumerate(SQUADS) for person in roster(ids, squad=number + 1)]
SHEETS = [row for ids in SQUADS for row in agreeing(ids)]


@pytest.fixture
def cluster(tmp_path):
    local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0", "processes": False}
    with distributed.LocalCluster(n_workers=0, **local) as scheduler, distributed.Client(scheduler) as client:
        command = [sys.executable, "-P", "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
        command += ["--host", "127.0.0.1", "--no-nanny", "--no-dashboard", "--nthreads", "1"]
        workers = [subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            client.wait_for_workers(2, timeout=120)
            yield client, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_dask_gives_the_local_outputs_though_a_worker_is_lost(new_office, cluster):
    client, workers = cluster
    local, remote = new_office(), new_office()
    local.run(PEOPLE, SHEETS)
    remote.configure(f"[compute]\ndask = '{client.scheduler.address}'\n")
    pids = client.run(os.getpid)

    def kill_a_busy_worker():
        wait_until(lambda: any(remote.workspace.cache.glob("preprocess-*")))
        busy = wait_until(lambda: [address for address, tasks in client.processing().items() if tasks])
        next(worker for worker in workers if worker.pid == pids[busy[0]]).kill()

    killer = threading.Thread(target=kill_a_busy_worker)
    killer.start()
    assert remote.run(PEOPLE, SHEETS).status == 0
    killer.join()
    assert remote.drafts() == local.drafts()
    loaded = client.run(eval, "[name in __import__('sys').modules for name in ('weasyprint', 'prefect', 'duckdb')]")
    assert list(loaded.values()) == [[True, False, False]]
