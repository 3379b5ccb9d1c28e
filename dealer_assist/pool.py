"""Low-priority worker processes, since a busy thread would slow every dealer's request."""

import multiprocessing
import os
import pickle
import signal
import tempfile
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from queue import Empty, LifoQueue
from shutil import rmtree
from threading import Thread, current_thread
from time import monotonic
from typing import TypeVar, cast

from dealer_assist.errors import Code, RefusalError

T = TypeVar("T")

LONGEST_JOB_SECONDS = 6 * 3600
_POLL_SECONDS = 0.2
_DYING_SECONDS = 5
# Jobs and outcomes travel in files, since a long message on a pipe waits for its reader.
_JOB_FILE, _OUTCOME_FILE = "job.pickle", "outcome.pickle"
_PROGRESS_FILE = "progress"
_scratch: Path | None = None
"""In a worker, the folder of its latest job."""
_progress: tuple[Path, int] | None = None


def report_progress(done: int, total: int) -> None:
    """For a job to call, as often as it likes. Outside a worker it does nothing."""
    global _progress
    if _scratch and (now := (_scratch, 100 * done // max(total, 1))) != _progress:
        _progress = now
        (_scratch / _PROGRESS_FILE).write_bytes(bytes([min(now[1], 100)]))


def percent_done(scratch: Path) -> int | None:
    """What the job with this folder last reported."""
    with suppress(OSError, IndexError):
        return (scratch / _PROGRESS_FILE).read_bytes()[0]
    return None


class _Worker:
    """Not a ProcessPoolExecutor, which cannot kill one job, and leaves semaphores behind."""

    def __init__(self) -> None:
        # Not forked, since the server has threads and open connections.
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        with theirs:
            self._process = context.Process(target=_work, args=[theirs], daemon=True)
            self._process.start()
        self._reaper = Thread(target=self._process.join, daemon=True)
        self._reaper.start()

    def kill(self) -> None:
        self._process.kill()
        self._reaper.join(_DYING_SECONDS)
        self.pipe.close()


class Pool:
    """Starts a worker whenever none is idle, and keeps it for the next job."""

    def __init__(self) -> None:
        self._idle: LifoQueue[_Worker] = LifoQueue()
        self._is_closed = False
        self._callers: set[Thread] = set()
        """The threads that wait for a job, or did when the pool was closed."""

    def run(
        self,
        job: Callable[[], T],
        scratch: Path,
        is_abandoned: Callable[[], bool],
        seconds: float = LONGEST_JOB_SECONDS,
    ) -> T:
        """Returns or raises as the job does. Raises `BrokenExecutor` if its worker dies.

        The job's temporary files go in `scratch`, so that a killed worker leaves none elsewhere.
        """
        (scratch / _JOB_FILE).write_bytes(pickle.dumps(job))
        worker = self._free_worker()
        self._callers.add(current_thread())
        try:
            self._wait_for(worker, scratch, is_abandoned, seconds)
        except BaseException:
            worker.kill()
            raise
        finally:
            if not self._is_closed:
                self._callers.discard(current_thread())
        self._idle.put(worker)
        result, error = pickle.loads((scratch / _OUTCOME_FILE).read_bytes())
        if error:
            raise error
        return cast(T, result)

    def close(self) -> None:
        """Ends the idle workers. A busy one is killed by the thread that waits for it."""
        self._is_closed = True
        with suppress(Empty):
            while True:
                self._idle.get_nowait().kill()

    def join(self) -> None:
        """Closes the pool, and gives the threads whose jobs that stops time to tidy up."""
        self.close()
        for caller in list(self._callers):
            caller.join(_DYING_SECONDS)

    def _free_worker(self) -> _Worker:
        with suppress(Empty):
            # An idle worker sends nothing, so its pipe is ready only if it has died.
            while (worker := self._idle.get_nowait()).pipe.poll():
                worker.kill()
            return worker
        return _Worker()

    def _wait_for(
        self, worker: _Worker, scratch: Path, is_abandoned: Callable[[], bool], seconds: float
    ) -> None:
        deadline = monotonic() + seconds
        try:
            worker.pipe.send(scratch)
            while not worker.pipe.poll(_POLL_SECONDS):
                if self._is_closed or is_abandoned():
                    raise BrokenExecutor("the job is no longer wanted")
                if monotonic() > deadline:
                    took = f"{seconds / 60:.0f} minutes" if seconds > 90 else f"{seconds:g} s"
                    message = f"the work was stopped, unfinished after {took}; try again"
                    raise RefusalError(Code.BUSY, message)
            worker.pipe.recv()
        except (EOFError, OSError):
            raise BrokenExecutor("the job's worker has died") from None


def _work(pipe: Connection) -> None:
    # Ctrl+C reaches the whole process group, and is meant for the server.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    Thread(target=_exit_with_parent, args=[multiprocessing.parent_process()]).start()
    # The server may have gone, or the disk have no room for an outcome.
    with pipe, suppress(EOFError, OSError):
        while True:
            _run_job(pipe.recv())
            pipe.send(None)


def _exit_with_parent(parent: BaseProcess) -> None:
    """A busy worker would otherwise outlive a server that was killed."""
    parent.join()
    if _scratch:
        rmtree(_scratch, ignore_errors=True)
    os._exit(0)


def _run_job(scratch: Path) -> None:
    global _scratch
    _scratch, tempfile.tempdir = scratch, str(scratch)
    try:
        outcome = pickle.dumps((pickle.loads((scratch / _JOB_FILE).read_bytes())(), None))
    except Exception as error:
        # A traceback does not pickle.
        error.add_note(traceback.format_exc())
        outcome = pickle.dumps((None, error))
    (scratch / _OUTCOME_FILE).write_bytes(outcome)
