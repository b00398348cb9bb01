"""Starts and stops a workspace's own Prefect server: on loopback, behind a secret, with its state under private/."""

import os
import secrets
import subprocess
import sys
import threading
import time
from contextlib import suppress
from queue import SimpleQueue

from ..schemas.errors import RunError
from ..schemas.workspace import Workspace

START_SECONDS = 90
SILENT_SECONDS = 30
STOP_SECONDS = 10
USER = "peerbrief"


def workspace_secret(workspace: Workspace) -> str:
    path = workspace.private / "server-secret"
    if not path.exists():
        workspace.write(path, secrets.token_urlsafe(24))
    return path.read_text(encoding="utf-8")


class LocalServer:
    """Make it before Prefect is imported, which reads its settings from the environment just once."""

    def __init__(self, workspace: Workspace, *, with_ui: bool = False, port: int = 0) -> None:
        self.home = workspace.prefect
        self.log = self.home / "server.log"
        self.home.mkdir(exist_ok=True)
        _configure_prefect(workspace, with_ui)
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.server_process", str(port), "ui" if with_ui else "api"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        self._lines: SimpleQueue[str] = SimpleQueue()
        self._silent_seconds, self._patience, self.froze = 0, START_SECONDS, False
        threading.Thread(target=self._listen, daemon=True).start()
        threading.Thread(target=self._kill_if_silent, daemon=True).start()
        bound = self._lines.get()
        if not bound.isdigit():
            self.stop(at_once=True)
            if bound == "taken":
                raise RunError(
                    f"Port {port} is taken. Stop what is using it, or change schedule.port in peerbrief.toml."
                )
            raise self._did_not_start()
        self.url = f"http://127.0.0.1:{bound}"
        os.environ["PREFECT_API_URL"] = f"{self.url}/api"

    def wait_until_ready(self) -> None:
        while (line := self._lines.get()) != "ready":
            if not line:
                raise self._did_not_start()

    def why_stopped(self) -> str:
        if self.froze:
            return f"Prefect's server gave no sign of life for {self._patience} s, and was stopped"
        return f"Prefect's server stopped; {self.log} says why"

    def stop(self, *, at_once: bool = False) -> None:
        assert self.process.stdin is not None
        self.process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(0 if at_once else STOP_SECONDS)
        self.process.kill()
        self.process.wait()

    def _listen(self) -> None:
        assert self.process.stdout is not None
        with self.process.stdout as output:
            for line in filter(None, map(str.strip, output)):
                self._silent_seconds = 0
                if line == "ready":
                    self._patience = SILENT_SECONDS
                if line != "alive":
                    self._lines.put(line)
        self._lines.put("")

    def _kill_if_silent(self) -> None:
        """Whatever waits for a frozen server then fails at once. Counting, unlike a clock, skips a laptop's sleep."""
        while self.process.poll() is None:
            time.sleep(1)
            self._silent_seconds += 1
            if self._silent_seconds > self._patience:
                self.froze = True
                self.process.kill()

    def _did_not_start(self) -> RunError:
        if self.froze:
            return RunError(
                f"Prefect's server did not start within {START_SECONDS} s. If the machine is busy, let it settle and "
                f"try again. If this goes on, delete {self.home}, which holds Prefect's own history and no result."
            )
        (self.home / "version").unlink(missing_ok=True)
        return RunError(
            f"Prefect's server did not start; {self.log} says why. If the disk is full, free some space. "
            "Then run again, which resets Prefect's own history and loses no result."
        )


def _configure_prefect(workspace: Workspace, with_ui: bool) -> None:
    # A Prefect set up for other work on this machine must not receive our runs. It reads names in either case.
    for name in [name for name in os.environ if name.upper().startswith(("PREFECT_", "OTEL_"))]:
        del os.environ[name]
    credentials = f"{USER}:{workspace_secret(workspace)}"
    bypassed = ",".join(filter(None, ["127.0.0.1", os.environ.get("no_proxy") or os.environ.get("NO_PROXY")]))
    os.environ.update(
        NO_PROXY=bypassed,
        no_proxy=bypassed,
        DO_NOT_TRACK="1",
        PREFECT_SERVER_ANALYTICS_ENABLED="false",
        PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY="false",
        PREFECT_TELEMETRY_ENABLE_RESOURCE_METRICS="false",
        PREFECT_HOME=str(workspace.prefect),
        PREFECT_PROFILES_PATH=str(workspace.prefect / "profiles.toml"),
        PREFECT_API_AUTH_STRING=credentials,
        PREFECT_SERVER_API_AUTH_STRING=credentials,
        PREFECT_SERVER_ALLOW_EPHEMERAL_MODE="false",
        PREFECT_SERVER_CORS_ALLOWED_ORIGINS="http://127.0.0.1",
        PREFECT_SERVER_REGISTER_BLOCKS_ON_START="false",
        PREFECT_SERVER_UI_ENABLED=str(with_ui),
        PREFECT_SERVER_UI_API_URL="/api",
        PREFECT_SERVER_UI_STATIC_DIRECTORY=str(workspace.prefect / "ui"),
        PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT="false",
        PREFECT_SERVER_SERVICES_TRIGGERS_ENABLED="false",
        # A tick that waits behind a long run would be marked late, and leave an event.
        PREFECT_SERVER_SERVICES_LATE_RUNS_ENABLED="false",
        PREFECT_SERVER_EVENTS_RETENTION_PERIOD="P7D",
        PREFECT_SERVER_SERVICES_EVENT_PERSISTER_ENABLED=str(with_ui),
        PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_BATCH_SIZE="200",
        PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_FLUSH_INTERVAL="2",
        PREFECT_CLIENT_MAX_RETRIES="2",
        PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL="CRITICAL",
        PREFECT_LOGGING_HANDLERS_DEBUG_LEVEL="CRITICAL",
        PREFECT_LOGGING_LEVEL="INFO",
    )
