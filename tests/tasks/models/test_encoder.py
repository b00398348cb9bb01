import os
import subprocess
import sys
from unittest import mock

from peerbrief.tasks.models.encoder import runner
from peerbrief.tasks.models.encoder.graph import Graph


def test_the_runtime_starts_no_telemetry_which_would_leave_an_id_in_the_home_folder(tmp_path):
    names = ("ORT_DISABLE_TELEMETRY", "CI", "XDG_CACHE_HOME")
    environment = {name: value for name, value in os.environ.items() if name not in names} | {"HOME": str(tmp_path)}
    script = "import peerbrief; assert peerbrief.screen_remarks(['Always on time.']) == ['ordinary']"
    subprocess.run([sys.executable, "-P", "-c", script], env=environment, check=True)
    assert list(tmp_path.iterdir()) == []


def test_the_last_squad_s_sentences_are_not_read_twice_and_old_ones_are_forgotten(monkeypatch):
    monkeypatch.setattr(runner, "_FEWEST_REMEMBERED", 4)
    encoder, squads = runner.Encoder(), [[f"he ran {squad} of {n} miles" for n in range(6)] for squad in range(4)]
    with mock.patch.object(Graph, "run", autospec=True, side_effect=Graph.run) as run:
        for texts in squads:
            first = encoder.scores(texts)
            encoder.scores(["he was respelt"])
            assert (encoder.scores(texts) == first).all() and run.call_args.args[1] == []
        encoder.scores(squads[0])
        assert len(run.call_args.args[1]) == 6
