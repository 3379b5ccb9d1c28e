"""Full verifications that a server runs in the background: when asked, and once a day."""

import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock, Thread
from typing import NamedTuple

from dealer_assist.audit.verify.findings import Findings
from dealer_assist.audit.verify.keeping import verify_and_keep
from dealer_assist.audit.verify.unchecked import could_not_check, unchecked
from dealer_assist.errors import RefusalError
from dealer_assist.floor.admin.verdict import read_verdict
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import timestamp
from dealer_assist.pool import percent_done

INTERVAL, RETRY = timedelta(hours=24), timedelta(hours=1)

_log = logging.getLogger(__name__)


class Run(NamedTuple):
    started_at: str
    started_by: str
    is_running: bool = True
    trouble: str | None = None
    """Why it left no verdict."""


class BackgroundVerifier:
    def __init__(self, casino: Casino, verify: Callable[[Path], Findings]) -> None:
        """`verify` is given a folder for its temporary files."""
        self._casino, self._verify, self._lock = casino, verify, Lock()
        self.latest: Run | None = None
        self._scratch: Path | None = None
        self._made_at = timestamp(casino.clock())

    @property
    def trouble(self) -> str | None:
        """Why this server's last verification left no verdict, unless one has been left since."""
        run, verdict = self.latest, read_verdict(self._casino.folder)
        return run.trouble if run and not (verdict and verdict.time > run.started_at) else None

    @property
    def is_overdue(self) -> bool:
        """Whether the schedule has missed two turns, with or without an error."""
        verdict = read_verdict(self._casino.folder)
        times = [self._made_at, verdict.time] if verdict else [self._made_at]
        return not any(self._is_within(2 * INTERVAL, time) for time in times)

    @property
    def percent_done(self) -> int | None:
        return percent_done(self._scratch) if self._scratch else None

    def start(self, by: str) -> None:
        """Does nothing while one is running."""
        with self._lock:
            if not (self.latest and self.latest.is_running):
                self.latest = Run(timestamp(self._casino.clock()), by)
                Thread(target=self._supervise, args=[self.latest]).start()

    def start_if_due(self) -> None:
        verdict = read_verdict(self._casino.folder)
        is_fresh = verdict and self._is_within(INTERVAL, verdict.time)
        if not (is_fresh or (self.latest and self._is_within(RETRY, self.latest.started_at))):
            self.start("the daily schedule")

    def _is_within(self, span: timedelta, time: str) -> bool:
        # Either way, so that a clock that was once years ahead does not put the next one off.
        return abs(self._casino.clock() - datetime.fromisoformat(time)) < span

    def _supervise(self, run: Run) -> None:
        try:
            findings, trouble = verify_and_keep(
                self._casino.folder, self._verify_aside, run.started_at, run.started_by
            )
            if not findings.sound:
                _log.error("the casino is not sound: %s", findings.faults[0].message)
            if trouble:
                _log.warning(trouble)
        except RefusalError as refusal:
            trouble = refusal.message
            _log.warning("the verification was interrupted", exc_info=True)
        self.latest = run._replace(is_running=False, trouble=trouble)

    def _verify_aside(self) -> Findings:
        with could_not_check(), TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            try:
                self._scratch = Path(scratch)
                return self._verify(self._scratch)
            except BrokenExecutor:
                raise unchecked("its process was stopped, perhaps for want of memory") from None
