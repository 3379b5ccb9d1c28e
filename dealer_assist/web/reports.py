"""Handing a job to the pool, and waiting for the report that it makes."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import BoundedSemaphore
from typing import IO, Any, Concatenate, ParamSpec, TypeVar

from flask import current_app, request

from dealer_assist.errors import Code, RefusalError
from dealer_assist.floor.casino import Casino, database_of, system_clock
from dealer_assist.floor.events import CasinoFounded
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.settings import Settings
from dealer_assist.ledger.database import Database
from dealer_assist.pool import LONGEST_JOB_SECONDS, Pool
from dealer_assist.web import logs

P = ParamSpec("P")
T = TypeVar("T")

MAX_REPORTS = 4
"""At once. Each keeps one of the server's threads waiting."""
REPORT_SECONDS = 25 * 60


def make_report(
    job: Callable[Concatenate[Casino, Repository, P], T], *args: P.args, **kwargs: P.kwargs
) -> T:
    with _slot() as scratch:
        return _runner().run(
            partial(_call, job, args, kwargs), scratch, _reader_has_left, REPORT_SECONDS
        )


def write_report(
    job: Callable[Concatenate[Casino, Repository, Path, P], T], *args: P.args, **kwargs: P.kwargs
) -> tuple[IO[bytes], T]:
    """For a report too long to hold in memory. Its file is gone once the caller closes it."""
    with _slot() as scratch:
        call = partial(_call, job, (scratch / "report", *args), kwargs)
        result = _runner().run(call, scratch, _reader_has_left, REPORT_SECONDS)
        return (scratch / "report").open("rb"), result


class JobRunner:
    """Gives each job its casino. Without a pool, the job runs in the thread that asks for it."""

    def __init__(self, casino: Casino, pool: Pool | None) -> None:
        self._casino, self._pool = casino, pool
        self.report_slots = BoundedSemaphore(MAX_REPORTS)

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
        # The settings are those that the server read at its start, whatever the files say now.
        call = partial(_run_in_worker, job, casino.folder, casino.profile, casino.settings)
        return self._pool.run(call, scratch, is_abandoned, seconds)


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
    except OSError as error:
        message = f"the server could not write the report ({error.strerror}); tell an admin"
        raise RefusalError(Code.BUSY, message) from error
    finally:
        slots.release()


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
