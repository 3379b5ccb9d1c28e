"""Finding disputes, and what was paid for one."""

from dealer_assist.floor.disputes.state import Dispute, all_disputes
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.record import RoundRecord


def open_first(repo: Repository) -> list[Dispute]:
    """Then the newest first."""
    return sorted(all_disputes(repo), key=lambda each: (bool(each.decision), -each.number))


def rounds_in_dispute(repo: Repository, since: str) -> set[int]:
    """Those with a dispute that is open, or was decided at or after that time."""
    return {
        each.round for each in all_disputes(repo) if not each.decided or each.decided.time >= since
    }


def paid_by_corrections(dispute: Dispute, record: RoundRecord) -> int | None:
    """To the claimant's seat, or to all seats if it is not known. None if nothing is linked."""
    if not (dispute.decision and dispute.decision.corrections):
        return None
    return sum(
        moved.amount
        for entry in record.amendments
        if entry.index in dispute.decision.corrections
        for moved in entry.data.moved
        if dispute.claim.seat in (None, moved.seat)
    )
