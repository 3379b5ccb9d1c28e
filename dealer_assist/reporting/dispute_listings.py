"""What the pages and the PDFs say of disputes."""

from collections.abc import Iterable

from dealer_assist.floor.disputes.queries import paid_by_corrections
from dealer_assist.floor.disputes.state import Dispute
from dealer_assist.floor.registry import describe
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.reporting.grid import Column
from dealer_assist.reporting.listing import NOTHING, Listing, Show, Shown, line, pending


def disputes(show: Show, found: Iterable[Dispute]) -> Listing:
    columns = [
        *(
            Column("Dispute", 0.7),
            Column("Opened", 1.3),
            Column("Table", 0.8),
            Column("Round", 0.7),
        ),
        *(Column("Seat", 0.5), Column("Claim", 3), Column("Claimed", right=True)),
        *(Column("Status", 0.9), Column("Awarded", right=True), Column("Decided", 1.3)),
    ]
    lines = [
        line(
            show.link("dispute", each.number),
            show.moment(each.opened.time),
            show.table(show.repo.round(each.round).bets.data.table),
            show.link("round", each.round),
            Shown(str(each.claim.seat), each.claim.seat) if each.claim.seat else NOTHING,
            each.claim.words,
            show.money(each.claim.amount),
            _status(each),
            show.money(each.decision.awarded) if each.decision else NOTHING,
            show.moment(each.decided.time if each.decided else None),
        )
        for each in found
    ]
    return Listing(columns, lines)


def _status(dispute: Dispute) -> Shown:
    return Shown(dispute.status, dispute.status, "" if dispute.decision else "pending")


def headline(show: Show, dispute: Dispute, record: RoundRecord) -> list[tuple[str, Shown]]:
    decision, paid = dispute.decision, paid_by_corrections(dispute, record)
    return [
        ("Status", _status(dispute)),
        ("Claimed", show.money(dispute.claim.amount)),
        ("Awarded", show.money(decision.awarded) if decision else pending("not decided")),
        ("Paid by linked corrections", NOTHING if paid is None else show.money(paid)),
    ]


def payment_warning(show: Show, dispute: Dispute, record: RoundRecord) -> str | None:
    """A decision moves no chips, so the reader is told of an award that nothing has paid."""
    paid = paid_by_corrections(dispute, record)
    if dispute.decision is None or dispute.decision.awarded == (paid or 0):
        return None
    awarded = f"The decision awards {show.formats.money(dispute.decision.awarded)}"
    if paid is None:
        return f"{awarded}, but no correction is linked that shows it paid."
    return f"{awarded}, but the linked corrections paid {show.formats.money(paid)}."


def open_summary(show: Show, found: Iterable[Dispute]) -> str | None:
    """One sentence for any number of disputes, since it must fit on a shift's first page."""
    if not (claimed := [each.claim.amount for each in found if not each.decision]):
        return None
    total = show.formats.money(sum(claimed))
    return f"Open disputes about this shift's rounds: {len(claimed)}, claiming {total}."


def history(show: Show, dispute: Dispute) -> Listing:
    columns = [
        Column("Entry", 0.6),
        Column("Time", 1.6),
        Column("What happened", 5),
        Column("By", 1.3),
    ]
    lines = [
        line(
            Shown(str(entry.index), entry.index),
            show.moment(entry.time),
            describe(show.repo, entry),
            show.person(entry.actor),
        )
        for entry in dispute.entries
    ]
    return Listing(columns, lines)


def corrections(show: Show, dispute: Dispute, record: RoundRecord) -> Listing:
    linked = dispute.decision.corrections if dispute.decision else ()
    columns = [
        *(Column("Entry", 0.6), Column("Time", 1.6), Column("Correction", 3.2), Column("By", 1.2)),
        *(Column("Approved by", 1.2), Column("Linked", 0.7)),
    ]
    lines = [
        line(
            Shown(str(entry.index), entry.index),
            show.moment(entry.time),
            describe(show.repo, entry),
            *map(show.person, (entry.actor, entry.approver)),
            "yes" if entry.index in linked else "no",
        )
        for entry in record.amendments
    ]
    return Listing(columns, lines)


def seat_in_words(seat: int | None, record: RoundRecord) -> str:
    if seat is None:
        return "Seat not known"
    locked = record.bets.data
    if seat not in {each.seat for each in (*locked.bets, locked.banker) if each}:
        return f"Seat {seat}, which has no bet in this round"
    return f"Seat {seat} {record.player_at(seat)}".strip()
