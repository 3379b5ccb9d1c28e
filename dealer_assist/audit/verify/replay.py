"""Replaying each entry through `admit`, as when it was written, which settles rounds again."""

from collections.abc import Callable
from typing import cast

from dealer_assist.audit.verify.findings import Findings, OpenRound
from dealer_assist.audit.verify.pictures import PictureCheck
from dealer_assist.audit.verify.replayed_casino import ReplayedCasino
from dealer_assist.audit.verify.signatures import Signatures
from dealer_assist.errors import Code, RefusalError, quoted, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry, decode_entry, encode_entry, is_timestamp
from dealer_assist.floor.registry import admit, apply
from dealer_assist.ledger.trouble import is_machine_trouble

AnyEntry = Entry[ev.Event]


class Replay:
    """Call `feed` with each entry in order. `fetch(place)` must return that entry's bytes."""

    def __init__(
        self,
        findings: Findings,
        signatures: Signatures,
        pictures: PictureCheck,
        fetch: Callable[[int], bytes],
    ) -> None:
        self._findings, self._signatures, self._pictures = findings, signatures, pictures
        self._casino = ReplayedCasino(fetch)
        self._count, self._last_index, self._last_time = 0, -1, ""
        self._shifts_in_doubt: set[int | None] = set()

    def feed(self, place: int, body: bytes) -> AnyEntry | None:
        """Check and apply one entry. Returns it decoded, or None if it is unreadable."""
        position, self._count = self._count, self._count + 1
        try:
            entry = decode_entry(body)
        except (ValueError, RecursionError) as error:
            self._last_index += 1
            self._lose_track("unreadable", self._last_index, f"this is not an entry ({error})")
            return None
        self._check_order(entry, position)
        if encode_entry(entry) != body:
            self._findings.fault("not-canonical", entry.index, "its bytes are not canonical JSON")
        passed = True
        for check in (self._check_time, self._check_controls):
            try:
                check(entry)
            # A signed entry can still hold anything, so any exception counts as its fault.
            except Exception as error:
                self._findings.blame(entry.index, error)
                passed = False
        if passed:
            self._pictures.feed(entry)
        elif isinstance(entry.data, ev.TableEvent):
            table = self._casino.find_table(entry.data.table)
            self._shifts_in_doubt.add(table.shift if table else None)
        # A faulty entry is applied too, since the casino went on from it.
        try:
            self._apply(place, entry)
        except Exception as error:
            if passed or is_machine_trouble(error):
                self._findings.blame(entry.index, error)
        return entry

    def finish(self) -> None:
        self._findings.entries = self._count
        self._findings.open_rounds = [
            OpenRound(locked.round, table.id, self._casino.round(locked.round).bets.index)
            for table in self._casino.tables()
            if (locked := table.open_round)
        ]
        if not self._count:
            self._findings.fault("missing", 0, "the ledger is empty")

    def close(self) -> None:
        self._casino.close()

    def _check_order(self, entry: AnyEntry, position: int) -> None:
        """Report a missing or misplaced entry once, without blaming those that follow it."""
        due, self._last_index = self._last_index + 1, entry.index
        if entry.index not in (due, position):
            if entry.index > due:
                message = f"entry {due} is missing or out of place: entry {entry.index} stands here"
                self._lose_track("missing", due, message)
            else:
                message = f"entry {entry.index} is repeated or out of place: it follows {due - 1}"
                self._lose_track("out-of-place", entry.index, message)

    def _lose_track(self, code: str, index: int, message: str) -> None:
        self._findings.fault(code, index, message)
        self._shifts_in_doubt.update(table.shift for table in self._casino.tables())

    def _check_time(self, entry: AnyEntry) -> None:
        require(is_timestamp(entry.time), Code.BAD_TIME, f"{quoted(entry.time)} is not a time")
        before, self._last_time = self._last_time, entry.time
        if isinstance(entry.data, ev.ClockStep):
            is_stated = entry.data.previous_time == before
            require(is_stated, Code.BAD_TIME, "it misstates the step of the clock")
        elif entry.time < before:
            message = f"its time, {entry.time}, is before the last entry's, with no step recorded"
            raise RefusalError(Code.BAD_TIME, message)

    def _check_controls(self, entry: AnyEntry) -> None:
        event = entry.data
        if entry.index == 0 and not isinstance(event, ev.CasinoFounded):
            raise RefusalError(Code.CONFLICT, "entry 0 does not found the casino")
        try:
            needed_approver = admit(self._casino, entry)
        except RefusalError as refusal:
            # A shift's totals cannot agree once one of its entries has been found wrong.
            in_doubt = isinstance(event, ev.ShiftSignedOff) and event.shift in self._shifts_in_doubt
            if in_doubt and refusal.code is Code.CONFLICT:
                return
            message = f"{entry.type} should have been refused: {refusal.message}"
            raise RefusalError(refusal.code, message) from None
        if entry.approver is not None and not needed_approver:
            raise RefusalError(Code.BAD_APPROVER, "it names an approver and needs none")

    def _apply(self, place: int, entry: AnyEntry) -> None:
        self._findings.count(entry.data)
        if isinstance(entry.data, ev.OriginStarted):
            self._signatures.take_origin(cast(Entry[ev.OriginStarted], entry))
        elif isinstance(entry.data, ev.CasinoFounded) and entry.index == 0:
            self._findings.name_casino(entry.data)
        self._casino.remember(place, entry)
        apply(self._casino, entry)
