"""Handing a job to the pool, and waiting for the report that it makes."""

from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import BoundedSemaphore
from typing import IO, Concatenate, ParamSpec, TypeVar

from flask import current_app, request

from dealer_assist.errors import Code, RefusalError
from dealer_assist.floor.casino import Casino, database_of, system_clock
from dealer_assist.floor.events import CasinoFounded
from dealer_assist.floor.settings import Settings
from dealer_assist.ledger.database import Database
from dealer_assist.pool import Pool
from dealer_assist.web import logs

P = ParamSpec("P")
T = TypeVar("T")

MAX_REPORTS = 4
"""At once. Each keeps one of the server's threads waiting."""


def make_report(job: Callable[Concatenate[Casino, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
    with _slot() as scratch:
        return _runner().run(scratch, _reader_has_left, job, *args, **kwargs)


def write_report(
    job: Callable[Concatenate[Casino, Path, P], T], *args: P.args, **kwargs: P.kwargs
) -> tuple[IO[bytes], T]:
    """For a report too long to hold in memory. Its file is gone once the caller closes it."""
    with _slot() as scratch:
        target = scratch / "report"
        result = _runner().run(scratch, _reader_has_left, job, target, *args, **kwargs)
        return target.open("rb"), result


class JobRunner:
    """Gives each job its casino. Without a pool, the job runs in the thread that asks for it."""

    def __init__(self, casino: Casino, pool: Pool | None) -> None:
        self._casino, self._pool = casino, pool
        self.report_slots = BoundedSemaphore(MAX_REPORTS)

    def run(
        self,
        scratch: Path,
        is_abandoned: Callable[[], bool],
        job: Callable[Concatenate[Casino, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        casino = self._casino
        if self._pool is None:
            return job(casino, *args, **kwargs)
        # The settings are those that the server read at its start, whatever the files say now.
        opening = partial(_workers_casino, casino.folder, casino.profile, casino.settings)
        call = partial(_run_in_worker, opening, job, *args, **kwargs)
        return self._pool.run(call, scratch, is_abandoned)


@contextmanager
def _slot() -> Iterator[Path]:
    """Yields a folder for the report's files."""
    slots = _runner().report_slots
    if not slots.acquire(blocking=False):
        message = f"{MAX_REPORTS} reports are being made already; try again in a moment"
        raise RefusalError(Code.BUSY, message)
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            yield Path(scratch)
    except BrokenExecutor:
        raise RefusalError(Code.BUSY, "the report was interrupted; try again") from None
    finally:
        slots.release()


def _runner() -> JobRunner:
    runner: JobRunner = current_app.extensions["jobs"]
    return runner


def _reader_has_left() -> bool:
    return bool(request.environ.get("waitress.client_disconnected", bool)())


def _run_in_worker(
    opening: Callable[[], Casino],
    job: Callable[Concatenate[Casino, P], T],
    *args: P.args,
    **kwargs: P.kwargs,
) -> T:
    return job(opening(), *args, **kwargs)


@cache
def _workers_casino(folder: Path, profile: CasinoFounded, settings: Settings) -> Casino:
    logs.log_to_standard_error()
    return Casino(folder, Database(database_of(folder)), profile, settings, system_clock)
