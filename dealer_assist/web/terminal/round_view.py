"""An ended round as the terminal shows it. Every card and amount comes from the ledger."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.card_entry import CardEntry, entry_of
from dealer_assist.floor.model.explanation import Action, action_for, explain
from dealer_assist.floor.model.formats import Formats
from dealer_assist.floor.model.settlement import due, paid
from dealer_assist.floor.model.standing import adopted_game, known_person
from dealer_assist.floor.reads.rounds import RoundRecord
from dealer_assist.floor.view import View
from dealer_assist.rules.games import Game
from dealer_assist.rules.reasons import Comparison
from dealer_assist.web.terminal.table_view import (
    GameView,
    Money,
    Wagers,
    game_view,
    money,
    wagers_of,
)

Groups = list[list[str]]


class Move(Struct, frozen=True):
    action: Action
    amount: Money
    """Never negative: the action says which way it goes."""


class SeatView(Struct, frozen=True):
    move: Move
    outcome: ev.SeatOutcome
    played: Groups
    comparisons: tuple[Comparison, ...]
    note: str | None


class PotView(Struct, frozen=True):
    amount: Money
    winner: int | None
    reason: str


class Outcome(Struct, frozen=True):
    """A settlement, as it stands after any corrections."""

    seats: dict[int, SeatView]
    bank: Groups | None
    bank_names: tuple[str, ...]
    bank_move: Move
    pots: dict[str, PotView]
    redeal_next: bool
    entry: CardEntry
    """The cards as they were laid, from which a correction starts."""


class VoidView(Struct, frozen=True):
    cause: ev.VoidCause
    note: str
    cards: dict[int, Groups]


class Amendment(Struct, frozen=True):
    kind: Literal["correction", "adjustment"]
    request_id: str
    reason: str
    moves: dict[int, Move]
    written_off: dict[int, Move]


class RoundView(Struct, frozen=True):
    number: int
    time: str
    dealer_name: str
    game: GameView
    wagers: Wagers
    outcome: Outcome | None
    void: VoidView | None
    late_differences: dict[int, Move] | None
    """For a late entry, what the cards give each seat beyond what it was paid by hand."""
    amendments: list[Amendment]


def moves_of(formats: Formats, amounts: Iterable[ev.SeatAmount]) -> dict[int, Move]:
    return {each.seat: _move(formats, each.amount) for each in amounts if each.amount}


def round_view(view: View, record: RoundRecord) -> RoundView:
    formats, game = view.formats, adopted_game(view, record.bets.data.rules)
    wagers, settlement = wagers_of(formats, record.bets.data), record.settlement
    for result in settlement.seats if settlement else ():
        bet = wagers.bets[result.seat]
        wagers.bets[result.seat] = replace(bet, amount=money(formats, result.bet))
    return RoundView(
        record.number,
        formats.moment((record.settled or record.voided or record.bets).time),
        known_person(view, record.dealer).name,
        game_view(game),
        wagers,
        _outcome(formats, game, settlement) if settlement else None,
        _void(record.voided.data) if record.voided else None,
        _late_differences(formats, record.settled.data) if record.settled else None,
        _amendments(formats, record),
    )


def _move(formats: Formats, net: int) -> Move:
    return Move(action_for(net), money(formats, abs(net)))


def _groups(setting: str) -> Groups:
    return [hand.split() for hand in setting.split("/") if hand]


def _outcome(formats: Formats, game: Game, settlement: ev.Settlement) -> Outcome:
    told = explain(game, settlement)
    seats = {
        seat.seat: SeatView(
            Move(seat.action, money(formats, seat.amount)),
            seat.outcome,
            _groups(seat.played),
            seat.comparisons,
            seat.note,
        )
        for seat in told.seats
    }
    return Outcome(
        seats,
        _groups(told.bank) if told.bank else None,
        told.bank_names,
        _move(formats, told.bank_net),
        {
            pot.name: PotView(money(formats, pot.amount), pot.winner, pot.reason)
            for pot in told.pots
        },
        told.redeal_next,
        entry_of(settlement),
    )


def _void(voided: ev.RoundVoided) -> VoidView:
    cards = {held.holder: _groups(held.cards) for held in voided.cards}
    return VoidView(voided.cause, voided.note, cards)


def _late_differences(formats: Formats, settled: ev.RoundSettled) -> dict[int, Move] | None:
    if settled.late is None:
        return None
    got, owed = paid(settled), due(settled.settlement)
    return moves_of(formats, (ev.SeatAmount(seat, owed[seat] - got[seat]) for seat in owed))


def _amendments(formats: Formats, record: RoundRecord) -> list[Amendment]:
    by_index = {
        each.index: Amendment(
            "correction",
            each.request,
            each.data.reason,
            moves_of(formats, each.data.moved),
            moves_of(formats, each.data.written_off),
        )
        for each in record.corrections
    } | {
        each.index: Amendment(
            "adjustment", each.request, each.data.reason, moves_of(formats, each.data.moved), {}
        )
        for each in record.adjustments
    }
    return [by_index[index] for index in sorted(by_index)]
