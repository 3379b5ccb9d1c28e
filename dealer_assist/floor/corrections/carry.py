"""Where a Bragge round's carry goes when a correction changes it."""

from collections.abc import Sequence
from typing import NamedTuple

from dealer_assist.floor import events as ev
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.rounds.record import SettledRound
from dealer_assist.floor.rounds.settlement import passed_on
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
    carry, sequels = sum(now.pots.carry_out.values()), casino.table_entries(record.settled)
    events = (entry.data for entry in sequels)
    match sequel := next(
        (e for e in events if isinstance(e, ev.RoundSettled | ev.CarryShared)), None
    ):
        case ev.CarryShared():
            return _shared(carry, went_on, sequel.seats, sequel.chip, sequel.share)
        case ev.RoundSettled(settlement=ev.Settlement(pots=ev.Pots() as pots)):
            # A single stake rolls only into a re-deal. A close with no carry sends everyone home.
            rolls_on = len(pots.carry_in) > 1 and casino.shift_of(sequel.round) == locked.shift
            if rolls_on or any(pots.carry_in.values()):
                return Destination(carried_to=sequel.round)
    return _shared(carry, went_on, [result.seat for result in now.seats], chip, 0)


def _shared(
    carry: int, went_on: dict[str, int], seats: Sequence[int], chip: int, had_each: int
) -> Destination:
    more = equal_share(carry, len(seats), chip) - had_each
    shares = tuple(ev.SeatAmount(seat, more) for seat in seats if more)
    unclaimed = carry - sum(went_on.values()) - more * len(seats)
    return Destination(rollover=ev.Rollover(went_on, shares, unclaimed, chip))


def shares_in_words(formats: Formats, rollover: ev.Rollover) -> str:
    """The shares are all equal."""
    seats = ", ".join(str(share.seat) for share in rollover.shares)
    each = rollover.shares[0].amount if rollover.shares else 0
    words = f"the carry is shared: {formats.signed_money(each)} each" + (
        seats and f" to seats {seats}"
    )
    return words + (
        f", {formats.signed_money(rollover.unclaimed)} unclaimed" if rollover.unclaimed else ""
    )
