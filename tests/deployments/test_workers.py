import os
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from harness import wait_until
from peerbrief.flows.runtime.workers import Workers
from peerbrief.schemas.errors import RunError
from peerbrief.schemas.settings import Compute


def test_closing_ends_a_worker_in_the_middle_of_a_stage(tmp_path):
    workers, begun = Workers(Compute(workers=1)), tmp_path / "begun"
    worker = psutil.Process(workers.call(os.getpid))
    with ThreadPoolExecutor() as threads:
        stage = threads.submit(workers.call, exec, f"import signal; open({str(begun)!r}, 'w'); signal.pause()", {})
        wait_until(begun.exists)
        threading.Thread(target=workers.close, daemon=True).start()
        try:
            with pytest.raises(RunError, match="worker process ended"):
                stage.result(timeout=60)
        finally:
            if not stage.done():
                worker.kill()
    wait_until(lambda: not worker.is_running())
