"""Opening a dispute, which gives it its number."""

from dealer_assist.floor import events as ev
from dealer_assist.floor.disputes.state import all_disputes
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.requests import Command
from dealer_assist.floor.unit_of_work import UnitOfWork, use_case


class OpenDispute(Command, frozen=True):
    TYPE = "open-dispute"
    round: int
    claim: ev.Claim


@use_case
def open_dispute(work: UnitOfWork, command: OpenDispute) -> Entry[ev.DisputeOpened]:
    return work.record(ev.DisputeOpened(len(all_disputes(work)) + 1, command.round, command.claim))
