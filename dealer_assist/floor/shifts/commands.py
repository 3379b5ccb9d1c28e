"""Opening a shift, counting its drop and signing it off. Closing it needs no command.

Where a command names a second signatory, the caller has checked that person's password.
"""

from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.requests import Command
from dealer_assist.floor.unit_of_work import UnitOfWork, use_case


class OpenShift(Command, frozen=True):
    TYPE = "open-shift"
    HASHED_AT_DEFAULT = ("note",)
    table: int
    opener: ev.Count
    dealer: str
    note: str = ""


class CountDrop(Command, frozen=True):
    TYPE = "count-drop"
    HASHED_AT_DEFAULT = ("reason",)
    shift: int
    cash: ev.Count
    reason: str = ""


class SignOffShift(Command, frozen=True):
    TYPE = "sign-off-shift"
    HASHED_AT_DEFAULT = ("explanation",)
    shift: int
    counted_win: int
    """As the pit boss saw it, so that a recount in the meantime is not signed unseen."""
    explanation: str = ""


@use_case
def open_shift(work: UnitOfWork, command: OpenShift) -> Entry[ev.ShiftOpened]:
    last_closer = work.table(command.table).last_closer
    return work.record(
        ev.ShiftOpened(
            command.table,
            work.counters.last_shift + 1,
            work.casino.gaming_day(work.now).isoformat(),
            command.opener,
            command.dealer,
            last_closer.total if last_closer else None,
            command.note,
        )
    )


@use_case
def count_drop(work: UnitOfWork, command: CountDrop) -> Entry[ev.DropCounted]:
    earlier = work.shift(command.shift).drop
    was = earlier.count.total if earlier else None
    return work.record(ev.DropCounted(command.shift, command.cash, was, command.reason))


@use_case
def sign_off_shift(work: UnitOfWork, command: SignOffShift) -> Entry[ev.ShiftSignedOff]:
    expected = work.shift(command.shift).tally.expected_win
    threshold = work.casino.variance_threshold
    return work.record(
        ev.ShiftSignedOff(
            command.shift, command.counted_win, expected, threshold, command.explanation
        )
    )
