"""Sharing out a carry. The other events of players need no command."""

from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.players.rules import share_out
from dealer_assist.floor.requests import Command
from dealer_assist.floor.unit_of_work import UnitOfWork, use_case


class ShareCarry(Command, frozen=True):
    TYPE = "share-carry"
    table: int


@use_case
def share_carry(work: UnitOfWork, command: ShareCarry) -> Entry[ev.CarryShared]:
    return work.record(share_out(work.table(command.table), work.casino.chips[0]))
