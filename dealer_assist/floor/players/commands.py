"""Sharing out a carry. The other events of players need no command."""

from msgspec.structs import astuple

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.players.queries import sittings
from dealer_assist.floor.players.rules import share_out
from dealer_assist.floor.requests import Command
from dealer_assist.floor.unit_of_work import UnitOfWork, use_case


class ShareCarry(Command, frozen=True):
    TYPE = "share-carry"
    table: int


@use_case
def share_carry(work: UnitOfWork, command: ShareCarry) -> Entry[ev.CarryShared]:
    return work.record(share_out(work.table(command.table), work.casino.chips[0]))


class AmendPlayer(Command, frozen=True):
    TYPE = "amend-player"
    shift: int
    seat: int
    first_round: int
    last_round: int
    was: str
    now: str
    reason: str


@use_case
def amend_player(work: UnitOfWork, command: AmendPlayer) -> Entry[ev.PlayerAmended]:
    """For every round that the seat played from the first to the last."""
    shift, seat, first, last, was, now, reason = astuple(command)
    chosen = {
        number: sitting.player
        for sitting in sittings(work, shift)
        if sitting.seat == seat
        for number in sitting.rounds
        if first <= number <= last
    }
    require(chosen, Code.NOT_FOUND, f"seat {seat} played no round from {first} to {last}")
    for number, player in chosen.items():
        message = f"in round {number}, seat {seat} is on record with {player or 'no reference'}"
        require(player == was, Code.CONFLICT, message)
    return work.record(ev.PlayerAmended(shift, seat, tuple(chosen), was, now.upper(), reason))
