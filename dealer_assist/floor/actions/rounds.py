"""A round from its bets to its end: settled or voided."""

from msgspec import Struct

from dealer_assist.errors import RefusalError
from dealer_assist.floor.actions.drafts import close_draft, load_draft
from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.card_entry import CardEntry, all_entered, check_holders, hands_in
from dealer_assist.floor.model.entries import Entry
from dealer_assist.floor.model.round_controls import bets_for, open_round
from dealer_assist.floor.model.settlement import Hands, settle, terms_at
from dealer_assist.floor.model.standing import adopted_game, dealers_table
from dealer_assist.floor.work import Work, use_case
from dealer_assist.rules.games import BankedGame
from dealer_assist.rules.reasons import foul_reason


class LockBets(Struct, frozen=True):
    table: int
    bets: dict[int, int | None]
    """By seat. In Bragge the amounts are None, since the stake is the table's."""
    banker_seat: int | None = None
    cover: int = 0


class SettleRound(Struct, frozen=True):
    table: int
    round: int
    entry: CardEntry
    late: ev.LateEntry | None = None


class VoidRound(Struct, frozen=True):
    table: int
    round: int
    cause: ev.VoidCause
    note: str = ""
    entry: CardEntry | None = None
    """The cards on the terminal. Without them the void keeps the saved draft's."""


@use_case
def lock_bets(work: Work, command: LockBets) -> Entry[ev.BetsLocked]:
    table = dealers_table(work, work.request.actor, command.table)
    game = adopted_game(work, table.settings.rules)
    banker = None
    if (seat := command.banker_seat) is not None:
        banker = ev.Banker(seat, command.cover, table.players.get(seat, ""))
    bets = bets_for(table, game, command.bets)
    number = work.last_round() + 1
    return work.record(ev.BetsLocked(table.id, number, table.shift or 0, game.digest, bets, banker))


@use_case
def settle_round(work: Work, command: SettleRound) -> Entry[ev.RoundSettled]:
    table = dealers_table(work, work.request.actor, command.table)
    game = adopted_game(work, table.settings.rules)
    terms = terms_at(table, open_round(table, command.round))
    hands = hands_in(game, command.entry)
    settlement = settle(game, terms, hands, table.sightings())
    if isinstance(game, BankedGame):
        _check_fouls_are_confirmed(game, hands, terms.bets.keys() - command.entry.confirmed_fouls)
    replaced = close_draft(work, game, command.round, command.entry)
    return work.record(ev.RoundSettled(table.id, command.round, settlement, replaced, command.late))


@use_case
def void_round(work: Work, command: VoidRound) -> Entry[ev.RoundVoided]:
    table = dealers_table(work, work.request.actor, command.table)
    game = adopted_game(work, table.settings.rules)
    locked = open_round(table, command.round)
    entry = command.entry or load_draft(work, command.round).entry
    check_holders(game, (bet.seat for bet in locked.bets), entry)
    cards, replaced = all_entered(game, entry), close_draft(work, game, command.round, entry)
    return work.record(
        ev.RoundVoided(
            table.id, command.round, command.cause, command.note.strip(), cards, replaced
        )
    )


def _check_fouls_are_confirmed(game: BankedGame, hands: Hands, unconfirmed: set[int]) -> None:
    """A slip of the finger looks like a foul, so nobody loses by one without a second look."""
    for seat in sorted(unconfirmed.difference(hands.surrendered)):
        if reason := foul_reason(game, hands.settings[seat]):
            message = f"seat {seat} is foul: {reason}. Fix the cards or confirm the foul"
            raise RefusalError("foul-unconfirmed", message)
