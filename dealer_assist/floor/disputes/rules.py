"""The rules of disputes. A dispute moves no chips: only an amendment of its round does."""

from collections.abc import Iterator
from functools import cached_property
from typing import TypeVar

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.amendments import amendment_in_words, check_amendment
from dealer_assist.floor.checks import check_amount, check_note
from dealer_assist.floor.disputes.state import Dispute, all_disputes, read_dispute
from dealer_assist.floor.event_rules import EventRules, ExceptionKind, register
from dealer_assist.rules.games import MAX_SEATS

E = TypeVar("E", bound=ev.DisputeEvent)


class _DisputeRules(EventRules[E]):
    authors = (ev.Role.PIT_BOSS,)
    exceptions = (ExceptionKind("dispute", "Dispute"),)

    def check_subject(self) -> None:
        self.check_controls(2, "a dispute")

    def apply(self) -> None:
        self.casino.save_dispute_entry(self.entry)

    @property
    def name(self) -> str:
        return f"dispute {self.event.dispute}"

    @cached_property
    def dispute(self) -> Dispute:
        dispute = read_dispute(self.casino, self.event.dispute)
        message = f"{self.name} is about round {dispute.round}"
        require(dispute.round == self.event.round, Code.CONFLICT, message)
        return dispute

    def check_claim(self, claim: ev.Claim) -> None:
        check_note(claim.words, "the claim")
        check_amount(self.formats, claim.amount, "the amount claimed", 0)
        is_a_seat = claim.seat is None or 1 <= claim.seat <= MAX_SEATS
        require(is_a_seat, Code.BAD_SEATS, f"a seat is from 1 to {MAX_SEATS}")

    def check_decision(self, decision: ev.Decision) -> None:
        check_note(decision.grounds, "a reason for the decision")
        check_amount(self.formats, decision.awarded, "the amount awarded", 0)
        message = f"nothing is awarded on a claim that is {decision.outcome}"
        require(decision.outcome == "upheld" or not decision.awarded, Code.BAD_AMOUNT, message)
        amendments = self.casino.round(self.event.round).amendments
        linked = tuple(each.index for each in amendments if each.index in decision.corrections)
        message = f"a decision links only corrections of round {self.event.round}, in their order"
        require(linked == decision.corrections, Code.CONFLICT, message)

    def claim_in_words(self, claim: ev.Claim) -> str:
        claimant = f"seat {claim.seat}" if claim.seat else "a player"
        return f"{claimant} claims {self.formats.money(claim.amount)} ({claim.words})"

    def decision_in_words(self, decision: ev.Decision | None) -> str:
        if decision is None:
            return "open again"
        awarded = f", with {self.formats.money(decision.awarded)} awarded"
        linked = "".join(f", linked to entry {index}" for index in decision.corrections)
        return (
            f"{decision.outcome}{awarded if decision.awarded else ''}{linked} ({decision.grounds})"
        )


@register
class Opening(_DisputeRules[ev.DisputeOpened]):
    def check(self) -> None:
        due = len(all_disputes(self.casino)) + 1
        require(self.event.dispute == due, Code.CONFLICT, f"the next dispute is number {due}")
        self.casino.round(self.event.round)
        self.check_claim(self.event.claim)

    def describe(self) -> Iterator[str]:
        yield f"{self.name} was opened: {self.claim_in_words(self.event.claim)}"


@register
class AmendingTheClaim(_DisputeRules[ev.ClaimAmended]):
    def check(self) -> None:
        check_amendment(self.event, self.dispute.claim)
        self.check_claim(self.event.now)

    def describe(self) -> Iterator[str]:
        return amendment_in_words(self.event, f"the claim in {self.name}", self.claim_in_words)


@register
class Deciding(_DisputeRules[ev.DisputeDecided]):
    def check(self) -> None:
        message = f"{self.name} has been decided, so only an amendment changes its decision"
        require(not self.dispute.decision, Code.CONFLICT, message)
        self.check_decision(self.event.decision)

    def describe(self) -> Iterator[str]:
        yield f"{self.name} was {self.decision_in_words(self.event.decision)}"


@register
class AmendingTheDecision(_DisputeRules[ev.DecisionAmended]):
    def check(self) -> None:
        check_amendment(self.event, self.dispute.decision)
        if self.event.now:
            self.check_decision(self.event.now)

    def describe(self) -> Iterator[str]:
        name = f"the decision of {self.name}"
        return amendment_in_words(self.event, name, self.decision_in_words)
