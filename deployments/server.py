"""Starts and stops a workspace's own Prefect server: on loopback, behind a secret, with its state under private/."""

import importlib
import os
import secrets
import subprocess
import sys
from contextlib import chdir, suppress

from ..schemas.errors import RunError
from ..schemas.workspace import Workspace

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
        assert self.process.stdout is not None
        self.output = self.process.stdout
        bound = self.output.readline().strip()
        if not bound:
            raise RunError(f"Port {port} is taken. Stop what is using it, or change schedule.port in peerbrief.toml.")
        self.url = f"http://127.0.0.1:{bound}"
        os.environ["PREFECT_API_URL"] = f"{self.url}/api"

    def configure_client(self) -> None:
        """Prefect reads prefect.toml, pyproject.toml and .env from the current folder as it loads. Ours has none."""
        with chdir(self.home):
            importlib.import_module("prefect.context")

    def wait_until_ready(self) -> None:
        if "ready\n" not in self.output:
            (self.home / "version").unlink(missing_ok=True)
            raise RunError(
                f"Prefect's server did not start; {self.log} says why. If the disk is full, free some space. "
                "Then run again, which resets Prefect's own history and loses no result."
            )

    def stop(self, *, at_once: bool = False) -> None:
        with suppress(subprocess.TimeoutExpired, ValueError):
            if not at_once:
                self.process.communicate(timeout=STOP_SECONDS)
        self.process.kill()
        self.process.wait()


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
        PREFECT_LOGGING_LEVEL="INFO" if with_ui else "WARNING",
    )
