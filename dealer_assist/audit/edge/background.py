"""Auditing new play, whether or not anyone opens the audit."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from dealer_assist.floor.casino import Casino
from dealer_assist.ledger.store import ledger_size


class BackgroundAuditor:
    def __init__(self, casino: Casino, audit: Callable[[Path], None]) -> None:
        """`audit` is given a folder for its temporary files."""
        self._casino, self._audit, self._size_audited = casino, audit, 0
        self.is_failing = False

    def audit_if_due(self) -> None:
        try:
            with self._casino.reading() as repo:
                size, has_play = ledger_size(repo.connection), repo.counters.last_round
            if has_play and size != self._size_audited:
                with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
                    self._audit(Path(scratch))
            self._size_audited, self.is_failing = size, False
        except Exception:
            self.is_failing = True
            raise
