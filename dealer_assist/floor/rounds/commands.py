"""A round from its bets to its end: settled or voided."""

from dealer_assist.errors import Code, RefusalError
from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.requests import Command
from dealer_assist.floor.rounds.bets import bets_for
from dealer_assist.floor.rounds.card_entry import CardEntry, all_entered, check_holders, hands_in
from dealer_assist.floor.rounds.drafts import close_draft, load_draft
from dealer_assist.floor.rounds.settlement import settlement_of, terms_at
from dealer_assist.floor.unit_of_work import UnitOfWork, use_case
from dealer_assist.rules.games import Game, Hands


class LockBets(Command, frozen=True):
    TYPE = "lock-bets"
    HASHED_AT_DEFAULT = ("banker_seat", "cover")
    table: int
    bets: dict[int, int | None]
    """By seat. In Bragge the amounts are None, since the stake is the table's."""
    banker_seat: int | None = None
    cover: int = 0


class SettleRound(Command, frozen=True):
    TYPE = "settle-round"
    HASHED_AT_DEFAULT = ("late",)
    table: int
    round: int
    entry: CardEntry
    late: ev.LateEntry | None = None


class VoidRound(Command, frozen=True):
    TYPE = "void-round"
    HASHED_AT_DEFAULT = ("note", "entry")
    table: int
    round: int
    cause: ev.VoidCause
    note: str = ""
    entry: CardEntry | None = None
    """The cards on the terminal. Without them the void keeps the saved draft's."""
    absent: str = ""
    """Why a pit boss voids the round without its dealer."""


@use_case
def lock_bets(work: UnitOfWork, command: LockBets) -> Entry[ev.BetsLocked]:
    table = work.dealers_table(work.request.actor, command.table)
    game = work.game(table.settings.rules)
    banker = None
    if (seat := command.banker_seat) is not None:
        banker = ev.Banker(seat, command.cover, table.players.get(seat, ""))
    bets = bets_for(table, game, command.bets)
    number = work.counters.last_round + 1
    return work.record(ev.BetsLocked(table.id, number, table.shift or 0, game.digest, bets, banker))


@use_case
def settle_round(work: UnitOfWork, command: SettleRound) -> Entry[ev.RoundSettled]:
    table = work.dealers_table(work.request.actor, command.table)
    game = work.game(table.settings.rules)
    terms = terms_at(table, table.round_in_play(command.round))
    hands = hands_in(game, command.entry)
    settlement = settlement_of(game, terms, hands, table.sightings())
    _check_fouls_are_confirmed(game, hands, terms.bets.keys() - command.entry.confirmed_fouls)
    replaced = close_draft(work, game, command.round, command.entry)
    return work.record(ev.RoundSettled(table.id, command.round, settlement, replaced, command.late))


@use_case
def void_round(work: UnitOfWork, command: VoidRound) -> Entry[ev.RoundVoided]:
    table = work.table(command.table)
    if not command.absent:
        work.dealers_table(work.request.actor, table.id)
    game = work.game(table.settings.rules)
    locked = table.round_in_play(command.round)
    entry = command.entry or load_draft(work, command.round).entry
    check_holders(game, (bet.seat for bet in locked.bets), entry)
    cards, replaced = all_entered(game, entry), close_draft(work, game, command.round, entry)
    return work.record(
        ev.RoundVoided(
            table.id,
            command.round,
            command.cause,
            command.note.strip(),
            cards,
            replaced,
            command.absent,
        )
    )


def _check_fouls_are_confirmed(game: Game, hands: Hands, unconfirmed: set[int]) -> None:
    """A slip of the finger looks like a foul, so nobody loses by one without a second look."""
    for seat in sorted(unconfirmed.difference(hands.surrendered)):
        if reason := game.foul(hands.settings[seat]):
            message = f"seat {seat} is foul: {reason}. Fix the cards or confirm the foul"
            raise RefusalError(Code.FOUL_UNCONFIRMED, message)
