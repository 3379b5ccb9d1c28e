"""Correcting a settled round, and paying it at the cage. A chip adjustment needs no command."""

from typing import NamedTuple

from msgspec import field

from dealer_assist.floor import events as ev
from dealer_assist.floor.corrections.carry import destination_of
from dealer_assist.floor.corrections.payouts import payout
from dealer_assist.floor.corrections.players import PlayerDifference, player_differences
from dealer_assist.floor.corrections.shoe import sightings_beside
from dealer_assist.floor.corrections.working import (
    correction_to,
    settle_again,
    settled_at,
    writing_off,
)
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Command
from dealer_assist.floor.rounds.bets import check_cover
from dealer_assist.floor.rounds.card_entry import (
    CardEntry,
    check_fouls_are_confirmed,
    fouls_in,
    hands_in,
)
from dealer_assist.floor.rounds.settlement import hands_of, passed_on
from dealer_assist.floor.unit_of_work import UnitOfWork, use_case


class CorrectRound(Command, frozen=True):
    TYPE = "correct-round"
    HASHED_AT_DEFAULT = ("reason", "bets", "write_off")
    table: int
    round: int
    entry: CardEntry
    """All the round's cards as they really were."""
    reason: str = ""
    bets: dict[int, int] = field(default_factory=dict)
    """Only the bets that were recorded wrongly."""
    write_off: tuple[int, ...] = ()
    """Seats whose difference cannot be paid or collected."""
    write_off_players: tuple[str, ...] = ()
    """The same by player, with the keys of the plan."""


class Plan(NamedTuple):
    """What a correction would record with nothing written off. It has not passed the controls."""

    corrections: list[ev.RoundCorrected]
    """Of the round itself, and then of each round that played for its changed carry."""
    players: list[PlayerDifference]
    new_fouls: dict[int, str]


def plan_correction(repo: Repository, actor: str, command: CorrectRound, chip: int) -> Plan:
    table = repo.dealers_table(actor, command.table)
    record = settled_at(table.id, command.round, repo.find_round(command.round))
    game, was = repo.game(record.bets.data.rules), record.settlement
    hands, old_hands = hands_in(game, command.entry), hands_of(was)
    now = settle_again(game, was, hands, sightings_beside(repo, game, record.settled), command.bets)
    # The dealer is told at once, before a pit boss is called.
    check_cover(repo.formats, record.bets.data.banker, sum(result.bet for result in now.seats))
    corrections = []
    while True:
        destination = destination_of(repo, record, now, chip)
        corrections.append(correction_to(record, now, destination, command.reason.strip()))
        if destination.carried_to is None:
            break
        record = settled_at(table.id, destination.carried_to, repo.round(destination.carried_to))
        dealt, carry = hands_of(record.settlement), passed_on(now, None)
        now = settle_again(game, record.settlement, dealt, seen={}, bets={}, carry_in=carry)
    new_fouls = {
        seat: reason
        for seat, reason in fouls_in(game, hands).items()
        if seat in old_hands.surrendered or hands.settings[seat] != old_hands.settings[seat]
    }
    return Plan(corrections, player_differences(repo, corrections), new_fouls)


@use_case
def correct_round(work: UnitOfWork, command: CorrectRound) -> Entry[ev.RoundCorrected]:
    plan = plan_correction(work, work.request.actor, command, work.casino.chips[0])
    check_fouls_are_confirmed(plan.new_fouls, command.entry)
    gone = [player for player in plan.players if player.key in command.write_off_players]
    for correction in plan.corrections:
        seats = [player.seats.get(correction.round, 0) for player in gone]
        recorded = work.record(writing_off(correction, (*command.write_off, *seats)))
    return recorded


class PayAtCage(Command, frozen=True):
    TYPE = "pay-at-cage"
    round: int
    seat: int
    total: int
    """With whatever the cage has paid the seat for this round before."""
    reason: str


@use_case
def pay_at_cage(work: UnitOfWork, command: PayAtCage) -> Entry[ev.PaidAtCage]:
    return work.record(payout(work, command.round, command.seat, command.total, command.reason))
