"""A full verification that a page can start, and look in on later."""

from contextlib import closing
from pathlib import Path
from threading import Lock, Thread
from typing import NamedTuple

from dealer_assist.audit.verify.findings import Findings
from dealer_assist.audit.verify.live import verify_casino
from dealer_assist.child import Child, ChildLostError
from dealer_assist.errors import RefusalError


class Run(NamedTuple):
    started_at: str
    started_by: str
    outcome: Findings | str | None = None
    """None while it runs, and the cause in words if it could not finish."""


class BackgroundVerifier:
    """Runs in a process of its own, since a busy thread would slow every dealer's request."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder, Lock()
        self.latest: Run | None = None

    def start(self, time: str, by: str) -> None:
        """Does nothing while one is running."""
        with self._lock:
            if self.latest is None or self.latest.outcome is not None:
                self.latest = Run(time, by)
                Thread(target=self._supervise, args=[self.latest], daemon=True).start()

    def _supervise(self, run: Run) -> None:
        try:
            with closing(Child(yields=True)) as child:
                child.start(verify_casino, self._folder)
                outcome = child.result()
        except RefusalError as refusal:
            outcome = refusal.message
        except (ChildLostError, OSError):
            outcome = "it was interrupted; run `dealer-assist verify` on the server"
        self.latest = run._replace(outcome=outcome)
