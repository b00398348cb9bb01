"""The Prefect server's process. It prints its port, then "ready", then "alive" every second.

It stops when its standard input closes, so it cannot outlive the process that started it, however that one ends.
"""

import asyncio
import gc
import os
import signal
import sys
import threading
from importlib.metadata import version
from pathlib import Path

from .file_types import use_standard_file_types
from .loopback import listen_on_loopback
from .pipes import moved_off
from .prefect_database import Database, cache_empty_database, prepare_database
from .prefect_internals import server_app

# Time for the server to take in the last task events, which it records apart from requests.
LAST_EVENTS_SECONDS = 0.1


def main(port: int, with_ui: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        listener = listen_on_loopback(port)
    except OSError:
        print("taken", flush=True)
        raise
    print(listener.getsockname()[1], flush=True)
    ready, stop = threading.Event(), threading.Event()

    from_parent = moved_off(sys.stdin.fileno())

    def wait_for_parent() -> None:
        os.read(from_parent, 1)
        if not ready.is_set():
            os._exit(0)
        stop.set()

    threading.Thread(target=wait_for_parent, daemon=True).start()
    gc.disable()  # Starting makes little garbage, and looking for it takes a third of the time.
    home, prefect_version = Path(os.environ["PREFECT_HOME"]), version("prefect")
    os.chdir(home)  # Prefect takes settings from files in the current folder.
    database = prepare_database(home, prefect_version)
    os.environ["PREFECT_SERVER_DATABASE_MIGRATE_ON_START"] = str(database is not Database.CURRENT)
    use_standard_file_types()
    import uvicorn

    class Server(uvicorn.Server):
        async def main_loop(self) -> None:
            if database is Database.ABSENT:
                cache_empty_database(home, prefect_version)
            (home / "version").write_text(prefect_version, encoding="utf-8")
            gc.freeze()
            gc.enable()
            ready.set()
            print("ready", flush=True)
            while not await asyncio.to_thread(stop.wait, 1):
                print("alive", flush=True)
            await asyncio.sleep(LAST_EVENTS_SECONDS)

    config = uvicorn.Config(server_app(with_ui=with_ui), log_level="warning", timeout_graceful_shutdown=2)
    # Off the main thread uvicorn leaves signals alone, so Ctrl-C reaches only the parent.
    serving = threading.Thread(target=Server(config).run, args=([listener],))
    serving.start()
    serving.join()
    os._exit(0)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2] == "ui")
