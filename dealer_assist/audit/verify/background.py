"""A full verification that a page can start, and look in on later."""

import multiprocessing
import signal
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Lock, Thread
from typing import NamedTuple

from dealer_assist.audit.verify.findings import Findings
from dealer_assist.audit.verify.live import verify_casino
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
        processes = multiprocessing.get_context("spawn")
        receiver, sender = processes.Pipe(duplex=False)
        process = processes.Process(target=_verify, args=[self._folder, sender], daemon=True)
        try:
            with receiver:
                with sender:
                    process.start()
                outcome = receiver.recv()
            process.join()
        except (EOFError, OSError):
            outcome = "it was interrupted; run `dealer-assist verify` on the server"
        self.latest = run._replace(outcome=outcome)


def _verify(folder: Path, sender: "Connection[Findings | str, None]") -> None:
    # Ctrl+C is meant for the server, which then ends this process.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        sender.send(verify_casino(folder))
    except RefusalError as refusal:
        sender.send(refusal.message)
