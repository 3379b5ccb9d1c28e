"""A dispute as its entries leave it."""

from itertools import takewhile

from msgspec import Struct

from dealer_assist.errors import or_not_found
from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.state import CasinoState


class Dispute(Struct):
    number: int
    round: int
    claim: ev.Claim
    entries: list[Entry[ev.DisputeEvent]]
    decision: ev.Decision | None = None
    decided: Entry[ev.DisputeEvent] | None = None
    """The entry that gave the decision as it stands."""

    @property
    def opened(self) -> Entry[ev.DisputeEvent]:
        return self.entries[0]

    @property
    def status(self) -> str:
        return self.decision.outcome if self.decision else "open"


def all_disputes(casino: CasinoState, before: str | None = None) -> list[Dispute]:
    """Oldest first. With `before`, as they stood until the request with that id."""
    found: dict[int, Dispute] = {}
    for entry in takewhile(lambda each: each.request != before, casino.dispute_entries()):
        if isinstance(event := entry.data, ev.DisputeOpened):
            found.setdefault(event.dispute, Dispute(event.dispute, event.round, event.claim, []))
        # The verifier goes on after a faulty entry, which may name no dispute.
        if (dispute := found.get(event.dispute)) is None:
            continue
        dispute.entries.append(entry)
        match event:
            case ev.ClaimAmended():
                dispute.claim = event.now
            case ev.DisputeDecided():
                dispute.decision, dispute.decided = event.decision, entry
            case ev.DecisionAmended():
                dispute.decision, dispute.decided = event.now, entry if event.now else None
    return list(found.values())


def read_dispute(casino: CasinoState, number: int, before: str | None = None) -> Dispute:
    found = next((each for each in all_disputes(casino, before) if each.number == number), None)
    return or_not_found(found, f"there is no dispute {number}")


def disputes_about(casino: CasinoState, rounds: set[int]) -> list[Dispute]:
    return [each for each in all_disputes(casino) if each.round in rounds]
