"""Working out what the cage pays a player for a round whose shift has closed."""

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.corrections.working import settled_at
from dealer_assist.floor.rounds.record import RoundRecord, SettledRound
from dealer_assist.floor.rounds.settlement import due
from dealer_assist.floor.shifts.amending import next_shift
from dealer_assist.floor.shifts.state import Shift
from dealer_assist.floor.state import CasinoState


def payable_round(casino: CasinoState, number: int, seat: int) -> SettledRound:
    record = casino.round(number)
    if record.settled is None:
        raise RefusalError(Code.CONFLICT, f"round {number} is {record.status}, so it owes nothing")
    record = settled_at(record.bets.data.table, number, record)
    require(
        seat in due(record.settlement), Code.BAD_SEATS, f"seat {seat} was not in round {number}"
    )
    message = f"the shift of round {number} is still open, so its dealer pays from the tray"
    require(casino.shift(record.bets.data.shift).closed, Code.CONFLICT, message)
    return record


def payout(casino: CasinoState, number: int, seat: int, now: int, reason: str) -> ev.PaidAtCage:
    """`now` is all that the cage will then have paid the seat for the round."""
    record = payable_round(casino, number, seat)
    locked, was = record.bets.data, record.paid_at_cage(seat)
    debt_paid = _debt_left(record, seat, was) - _debt_left(record, seat, now)
    wrote_off = _shift_of_last_correction(casino, record).number if debt_paid else None
    return ev.PaidAtCage(
        locked.table, number, locked.shift, seat, was, now, reason, debt_paid, wrote_off
    )


def _debt_left(record: RoundRecord, seat: int, paid_in_all: int) -> int:
    """Of what the last correction wrote off, which allowed for what the cage had paid by then."""
    debt, paid, paid_by_then = 0, 0, 0
    for entry in record.amendments:
        match event := entry.data:
            case ev.PaidAtCage() if event.seat == seat:
                paid = event.now
            case ev.RoundCorrected():
                debt = sum(each.amount for each in event.written_off if each.seat == seat)
                paid_by_then = paid
    return max(debt - max(paid_in_all - paid_by_then, 0), 0)


def _shift_of_last_correction(casino: CasinoState, record: RoundRecord) -> Shift:
    shift, index = casino.shift(record.bets.data.shift), record.corrections[-1].index
    while shift.closed and shift.closed.entry < index and (later := next_shift(casino, shift)):
        shift = later
    return shift
