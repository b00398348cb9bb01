"""The command's workspace, and those that its pages can switch to, so that a demo never mixes with real files."""

import threading

from ...schemas.workspace import Workspace
from ..demo.examples import COURSE, PLATOON
from .access import Link
from .background_runs import BackgroundRuns

GIVEN = ""  # The command's own.
DEMOS = {"demo": PLATOON, "course": COURSE}
OWN_FOLDER = "peerbrief-own"


class Workspaces:
    """Each has a short name, which a tab keeps in its addresses. So one tab can stay in a demo while another works."""

    def __init__(self, given: Workspace, background_runs: BackgroundRuns, links: list[Link]) -> None:
        self._all, self._runs, self._lock = {GIVEN: given}, {GIVEN: background_runs}, threading.Lock()
        # Where the person's own files go from a demo.
        self.own: str | None = None
        if len(links) > 1 or links[0].unit:  # Links that were handed out open only what they were made for.
            return
        if given.demo_mark.exists():
            self.own = "own"
            self._all["own"] = Workspace(given.root.with_name(OWN_FOLDER))
        else:
            self.own = GIVEN
            self._all |= {name: Workspace(given.root / example.folder) for name, example in DEMOS.items()}

    def known(self, name: str) -> str:
        return name if name in self._all else GIVEN

    def has(self, name: str) -> bool:
        return name in self._all

    def workspace(self, name: str) -> Workspace:
        return self._all[name]

    def background_runs(self, name: str) -> BackgroundRuns:
        with self._lock:
            if name not in self._runs:
                self._runs[name] = BackgroundRuns(self._all[name])
                self._runs[name].catch_up()
            return self._runs[name]

    def stop_others(self) -> None:
        """The command sees to its own workspace's runs."""
        for name in self._runs.keys() - {GIVEN}:
            self._runs[name].stop()
