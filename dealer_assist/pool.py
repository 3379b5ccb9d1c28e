"""Low-priority worker processes, since a busy thread would slow every dealer's request."""

import multiprocessing
import os
import pickle
import signal
import tempfile
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import suppress
from multiprocessing.process import BaseProcess
from pathlib import Path
from queue import Empty, LifoQueue
from shutil import rmtree
from threading import Thread
from typing import NamedTuple, TypeVar, cast

T = TypeVar("T")

_POLL_SECONDS = 0.2
_RESULT_FILE = "result.pickle"
_scratch: Path | None = None
"""In a worker, the folder of its latest job."""


class _Worker(NamedTuple):
    """A process with its own executor, since an executor fails every job when a worker dies."""

    executor: ProcessPoolExecutor
    pid: int


class Pool:
    """Starts a worker whenever none is idle, and keeps it for the next job."""

    def __init__(self) -> None:
        self._idle: LifoQueue[_Worker] = LifoQueue()
        self._is_closed = False

    def run(self, job: Callable[[], T], scratch: Path, is_abandoned: Callable[[], bool]) -> T:
        """Returns or raises as the job does. Raises `BrokenExecutor` if its worker dies.

        The job's temporary files go in `scratch`, so that a killed worker leaves none elsewhere.
        """
        worker, future = self._submit(job, scratch)
        while not wait([future], _POLL_SECONDS).done:
            if self._is_closed or is_abandoned():
                with suppress(ProcessLookupError):
                    os.kill(worker.pid, signal.SIGTERM)
        self._idle.put(worker)
        future.result()
        return cast(T, pickle.loads((scratch / _RESULT_FILE).read_bytes()))

    def close(self) -> None:
        """Ends the idle workers. A busy one is killed by the thread that waits for it."""
        self._is_closed = True
        with suppress(Empty):
            while True:
                self._idle.get_nowait().executor.shutdown()

    def _submit(self, job: Callable[[], object], scratch: Path) -> tuple[_Worker, Future[None]]:
        while True:
            try:
                worker = self._idle.get_nowait()
            except Empty:
                worker = _start_worker()
            # A worker that has died refuses the job, and is dropped.
            with suppress(BrokenExecutor):
                return worker, worker.executor.submit(_run_job, job, scratch)


def _start_worker() -> _Worker:
    # Not forked, since the server has threads and open connections.
    executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _set_up_worker)
    return _Worker(executor, executor.submit(os.getpid).result())


def _set_up_worker() -> None:
    # Ctrl+C reaches the whole process group, and is meant for the server.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    Thread(target=_exit_with_parent, args=[multiprocessing.parent_process()], daemon=True).start()


def _exit_with_parent(parent: BaseProcess) -> None:
    """An executor's workers would otherwise outlive a server that was killed."""
    parent.join()
    if _scratch:
        rmtree(_scratch, ignore_errors=True)
    os._exit(0)


def _run_job(job: Callable[[], object], scratch: Path) -> None:
    global _scratch
    _scratch, tempfile.tempdir = scratch, str(scratch)
    # An executor hangs if its worker dies halfway through sending a long result.
    (scratch / _RESULT_FILE).write_bytes(pickle.dumps(job()))
