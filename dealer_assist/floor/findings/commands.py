"""Putting a finding on the record, and signing a review of it."""

from dealer_assist.floor import events as ev
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import SYSTEM, Entry
from dealer_assist.floor.findings.queries import recorded_findings
from dealer_assist.floor.requests import Command, Request
from dealer_assist.floor.unit_of_work import UnitOfWork, transaction, use_case


class ReviewFinding(Command, frozen=True):
    TYPE = "review-finding"
    finding: int
    note: str


def raise_finding(
    casino: Casino, matter: str, title: str, evidence: str, known: int, dealer: str = ""
) -> None:
    """Does nothing if another server has raised the matter since finding number `known`."""
    with transaction(casino, Request(SYSTEM)) as work:
        since = (each for number, each in recorded_findings(work).items() if number > known)
        if all(each.raised.data.matter != matter for each in since):
            number = work.counters.last_finding + 1
            work.record(ev.FindingRaised(number, matter, title, evidence, dealer))


@use_case
def review_finding(work: UnitOfWork, command: ReviewFinding) -> Entry[ev.FindingReviewed]:
    return work.record(ev.FindingReviewed(command.finding, work.counters.last_round, command.note))
