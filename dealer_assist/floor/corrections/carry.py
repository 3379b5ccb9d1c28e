"""Where a Bragge round's carry goes when a correction changes it."""

from collections.abc import Sequence
from typing import NamedTuple

from dealer_assist.floor import events as ev
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.rounds.record import SettledRound
from dealer_assist.floor.rounds.settlement import passed_on, terms_of
from dealer_assist.floor.state import CasinoState
from dealer_assist.rules.rounds import equal_share


class Destination(NamedTuple):
    """With neither field, the carry is unchanged or still lies on the table."""

    carried_to: int | None = None
    rollover: ev.Rollover | None = None


def destination_of(
    casino: CasinoState, record: SettledRound, now: ev.Settlement, chip: int
) -> Destination:
    """The next round plays for a changed carry. If none can have, the round's seats share it."""
    locked, went_on = record.bets.data, passed_on(record.settlement, record.rollover)
    if now.pots is None or now.pots.carry_out == went_on:
        return Destination()
    table = casino.table(locked.table)
    if table.carry_round == record.number:
        table.check_between_rounds()
        return Destination()
    carry = sum(now.pots.carry_out.values())
    for entry in casino.table_entries(record.settled):
        if isinstance(event := entry.data, ev.CarryShared):
            return _shared(carry, went_on, event.seats, event.chip, event.share)
        if isinstance(event, ev.RoundSettled):
            carry_in = terms_of(event.settlement).carry
            # A single stake rolls only into a re-deal. A close with no carry sends everyone home.
            rolls_on = len(carry_in) > 1 and _played_on(casino, locked.shift, event.round)
            if rolls_on or any(carry_in.values()):
                return Destination(carried_to=event.round)
            break
    return _shared(carry, went_on, [result.seat for result in now.seats], chip, 0)


def _played_on(casino: CasinoState, shift: int, round_: int) -> bool:
    """Whether only rollovers lie between a shift and a later round at its table."""
    later: int | None = casino.shift_of(round_)
    while later and later != shift:
        later = casino.shift(later).continues
    return later == shift


def _shared(
    carry: int, went_on: dict[str, int], seats: Sequence[int], chip: int, had_each: int
) -> Destination:
    more = equal_share(carry, len(seats), chip) - had_each
    shares = tuple(ev.SeatAmount(seat, more) for seat in seats if more)
    unclaimed = carry - sum(went_on.values()) - more * len(seats)
    return Destination(rollover=ev.Rollover(went_on, shares, unclaimed, chip))


def shares_in_words(formats: Formats, rollover: ev.Rollover) -> str:
    words = []
    if shares := rollover.shares:
        seats, each = ", ".join(str(share.seat) for share in shares), shares[0].amount
        verb = "is shared" if each > 0 else "that was shared out is returned"
        words.append(f"the carry {verb}: {formats.money(abs(each))} for each of seats {seats}")
    if rollover.unclaimed:
        words.append(f"unclaimed carry: {formats.signed_money(rollover.unclaimed)}")
    return "; ".join(words) or "the shares of the carry stay as they were"
