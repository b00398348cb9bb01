import io
import sys

from peerbrief.app.progress import showing_progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


def shown_on(output, monkeypatch):
    monkeypatch.setattr(sys, "stdout", output)
    with showing_progress() as say:
        say("Starting")
        for done in (1, 2, 3):
            say("Squads", done, 3)
    return output.getvalue()


def test_a_terminal_gets_a_bar_and_a_log_gets_lines(monkeypatch):
    assert shown_on(io.StringIO(), monkeypatch) == "Starting\nSquads: 3\n"
    bar = shown_on(Terminal(), monkeypatch)
    assert "/3 |" in bar and "\n" not in bar
