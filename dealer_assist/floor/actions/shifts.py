"""A shift's paperwork: opener, slips, closer, drop and sign-off.

Where a command names a second signatory, the caller has checked that person's password.
"""

from msgspec import Struct

from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.entries import Entry
from dealer_assist.floor.model.standing import known_shift, known_table
from dealer_assist.floor.work import Work, use_case


class OpenShift(Struct, frozen=True):
    table: int
    opener: ev.Count
    dealer: str
    note: str = ""


class OrderSlip(Struct, frozen=True):
    shift: int
    kind: ev.SlipKind
    chips: ev.Count


class CountDrop(Struct, frozen=True):
    shift: int
    cash: ev.Count
    reason: str = ""


class SignOffShift(Struct, frozen=True):
    shift: int
    counted_win: int
    """As the pit boss saw it, so that a recount in the meantime is not signed unseen."""
    explanation: str = ""


@use_case
def open_shift(work: Work, command: OpenShift) -> Entry[ev.ShiftOpened]:
    last_closer = known_table(work, command.table).last_closer
    return work.record(
        ev.ShiftOpened(
            command.table,
            work.last_shift() + 1,
            work.casino.gaming_day(work.now).isoformat(),
            command.opener,
            command.dealer,
            last_closer.total if last_closer else None,
            command.note,
        )
    )


@use_case
def close_shift(work: Work, closing: ev.ShiftClosed) -> Entry[ev.ShiftClosed]:
    return work.record(closing)


@use_case
def order_slip(work: Work, command: OrderSlip) -> Entry[ev.SlipOrdered]:
    number = work.last_slip() + 1
    return work.record(ev.SlipOrdered(command.shift, number, command.kind, command.chips))


@use_case
def sign_slip(work: Work, signature: ev.SlipSigned) -> Entry[ev.SlipSigned]:
    return work.record(signature)


@use_case
def void_slip(work: Work, void: ev.SlipVoided) -> Entry[ev.SlipVoided]:
    return work.record(void)


@use_case
def count_drop(work: Work, command: CountDrop) -> Entry[ev.DropCounted]:
    earlier = known_shift(work, command.shift).drop
    was = earlier.count.total if earlier else None
    return work.record(ev.DropCounted(command.shift, command.cash, was, command.reason))


@use_case
def sign_off_shift(work: Work, command: SignOffShift) -> Entry[ev.ShiftSignedOff]:
    expected = known_shift(work, command.shift).tally.expected_win
    threshold = work.casino.variance_threshold
    return work.record(
        ev.ShiftSignedOff(
            command.shift, command.counted_win, expected, threshold, command.explanation
        )
    )
