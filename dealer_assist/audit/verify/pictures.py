"""Checking the camera's pictures against the digests that the ledger holds."""

from collections import Counter
from datetime import UTC, datetime

from dealer_assist.audit.verify.findings import Findings
from dealer_assist.floor import events as ev
from dealer_assist.floor.cameras.pictures import PictureStore
from dealer_assist.floor.entries import Entry
from dealer_assist.rules.shoe import holder_name

CHANGED, MISSING = "picture-changed", "picture-missing"
_NOTES = {
    "sound": "as they were recorded",
    "expired": "expired",
    "not kept": "never kept, as the store was full or could not be written",
    "left behind": "missing from before the latest change of key, since a backup holds none",
    "not checked": "not checked, as they are not in this copy",
}


class PictureCheck:
    """Call `feed` with each entry that has passed its checks. A copy may have no store."""

    def __init__(self, store: PictureStore | None) -> None:
        self._store = store
        self._counts: Counter[str] = Counter()
        self._changed: list[tuple[int, str]] = []
        self._missing: list[tuple[int, int]] = []

    def feed(self, entry: Entry[ev.Event]) -> None:
        event = entry.data
        if isinstance(event, ev.OriginStarted):
            self._counts["left behind"] += len(self._missing)
            self._missing.clear()
        elif isinstance(event, ev.RoundSettled | ev.RoundVoided):
            for read in event.reads:
                self._check(entry.index, event.round, read)

    def _check(self, index: int, round_: int, read: ev.ReadHand) -> None:
        if self._store is None:
            self._counts["not checked"] += 1
            return
        state, _ = self._store.fetch(round_, read, datetime.now(UTC).date())
        self._counts[state] += 1
        if state == "missing":
            self._missing.append((index, round_))
        elif state == "changed":
            self._changed.append((index, f"{holder_name(read.holder)} in round {round_}"))

    def report(self, findings: Findings) -> None:
        for index, subject in self._changed:
            findings.fault(CHANGED, index, f"the picture of {subject} has been changed")
        for index, round_ in dict.fromkeys(self._missing):
            findings.fault(
                MISSING, index, f"a picture of round {round_} is missing, and has not expired"
            )
        counts = self._counts
        if told := [f"{counts[state]:,} {text}" for state, text in _NOTES.items() if counts[state]]:
            findings.note(f"Pictures: {'; '.join(told)}.")
