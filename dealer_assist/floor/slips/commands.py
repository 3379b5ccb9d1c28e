"""Ordering a slip. Signing and voiding one need no command."""

from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.requests import Command
from dealer_assist.floor.unit_of_work import UnitOfWork, use_case


class OrderSlip(Command, frozen=True):
    TYPE = "order-slip"
    shift: int
    kind: ev.SlipKind
    chips: ev.Count


@use_case
def order_slip(work: UnitOfWork, command: OrderSlip) -> Entry[ev.SlipOrdered]:
    number = work.counters.last_slip + 1
    return work.record(ev.SlipOrdered(command.shift, number, command.kind, command.chips))
