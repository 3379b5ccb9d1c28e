"""A round from its bets to its end: settled or voided."""

from dealer_assist.floor import events as ev
from dealer_assist.floor.cameras.evidence import reads_of
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.requests import Command
from dealer_assist.floor.rounds.bets import bets_for
from dealer_assist.floor.rounds.card_entry import (
    CardEntry,
    all_entered,
    check_fouls_are_confirmed,
    check_holders,
    fouls_in,
    hands_in,
)
from dealer_assist.floor.rounds.drafts import close_draft, load_draft, store_draft
from dealer_assist.floor.rounds.settlement import settlement_of, terms_at
from dealer_assist.floor.tables.state import TableState
from dealer_assist.floor.unit_of_work import UnitOfWork, use_case
from dealer_assist.rules.games import Game


class LockBets(Command, frozen=True):
    TYPE = "lock-bets"
    HASHED_AT_DEFAULT = ("banker_seat", "cover")
    table: int
    bets: dict[int, int | None]
    """By seat. In Bragge the amounts are None, since the stake is the table's."""
    banker_seat: int | None = None
    cover: int = 0


class AmendBets(Command, frozen=True):
    TYPE = "amend-bets"
    table: int
    round: int
    bets: dict[int, int | None]
    """All of them, as they should be."""
    reason: str
    banker_seat: int | None = None
    cover: int = 0
    entry: CardEntry = CardEntry()
    """The cards on the terminal."""


class SettleRound(Command, frozen=True):
    TYPE = "settle-round"
    HASHED_AT_DEFAULT = ("late",)
    table: int
    round: int
    entry: CardEntry
    late: ev.LateEntry | None = None
    bank_as_set: bool = False
    """In a late entry: the house's cards are entered as they were really set."""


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
    wagers, number = _wagers(table, game, command), work.counters.last_round + 1
    return work.record(
        ev.BetsLocked(table.id, number, table.shift or 0, game.digest, wagers.bets, wagers.banker)
    )


@use_case
def amend_bets(work: UnitOfWork, command: AmendBets) -> Entry[ev.BetsAmended]:
    table = work.dealers_table(work.request.actor, command.table)
    game, locked = work.game(table.settings.rules), table.round_in_play(command.round)
    now, draft = _wagers(table, game, command), load_draft(work, command.round)
    # Clearing a card does not make it unknown, so every version that the server has seen counts.
    entered = (*draft.completed, *all_entered(game, draft.entry), *all_entered(game, command.entry))
    known = tuple(dict.fromkeys(entered))
    amended = work.record(
        ev.BetsAmended(table.id, command.round, locked.wagers, now, command.reason.strip(), known)
    )
    store_draft(work, command.round, draft.of_only(game.holders(bet.seat for bet in now.bets)))
    return amended


def _wagers(table: TableState, game: Game, command: LockBets | AmendBets) -> ev.Wagers:
    banker = None
    if (seat := command.banker_seat) is not None:
        banker = ev.Banker(seat, command.cover, table.players.get(seat, ""))
    return ev.Wagers(bets_for(table, game, command.bets), banker)


@use_case
def settle_round(work: UnitOfWork, command: SettleRound) -> Entry[ev.RoundSettled]:
    table = work.dealers_table(work.request.actor, command.table)
    game = work.game(table.settings.rules)
    terms = terms_at(table, table.round_in_play(command.round))
    terms = terms._replace(bank_as_set=command.bank_as_set)
    hands = hands_in(game, command.entry)
    settlement = settlement_of(game, terms, hands, table.shoe.sightings())
    check_fouls_are_confirmed(fouls_in(game, hands), command.entry)
    draft = close_draft(work, game, command.round, command.entry)
    reads = reads_of(table, game, draft.sightings, settlement)
    return work.record(
        ev.RoundSettled(table.id, command.round, settlement, draft.completed, command.late, reads)
    )


@use_case
def void_round(work: UnitOfWork, command: VoidRound) -> Entry[ev.RoundVoided]:
    table = work.table(command.table)
    if not command.absent:
        work.dealers_table(work.request.actor, table.id)
    game = work.game(table.settings.rules)
    locked = table.round_in_play(command.round)
    entry = command.entry or load_draft(work, command.round).entry
    check_holders(game, (bet.seat for bet in locked.bets), entry)
    cards, draft = all_entered(game, entry), close_draft(work, game, command.round, entry)
    return work.record(
        ev.RoundVoided(
            table.id,
            command.round,
            command.cause,
            command.note.strip(),
            cards,
            draft.completed,
            command.absent,
            reads_of(table, game, draft.sightings, None),
        )
    )
