import os
import subprocess
import sys


def test_the_runtime_starts_no_telemetry_which_would_leave_an_id_in_the_home_folder(tmp_path):
    names = ("ORT_DISABLE_TELEMETRY", "CI", "XDG_CACHE_HOME")
    environment = {name: value for name, value in os.environ.items() if name not in names} | {"HOME": str(tmp_path)}
    script = "import peerbrief; assert peerbrief.screen_remarks(['Always on time.']) == ['ordinary']"
    subprocess.run([sys.executable, "-P", "-c", script], env=environment, check=True)
    assert list(tmp_path.iterdir()) == []
