"""Plain counts: fees, each seat's wins, and chips that were paid other than by the rules."""

from collections import Counter, defaultdict
from typing import NamedTuple

from msgspec import Struct

from dealer_assist.floor import events as ev
from dealer_assist.floor.registry import tray_change
from dealer_assist.floor.rounds.queries import house_result
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.floor.rounds.settlement import due, paid


class SeatTally(Struct):
    hands: int = 0
    wins: int = 0
    even_wins: float = 0
    """The wins it would have if each round's were shared evenly among that round's seats."""
    bank_turns: int = 0
    even_bank_turns: float = 0
    net: int = 0


class Alteration(NamedTuple):
    """All that one dealer's corrections and chip adjustments did to one round."""

    round: int
    table: int
    dealer: str
    to_seats: dict[int, int]
    """What each betting seat gained. A banking seat is left out, as the bank pays the rest."""
    players: dict[int, str]


class Tallies:
    def __init__(self) -> None:
        self.fees = 0
        self.late_rounds = 0
        self.paid_otherwise = 0
        """What the tray gained by late entries paid wrongly, write-offs and chip adjustments."""
        self.seats: dict[tuple[int, int], SeatTally] = defaultdict(SeatTally)
        """By table and seat, at tables where the house does not bank."""
        self.alterations: list[Alteration] = []

    def add(self, record: RoundRecord) -> None:
        locked, settlement = record.bets.data, record.settlement
        if record.settled is None or settlement is None:
            return
        self.fees += sum(bet.fee for bet in locked.bets)
        if locked.banker or settlement.pots:
            self._add_seats(locked.table, settlement)
        late = record.settled.data.late is not None
        if late or record.amendments:
            self.late_rounds += late
            by_the_rules = tray_change(ev.RoundSettled(locked.table, locked.round, settlement))
            self.paid_otherwise += house_result(record) - record.fees - by_the_rules
            self._add_alterations(record, paid(record.settled.data))

    def _add_seats(self, table: int, settlement: ev.Settlement) -> None:
        wins = sum(result.outcome == "win" for result in settlement.seats)
        for result in settlement.seats:
            tally = self.seats[table, result.seat]
            tally.hands += 1
            tally.wins += result.outcome == "win"
            tally.even_wins += wins / len(settlement.seats)
        nets = due(settlement)
        for seat, net in nets.items():
            tally = self.seats[table, seat]
            tally.net += net
            if settlement.banker_seat is not None:
                tally.bank_turns += seat == settlement.banker_seat
                tally.even_bank_turns += 1 / len(nets)

    def _add_alterations(self, record: RoundRecord, credited: dict[int, int]) -> None:
        changes: dict[str, Counter[int]] = defaultdict(Counter)
        for entry in record.amendments:
            if isinstance(entry.data, ev.RoundCorrected):
                now = due(entry.data.now)
                # The dealer chose nothing in a round that was only settled again.
                if not entry.data.follows_another:
                    changes[entry.actor].update({seat: now[seat] - credited[seat] for seat in now})
                credited = now
            else:
                changes[entry.actor].update({each.seat: each.amount for each in entry.data.moved})
        locked = record.bets.data
        players = {bet.seat: bet.player for bet in locked.bets}
        for dealer, change in changes.items():
            change.pop(locked.banker.seat if locked.banker else 0, None)
            self.alterations.append(
                Alteration(locked.round, locked.table, dealer, dict(change), players)
            )
