"""Handing a job to the pool, and waiting for the report or the reads that it gives."""

import os
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import BoundedSemaphore
from typing import IO, Any, Concatenate, ParamSpec, TypeVar

from flask import current_app, request

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor.casino import Casino, database_of, system_clock
from dealer_assist.floor.events import CasinoFounded
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.settings import Settings
from dealer_assist.ledger.database import Database
from dealer_assist.pool import LONGEST_JOB_SECONDS, Pool, percent_done
from dealer_assist.web import logs
from dealer_assist.web.access import me

P = ParamSpec("P")
T = TypeVar("T")

# At once. Each keeps one of the server's threads waiting.
MAX_REPORTS, MAX_RECEIPTS, MAX_FRAMES = 4, 2, os.cpu_count() or 1
REPORT_SECONDS, RECEIPT_SECONDS, FRAME_SECONDS = 25 * 60, 60, 30


def make_report(
    job: Callable[Concatenate[Casino, Repository, P], T], *args: P.args, **kwargs: P.kwargs
) -> T:
    with _report_slot() as scratch:
        return _runner().run(
            partial(_call, job, args, kwargs), scratch, _reader_has_left, REPORT_SECONDS
        )


def make_public_report(job: Callable[[Casino, Repository, int], T], number: int) -> T:
    """Players have slots of their own, so that they cannot shut the staff's reports out."""
    with _runner().receipt_slots.take() as scratch:
        call = partial(_call, job, (number,), {})
        return _runner().run(call, scratch, lambda: False, RECEIPT_SECONDS)


def write_report(
    job: Callable[Concatenate[Casino, Repository, Path, P], T], *args: P.args, **kwargs: P.kwargs
) -> tuple[IO[bytes], T]:
    """For a report too long to hold in memory. Its file is gone once the caller closes it."""
    with _report_slot() as scratch:
        call = partial(_call, job, (scratch / "report", *args), kwargs)
        result = _runner().run(call, scratch, _reader_has_left, REPORT_SECONDS)
        return (scratch / "report").open("rb"), result


def own_progress() -> int | None:
    """The percent done of the least advanced report that the visitor waits for, if it says."""
    own = [scratch for scratch, user in list(_runner().readers.items()) if user == me().username]
    return min((done for done in map(percent_done, own) if done is not None), default=None)


@contextmanager
def _report_slot() -> Iterator[Path]:
    with _runner().report_slots.take() as scratch:
        _runner().readers[scratch] = me().username
        try:
            yield scratch
        finally:
            del _runner().readers[scratch]


def run_frame_job(job: Callable[[Casino], T]) -> T:
    """A frame has slots of its own, so that cameras and reports cannot shut each other out."""
    with _runner().frame_slots.take() as scratch:
        # Giving a frame up would kill its worker, and the next would have to load the reader.
        return _runner().run(job, scratch, lambda: False, FRAME_SECONDS)


class _Slots:
    def __init__(self, most: int, noun: str, done: str) -> None:
        self._free, self._noun = BoundedSemaphore(most), noun
        self._all_taken = f"{most} {noun}s are being {done} already; try again in a moment"

    @contextmanager
    def take(self) -> Iterator[Path]:
        """Yields a folder for the job's files."""
        require(self._free.acquire(blocking=False), Code.BUSY, self._all_taken)
        try:
            with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
                yield Path(scratch)
        except BrokenExecutor:
            raise RefusalError(Code.BUSY, f"the {self._noun} was interrupted; try again") from None
        except OSError as error:
            trouble = f"the server could not write the {self._noun} ({error.strerror})"
            raise RefusalError(Code.BUSY, f"{trouble}; tell an admin") from error
        finally:
            self._free.release()


class JobRunner:
    """Gives each job its casino. Without a pool, the job runs in the thread that asks for it."""

    def __init__(self, casino: Casino, pool: Pool | None) -> None:
        self._casino, self._pool = casino, pool
        self.readers: dict[Path, str] = {}
        """Who waits for each report, by its folder."""
        self.report_slots = _Slots(MAX_REPORTS, "report", "made")
        self.receipt_slots = _Slots(MAX_RECEIPTS, "receipt", "made")
        self.frame_slots = _Slots(MAX_FRAMES, "frame", "read")

    def run(
        self,
        job: Callable[[Casino], T],
        scratch: Path,
        is_abandoned: Callable[[], bool],
        seconds: float = LONGEST_JOB_SECONDS,
    ) -> T:
        casino = self._casino
        if self._pool is None:
            return job(casino)
        # The file is as the server read it at its start. The worker follows the ledger by itself.
        call = partial(_run_in_worker, job, casino.folder, casino.profile, casino.file_settings)
        return self._pool.run(call, scratch, is_abandoned, seconds)


def _runner() -> JobRunner:
    runner: JobRunner = current_app.extensions["jobs"]
    return runner


def _reader_has_left() -> bool:
    return bool(request.environ.get("waitress.client_disconnected", bool)())


def _call(job: Callable[..., T], args: Sequence[Any], kwargs: dict[str, Any], casino: Casino) -> T:
    with casino.reading() as repo:
        return job(casino, repo, *args, **kwargs)


def _run_in_worker(job: Callable[[Casino], T], *setup: Hashable) -> T:
    return job(_workers_casino(*setup))


@cache
def _workers_casino(folder: Path, profile: CasinoFounded, settings: Settings) -> Casino:
    logs.log_to_standard_error()
    return Casino(folder, Database(database_of(folder)), profile, settings, system_clock)
