"""A full verification that runs in the background, while a page shows its state."""

import logging
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock, Thread
from typing import NamedTuple

from dealer_assist.audit.verify.findings import Findings
from dealer_assist.errors import RefusalError

_log = logging.getLogger(__name__)


class Run(NamedTuple):
    started_at: str
    started_by: str
    outcome: Findings | str | None = None
    """None while it runs, and the cause in words if it could not finish."""


class BackgroundVerifier:
    def __init__(self, verify: Callable[[Path], Findings]) -> None:
        """`verify` is given a folder for its temporary files."""
        self._verify, self._lock = verify, Lock()
        self.latest: Run | None = None

    def start(self, time: str, by: str) -> None:
        """Does nothing while one is running."""
        with self._lock:
            if self.latest is None or self.latest.outcome is not None:
                self.latest = Run(time, by)
                Thread(target=self._supervise, args=[self.latest]).start()

    def _supervise(self, run: Run) -> None:
        try:
            with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
                outcome: Findings | str = self._verify(Path(scratch))
        except RefusalError as refusal:
            outcome = refusal.message
        except Exception:
            _log.exception("the verification was interrupted")
            outcome = "it was interrupted; run `dealer-assist verify` on the server"
        self.latest = run._replace(outcome=outcome)
