"""Plain counts: fees, each seat's wins, payouts settled again, and chips paid otherwise."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from dealer_assist.errors import RefusalError
from dealer_assist.floor import events as ev
from dealer_assist.floor.registry import tray_change
from dealer_assist.floor.rounds.queries import house_result
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.floor.rounds.settlement import (
    due,
    hands_of,
    paid,
    settlement_of,
    terms_of,
    with_house_hand_of,
)
from dealer_assist.rules.games import Game


class SeatTally(Struct):
    hands: int = 0
    wins: int = 0
    even_wins: float = 0.0
    """The wins it would have if each round's were shared evenly among that round's seats."""
    bank_turns: int = 0
    even_bank_turns: float = 0.0
    net: int = 0


class Alteration(NamedTuple):
    """All that one dealer's corrections and chip adjustments did to one round."""

    round: int
    table: int
    dealer: str
    to_seats: dict[int, int]
    """What each betting seat gained. A banking seat is left out, as the bank pays the rest."""
    players: dict[int, str]


class SetByHand(NamedTuple):
    round: int
    as_set: str
    house_way: str
    gained: int
    """The house's result, less its result against the same hands had it set the house way."""


class Tallies(Struct):
    fees: int = 0
    late_rounds: int = 0
    paid_otherwise: int = 0
    """What the tray gained by late entries paid wrongly, write-offs and chip adjustments."""
    rounds_paid_otherwise: int = 0
    wrong_payouts: list[int] = []
    """Rounds whose recorded results are not what the rules give for their cards."""
    seats: dict[tuple[int, int], SeatTally] = {}
    """By table and seat, at tables where the house does not bank."""
    set_by_hand: list[SetByHand] = []
    """Late entries in which the house's cards were not set the house way."""

    def add(self, game: Game, record: RoundRecord) -> None:
        locked, settlement = record.bets.data, record.settlement
        if record.settled is None or settlement is None:
            return
        self.fees += sum(bet.fee for bet in locked.bets)
        if locked.banker or settlement.pots:
            self._add_seats(locked.table, settlement)
            # Rounds that the house banks are settled again many at a time, by `Play`.
            if not _is_right(game, settlement):
                self.wrong_payouts.append(locked.round)
        elif settlement.bank_as_set:
            self._add_set_by_hand(game, locked.round, settlement)
        late = record.settled.data.late is not None
        if late or record.amendments:
            self.late_rounds += late
            by_the_rules = tray_change(ev.RoundSettled(locked.table, locked.round, settlement))
            otherwise = house_result(record) - record.fees - by_the_rules
            self.paid_otherwise += otherwise
            self.rounds_paid_otherwise += otherwise != 0

    def _add_set_by_hand(self, game: Game, number: int, settlement: ev.Settlement) -> None:
        if not _is_right(game, settlement):
            self.wrong_payouts.append(number)
            return
        terms = terms_of(settlement)._replace(bank_as_set=False)
        house_way = settlement_of(game, terms, hands_of(settlement), {})
        if with_house_hand_of(game, house_way, settlement).bank != settlement.bank:
            gained = sum(due(house_way).values()) - sum(due(settlement).values())
            banks = settlement.bank or "", house_way.bank or ""
            self.set_by_hand.append(SetByHand(number, *banks, gained))

    def _add_seats(self, table: int, settlement: ev.Settlement) -> None:
        wins = sum(result.outcome == "win" for result in settlement.seats)
        for result in settlement.seats:
            tally = self.seats.setdefault((table, result.seat), SeatTally())
            tally.hands += 1
            tally.wins += result.outcome == "win"
            tally.even_wins += wins / len(settlement.seats)
        nets = due(settlement)
        for seat, net in nets.items():
            tally = self.seats.setdefault((table, seat), SeatTally())
            tally.net += net
            if settlement.banker_seat is not None:
                tally.bank_turns += seat == settlement.banker_seat
                tally.even_bank_turns += 1 / len(nets)


def alterations(record: RoundRecord) -> Iterator[Alteration]:
    if not (record.settled and record.amendments):
        return
    credited = paid(record.settled.data)
    changes: dict[str, Counter[int]] = defaultdict(Counter)
    for entry in record.amendments:
        if isinstance(entry.data, ev.RoundCorrected):
            now = due(entry.data.now)
            # The dealer chose nothing in a round that was only settled again.
            if not entry.data.follows_another:
                changes[entry.actor].update({seat: now[seat] - credited[seat] for seat in now})
            credited = now
        elif isinstance(entry.data, ev.ChipsAdjusted):
            changes[entry.actor].update({each.seat: each.amount for each in entry.data.moved})
    locked = record.bets.data
    players = {bet.seat: bet.player for bet in locked.bets}
    for dealer, change in changes.items():
        change.pop(locked.banker.seat if locked.banker else 0, None)
        yield Alteration(locked.round, locked.table, dealer, dict(change), players)


def _is_right(game: Game, settlement: ev.Settlement) -> bool:
    try:
        again = settlement_of(game, terms_of(settlement), hands_of(settlement), {})
    except RefusalError:
        return False
    return due(again) == due(settlement) and again.pots == settlement.pots
