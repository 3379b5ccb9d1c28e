"""Rounds for a spreadsheet: one row for each seat that bet."""

from collections.abc import Iterator

from dealer_assist.floor.formats import Formats
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.reporting.spreadsheet import IsoTime, Value
from dealer_assist.rules.money import major_units

HEADER = (
    *("Round", "Opened (UTC)", "Table", "Shift", "Rules", "Dealer", "Status", "Banker's seat"),
    *("Bank's cards", "Seat", "Player", "Cards", "Outcome", "Bet", "Fee", "Net"),
    *("Net as first settled", "Bets entry", "Closing entry"),
)


def rows_of(formats: Formats, record: RoundRecord) -> Iterator[list[Value]]:
    """Cards, outcome, bet and net are as they stand after any corrections."""

    def money(amount: int | None) -> Value:
        return None if amount is None else major_units(amount, formats.digits)

    locked, now, ending = record.bets.data, record.settlement, record.settled or record.voided
    shown = {held.holder: held.cards for held in record.voided.data.cards} if record.voided else {}
    round_: list[Value] = [
        *(locked.round, IsoTime(record.bets.time), locked.table, locked.shift, locked.rules),
        *(record.dealer, record.status, locked.banker.seat if locked.banker else None),
        now.bank if now else shown.get(0),
    ]
    for index, bet in enumerate(locked.bets):
        hand: list[Value] = [shown.get(bet.seat), None, money(bet.amount), money(0), None, None]
        if now and record.settled:
            result, first = now.seats[index], record.settled.data.settlement.seats[index]
            amounts = (result.bet, bet.fee, result.net, first.net)
            hand = [result.cards, result.outcome, *map(money, amounts)]
        yield [
            *round_,
            bet.seat,
            bet.player,
            *hand,
            record.bets.index,
            ending.index if ending else None,
        ]
