"""Hands a run to `peerbrief serve`, whose libraries and workers are loaded already, and streams back its progress.

The messages are lines of JSON on a loopback socket. The first carries a secret that only private/ holds.
"""

import hmac
import json
import secrets
import socket
import socketserver
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from typing import Any

from ..flows.request import Request, Say
from ..flows.runtime.freshness import code_key
from ..schemas.errors import RunError
from ..schemas.workspace import Workspace

MAX_REQUEST_BYTES = 1 << 22
GREETING_SECONDS = 5
SILENT_SECONDS = 30
PULSE_SECONDS = 1
FROZEN = (
    f"`peerbrief serve` has not answered for {SILENT_SECONDS} s. Resume it if it is suspended, or else end it and "
    "start it again. Nothing is lost: then run again."
)


def run_through_service(workspace: Workspace, request: Request, say: Say) -> dict[str, Any] | None:
    """The service's last message, or None if no service is up for this workspace. TimeoutError if none greets."""
    try:
        address = json.loads(workspace.service_address.read_bytes())
        if address["workspace"] != str(workspace.root):  # A copy of a served workspace.
            return None
        connection = socket.create_connection(("127.0.0.1", address["port"]), timeout=GREETING_SECONDS)
    except TimeoutError:
        raise
    except (OSError, ValueError):
        return None
    with connection, connection.makefile("rb") as stream:
        try:
            _send(connection, {"secret": address["secret"], "request": asdict(request)})
            greeting = json.loads(stream.readline())
        except TimeoutError:
            raise
        except (OSError, ValueError):  # The service was killed, and something else has its port.
            return None
        if greeting["code"] != code_key():
            raise RunError("`peerbrief serve` was started before peerbrief or a library was upgraded. Restart it.")
        connection.settimeout(SILENT_SECONDS)
        try:
            _send(connection, {"go": True})
            for message in map(json.loads, stream):
                if "failure" in message:
                    return message
                if "progress" in message:
                    say(*message["progress"])
        except TimeoutError:
            raise RunError(FROZEN) from None
        except (OSError, ValueError):
            pass
    raise RunError("`peerbrief serve` stopped during the run. Nothing is lost: run again.")


@contextmanager
def relaying(workspace: Workspace, run: Callable[[Request, Say], str | None]) -> Iterator[None]:
    secret, code = secrets.token_urlsafe(24), code_key()

    class Handler(socketserver.StreamRequestHandler):
        timeout = GREETING_SECONDS
        disable_nagle_algorithm = True

        def handle(self) -> None:
            self.telling, self.done = threading.Lock(), threading.Event()
            with suppress(OSError, ValueError, TypeError, KeyError):
                asked = json.loads(self.rfile.readline(MAX_REQUEST_BYTES))
                if hmac.compare_digest(asked["secret"], secret):
                    self.tell(code=code)
                    if self.rfile.readline(MAX_REQUEST_BYTES):
                        request = Request.from_json(asked["request"])
                        threading.Thread(target=self.pulse, daemon=True).start()
                        self.tell(
                            failure=run(request, lambda text, done=0, total=0: self.tell(progress=[text, done, total]))
                        )

        def finish(self) -> None:
            self.done.set()
            super().finish()

        def pulse(self) -> None:
            """Lets the caller tell a long stage from a frozen service."""
            while not self.done.wait(PULSE_SECONDS):
                self.tell(alive=True)

        def tell(self, **message: Any) -> None:
            with self.telling, suppress(OSError):  # The run goes on if its caller leaves.
                _send(self.connection, message)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as listener:
        listener.daemon_threads, listener.block_on_close = True, False
        threading.Thread(target=listener.serve_forever, daemon=True).start()
        address = {"workspace": str(workspace.root), "port": listener.server_address[1], "secret": secret}
        workspace.write(workspace.service_address, json.dumps(address))
        try:
            yield
        finally:
            workspace.service_address.unlink(missing_ok=True)
            listener.shutdown()


def _send(connection: socket.socket, message: dict[str, Any]) -> None:
    connection.sendall(json.dumps(message).encode() + b"\n")
