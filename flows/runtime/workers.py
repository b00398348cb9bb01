"""Where stages run: a pool of processes that load no Prefect, or a Dask cluster."""

from __future__ import annotations

import copy
import ctypes
import gc
import multiprocessing
import os
import platform
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.context import BaseContext
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...schemas.errors import RunError
from ...schemas.failures import Result, guarded
from ...schemas.temporary import borrow_folder, temporary_folder

if TYPE_CHECKING:
    from ...schemas.settings import Compute

MOST_WORKERS = 8
M_MMAP_THRESHOLD = -3
PRELOAD = "peerbrief.tasks.preload"


def limit_threads() -> None:
    """With a process on each core, the maths libraries' own threads only get in the way. Call it before they load."""
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")


def return_freed_memory() -> None:
    """Has glibc give big buffers back at once. Left alone, it keeps each thread's, which is 250 MB in a large run."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 1 << 19)


def start_loading() -> None:
    """On Linux one process imports the libraries, at once and in the background, and workers are forked from it."""
    if sys.platform == "linux":
        from multiprocessing import forkserver, resource_tracker

        resource_tracker.ensure_running()
        forkserver.set_forkserver_preload([PRELOAD])
        # Its socket goes in a new temporary folder, which only an exit hook would remove.
        usual, tempfile.tempdir = tempfile.tempdir, str(temporary_folder())
        # It inherits the mask, so Ctrl-C cannot catch it starting and make it print a traceback.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            forkserver.ensure_running()
        finally:
            tempfile.tempdir = usual
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


class Workers:
    def __init__(self, compute: Compute) -> None:
        self.compute = compute
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        self.count = compute.workers or min(cores, MOST_WORKERS)
        self._lock = threading.Lock()
        self._executor: Executor | None = None
        self._client: Any = None
        self._processes: list[BaseProcess] = []
        self._folder: Path | None = None

    def call(self, stage: Callable[..., Result], *arguments: Any) -> Result:
        executor = self._started()
        try:
            return executor.submit(guarded, stage, *arguments).result()
        except BrokenExecutor:
            with self._lock:
                if self._executor is executor:
                    self._executor = None
            raise RunError("a worker process ended, perhaps for lack of memory") from None

    def warm_up(self) -> threading.Thread:
        """Starts the workers and loads their models, in the background. A fault shows when a stage is called."""

        def warm() -> None:
            from ...tasks.warm_up import warm_up

            with suppress(Exception):
                executor = self._started()
                for future in [executor.submit(warm_up) for _ in range(self.count)]:
                    future.result()

        thread = threading.Thread(target=warm, daemon=True)
        thread.start()
        return thread

    def close(self) -> None:
        with self._lock:
            executor, self._executor = self._executor, None
        if self._client is not None:
            self._client.close()
        elif executor is not None:
            # Workers hold nothing, and leaving by the front door takes them longer than a small run.
            for process in self._processes:
                if process.pid is not None:
                    process.kill()
            executor.shutdown(cancel_futures=True)
        self._remove_folder()

    def _started(self) -> Executor:
        with self._lock:
            if self._executor is None:
                self._executor = self._on_dask(self.compute.dask) if self.compute.dask else self._pool()
            return self._executor

    def _pool(self) -> Executor:
        start_loading()
        self._processes = []
        context = _recording_context(self._processes)
        self._remove_folder()  # That of a pool that broke.
        self._folder = Path(tempfile.mkdtemp(prefix="workers-", dir=temporary_folder()))
        return ProcessPoolExecutor(self.count, context, initializer=_become_worker, initargs=(self._folder,))

    def _remove_folder(self) -> None:
        if self._folder is not None:
            shutil.rmtree(self._folder, ignore_errors=True)

    def _on_dask(self, address: str) -> Executor:
        try:
            from distributed import Client
        except ImportError:
            raise RunError(
                "compute.dask needs the dask extra. In the project's folder: pip install '.[dask]'"
            ) from None
        try:
            self._client = Client(address, timeout=10, set_as_default=False)
        except OSError:
            raise RunError(f"no Dask scheduler answers at {address}. Start it, or remove compute.dask") from None
        return self._client.get_executor(pure=False)


def _recording_context(processes: list[BaseProcess]) -> BaseContext:
    """Adds each process that it makes to the list, as a pool has no `kill_workers` before Python 3.14."""
    context: Any = copy.copy(multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn"))
    make_process = context.Process

    def recorded(*arguments: Any, **options: Any) -> BaseProcess:
        processes.append(process := make_process(*arguments, **options))
        return process

    context.Process = recorded
    return context


def _become_worker(folder: Path) -> None:
    borrow_folder(folder)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.setdefault("POLARS_MAX_THREADS", "1")
    # Laying out a page makes many short-lived objects, and the default threshold spends a tenth of the time on them.
    gc.set_threshold(50_000)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
