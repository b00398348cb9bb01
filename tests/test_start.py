import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

SLOW_TO_STOP = """
import time
try:
    print("working", flush=True)
    time.sleep(60)
except KeyboardInterrupt:
    time.sleep(1)
    print("put away")
    raise SystemExit(130)
"""


@pytest.mark.skipif(os.name == "nt", reason="uses a process group")
def test_ctrl_c_lets_the_command_end_in_its_own_time():
    waiting = "import start, sys; sys.exit(start.wait_for([sys.executable, '-c', sys.argv[1]]))"
    command, root = [sys.executable, "-c", waiting, SLOW_TO_STOP], Path(__file__).parents[1]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True, start_new_session=True) as process:
        assert process.stdout.readline() == "working\n"
        os.killpg(process.pid, signal.SIGINT)
        assert (process.stdout.read(), process.wait()) == ("put away\n", 130)
