"""How each event changes its table."""

from collections import Counter

from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.settlement import tray_change
from dealer_assist.floor.model.standing import Standing, adopted_game, known_table
from dealer_assist.floor.model.table_state import BankTurns, Shoe, TableState, Tally
from dealer_assist.rules.cards import parse_cards
from dealer_assist.rules.games import BankedGame, Game
from dealer_assist.rules.shoe import BURNED, copies_of

_CONDEMNS_THE_DECK = ("foreign-card", "deck-short")


def table_after(casino: Standing, actor: str, event: ev.TableEvent) -> TableState:
    """The table after an event that has been admitted. Changes the casino's own copy in place."""
    if isinstance(event, ev.TableConfigured):
        table = casino.table(event.table)
        if table is None:
            return TableState(event.table, event.settings)
        if table.settings.rules != event.settings.rules:
            return TableState(event.table, event.settings, table.last_closer)
        table.settings = event.settings
        table.last_bets = None
        return table
    table = known_table(casino, event.table)
    game = adopted_game(casino, table.settings.rules)
    match event:
        case ev.BetsLocked():
            _open_round(table, event)
        case ev.RoundSettled():
            _tally_round(table, event)
            _settle(table, event)
            _end_round(table, game)
        case ev.ShiftOpened():
            table.shift, table.tally = event.shift, Tally()
        case ev.ShiftClosed():
            table.last_closer = event.closer
            table.shift, table.dealer, table.turns = None, None, BankTurns()
            if not table.carry_total:
                # With the seats cleared, a correction has nobody to hold a new carry for.
                table.carry_round = None
            # Players with a claim on a carry keep their seats into the next shift.
            for seat in list(table.players):
                if not (table.carry_total and seat in table.claimants):
                    _vacate(table, seat)
        case ev.TableTaken():
            table.dealer = actor
        case ev.TableHandedOver():
            table.dealer = event.to
        case ev.TableLeft():
            table.dealer = None
        case ev.SeatTaken():
            table.players[event.seat] = event.player
        case ev.SeatLeft():
            _vacate(table, event.seat)
        case ev.BankDeclined():
            table.turns.offered_to = event.seat + 1
        case ev.ShoeShuffled() | ev.DeckChanged():
            table.shoe = Shoe()
        case ev.CardBurned():
            table.shoe.dealt += 1
            _show(table, 0, BURNED, event.card or "")
        case ev.RoundVoided():
            table.tally.voids += 1
            _show_voided(table, game, event)
            _end_round(table, game)
            table.shoe.condemned = event.cause in _CONDEMNS_THE_DECK
        case ev.RoundCorrected():
            _tally_correction(table.tally, event)
            _correct(table, event)
        case ev.ChipsAdjusted():
            table.tally.adjustments += tray_change(event)
        case ev.CarryShared():
            table.tally.unclaimed += tray_change(event)
            table.tally.shared += event.share * len(event.seats)
            table.carry, table.carry_round = {}, None
    return table


def _tally_round(table: TableState, event: ev.RoundSettled) -> None:
    if table.open_round is None:
        return
    tally, seats = table.tally, event.settlement.seats
    for bet in table.open_round.bets:
        tally.bet += bet.amount
        tally.fees += bet.fee
    paid = taken = 0
    for result in seats:
        if result.net > 0:
            paid += result.net
        else:
            taken -= result.net
    play = taken - paid if table.settings.bank == "house" else 0
    tally.rounds += 1
    tally.hands += len(seats)
    tally.paid += paid
    tally.taken += taken
    tally.play += play
    tally.late_mispays += tray_change(event) - play


def _tally_correction(tally: Tally, event: ev.RoundCorrected) -> None:
    tally.corrections += tray_change(event)
    for sign, debts in ((1, event.written_off), (-1, event.was_written_off)):
        tally.not_paid += sign * sum(max(debt.amount, 0) for debt in debts)
        tally.not_collected -= sign * sum(min(debt.amount, 0) for debt in debts)


def _vacate(table: TableState, seat: int) -> None:
    table.players.pop(seat, None)
    table.claimants = [claimant for claimant in table.claimants if claimant != seat]
    if table.turns.offered_to == seat:
        table.turns.offered_to = seat + 1


def _open_round(table: TableState, event: ev.BetsLocked) -> None:
    table.open_round = table.last_bets = event
    for bet in event.bets:
        table.players[bet.seat] = bet.player
    if event.banker:
        table.players[event.banker.seat] = event.banker.player
        table.turns.offered_to = event.banker.seat


def _settle(table: TableState, event: ev.RoundSettled) -> None:
    settlement = event.settlement
    if (banker := settlement.banker_seat) is not None:
        player = table.players.get(banker, "").upper()
        table.turns = BankTurns(banker, table.rounds_banked(banker) + 1, banker, player)
    if settlement.pots:
        table.carry, table.carry_round = settlement.pots.carry_out, event.round
        table.claimants = [result.seat for result in settlement.seats]
        for result in settlement.seats:
            _show(table, event.round, result.seat, result.cards)


def _end_round(table: TableState, game: Game) -> None:
    if isinstance(game, BankedGame):
        table.shoe = Shoe()
    elif table.open_round:
        table.shoe.dealt += len(table.open_round.bets) * game.cards
    table.open_round = None


def _correct(table: TableState, event: ev.RoundCorrected) -> None:
    if event.now.pots and table.carry_round == event.round:
        table.carry = event.now.pots.carry_out
    if table.shoe_dealt(event.round):
        table.shoe.seen = [seen for seen in table.shoe.seen if seen[1] != event.round]
        for result in event.now.seats:
            _show(table, event.round, result.seat, result.cards)


def _show_voided(table: TableState, game: Game, event: ev.RoundVoided) -> None:
    """A void keeps mistyped cards too. Those that cannot be must not block later, honest ones."""
    for held in event.cards:
        _show(table, event.round, held.holder, held.cards)
    counts = Counter(card for card, _, _ in table.shoe.seen)
    table.shoe.seen = [
        (card, round_, holder)
        for card, round_, holder in table.shoe.seen
        if round_ != event.round or counts[card] <= copies_of(game, card)
    ]


def _show(table: TableState, round_: int, holder: int, cards: str) -> None:
    table.shoe.seen += [(card, round_, holder) for card in parse_cards(cards.replace("/", " "))]
