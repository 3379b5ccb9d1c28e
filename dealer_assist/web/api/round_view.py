"""An ended round as the terminal shows it. Every card and amount comes from the ledger."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from dealer_assist.floor import events as ev
from dealer_assist.floor.corrections.carry import Destination, shares_in_words
from dealer_assist.floor.corrections.working import adjusted, correction_to, settled_at
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.card_entry import CardEntry, entry_of
from dealer_assist.floor.rounds.explanation import Action, action_for, explain
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.floor.rounds.settlement import due, paid, passed_on
from dealer_assist.rules.games import Comparison, Game, SeatOutcome
from dealer_assist.web.api.table_view import (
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
    outcome: SeatOutcome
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
    bank_as_set: bool
    """The house's cards were set by hand, so a correction takes them in the order entered."""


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
    follows_another: bool
    """The round was settled again because an earlier one's carry was corrected."""
    shared: str | None
    """In words, if no round played for the corrected carry."""


class LateView(Struct, frozen=True):
    """A round that was settled by hand, as it stands after any amendments."""

    paid: dict[int, Move]
    """What each seat got by hand and by adjustment."""
    owed: dict[int, Move]
    """What a correction has yet to move or write off."""
    carry_differs: bool
    """It left another carry on the table than its cards do, and has not been corrected."""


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
    late: LateView | None
    amendments: list[Amendment]


def moves_of(formats: Formats, amounts: Iterable[ev.SeatAmount]) -> dict[int, Move]:
    return {each.seat: move_of(formats, each.amount) for each in amounts if each.amount}


def round_view(repo: Repository, record: RoundRecord) -> RoundView:
    formats, game = repo.formats, repo.game(record.bets.data.rules)
    settlement = record.settlement
    return RoundView(
        record.number,
        formats.moment((record.settled or record.voided or record.bets).time),
        repo.person(record.dealer).name,
        game_view(game),
        wagers_of(formats, record.bets.data, settlement),
        outcome_view(formats, game, settlement, record.rollover) if settlement else None,
        _void(record.voided.data) if record.voided else None,
        _late_differences(formats, record.settled.data) if record.settled else None,
        _late(formats, record),
        [_amendment(formats, entry) for entry in record.amendments],
    )


def move_of(formats: Formats, net: int) -> Move:
    return Move(action_for(net), money(formats, abs(net)))


def _groups(setting: str) -> Groups:
    return [hand.split() for hand in setting.split("/") if hand]


def outcome_view(
    formats: Formats, game: Game, settlement: ev.Settlement, rollover: ev.Rollover | None
) -> Outcome:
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
        move_of(formats, told.bank_net),
        {
            pot.name: PotView(money(formats, pot.amount), pot.winner, pot.reason)
            for pot in told.pots
        },
        game.is_redeal(passed_on(settlement, rollover)),
        entry_of(settlement),
        settlement.bank_as_set,
    )


def _void(voided: ev.RoundVoided) -> VoidView:
    cards = {held.holder: _groups(held.cards) for held in voided.cards}
    return VoidView(voided.cause, voided.note, cards)


def _late_differences(formats: Formats, settled: ev.RoundSettled) -> dict[int, Move] | None:
    if settled.late is None:
        return None
    got, owed = paid(settled), due(settled.settlement)
    return moves_of(formats, (ev.SeatAmount(seat, owed[seat] - got[seat]) for seat in owed))


def _late(formats: Formats, record: RoundRecord) -> LateView | None:
    if not (record.settled and record.settled.data.late):
        return None
    record = settled_at(record.bets.data.table, record.number, record)
    got = paid(record.settled.data)
    by_adjustment = adjusted(record)
    left = correction_to(record, record.settlement, Destination(rollover=record.rollover), "")
    return LateView(
        {seat: move_of(formats, amount + by_adjustment[seat]) for seat, amount in got.items()},
        moves_of(formats, (each for each in left.moved if each not in left.was_written_off)),
        bool(record.settled.data.rollover and not record.corrections),
    )


def _amendment(formats: Formats, entry: Entry[ev.Amendment]) -> Amendment:
    event, moves = entry.data, moves_of(formats, entry.data.moved)
    if not isinstance(event, ev.RoundCorrected):
        return Amendment("adjustment", entry.request, event.reason, moves, {}, False, None)
    return Amendment(
        "correction",
        entry.request,
        event.reason,
        moves,
        moves_of(formats, event.written_off),
        event.follows_another,
        shares_in_words(formats, event.rollover) if event.rollover else None,
    )
