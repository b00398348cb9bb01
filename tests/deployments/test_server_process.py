import os
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="looks in /proc")
def test_no_thread_of_the_server_waits_on_standard_input(prefect_host):
    server, _ = prefect_host()
    assert Path(f"/proc/{server.process.pid}/fd/0").readlink() == Path(os.devnull)
