"""A dispute's file: one PDF with all that a regulator asks for."""

from dealer_assist.errors import RefusalError
from dealer_assist.floor import events as ev
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.disputes.state import Dispute, read_dispute
from dealer_assist.floor.journal import round_exceptions
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.receipts import receipt_from
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.reporting import dispute_listings, floor_listings
from dealer_assist.reporting.document import Document
from dealer_assist.reporting.grid import Column
from dealer_assist.reporting.listing import Show
from dealer_assist.reporting.round_replay import add_pictures, add_replay
from dealer_assist.reporting.style import BAD, WARN, for_print


def dispute_report(casino: Casino, repo: Repository, number: int, made_by: str) -> bytes:
    casino, repo = for_print(casino, repo)
    show, dispute = Show(repo), read_dispute(repo, number)
    record = repo.round(dispute.round)
    title = f"Dispute {number}: round {record.number}"
    document = Document(casino, repo, title, where_and_when(show, record), made_by)
    _claim_and_decision(document, show, dispute, record)
    add_replay(document, show, record)
    document.listing("Corrections", dispute_listings.corrections(show, dispute, record))
    others = [
        line
        for line in round_exceptions(repo, record.number)
        if not isinstance(line.entry.data, ev.Amendment) and line.entry not in dispute.entries
    ]
    document.listing("Other exceptions in this round", floor_listings.exceptions(show, others))
    document.listing("History of the dispute", dispute_listings.history(show, dispute))
    add_pictures(document, casino, record)
    game = repo.game(record.bets.data.rules)
    document.heading(f"Rules in force: {game.title}")
    for paragraph in game.rules_in_words():
        document.text(paragraph)
    document.note(f"Rule version {game.digest}. The receipt holds it whole, with any house way.")
    _receipt(document, show, casino, record)
    document.seal()
    return document.build()


def where_and_when(show: Show, record: RoundRecord) -> str:
    locked = record.bets.data
    return (
        f"{show.repo.game(locked.rules).title} · {show.table(locked.table).text}, shift "
        f"{locked.shift} · dealt by {show.person(record.dealer).text} · "
        f"{show.moment(record.bets.time).text}"
    )


def _claim_and_decision(
    document: Document, show: Show, dispute: Dispute, record: RoundRecord
) -> None:
    headline, opened = dispute_listings.headline(show, dispute, record), dispute.opened
    document.figures([(label, shown.cell()) for label, shown in headline])
    if warning := dispute_listings.payment_warning(show, dispute, record):
        document.text(warning, BAD, bold=True)
    document.heading("Claim")
    document.text(dispute.claim.words)
    document.note(
        f"{dispute_listings.seat_in_words(dispute.claim.seat, record)}. Opened by "
        f"{show.person(opened.actor).text}, {show.moment(opened.time).text}."
    )
    document.heading("Decision")
    if dispute.decision and (decided := dispute.decided):
        document.text(f"{dispute.status.capitalize()}. {dispute.decision.grounds}")
        who, when = show.person(decided.actor).text, show.moment(decided.time).text
        document.note(f"Decided by {who}, {when}.")
    else:
        document.text("None yet: this dispute is open.", WARN, bold=True)


def _receipt(document: Document, show: Show, casino: Casino, record: RoundRecord) -> None:
    document.heading("Receipt", room=140)
    name = f"round-{record.number}.json"
    try:
        document.attach(name, receipt_from(casino, show.repo, record.number))
    except RefusalError as refusal:
        document.text(f"No receipt could be signed: {refusal.message}.", BAD, bold=True)
    else:
        document.text(
            f"The round's receipt is attached to this PDF as {name}. It proves that the entries "
            "below are in the signed ledger, and lets anyone settle the round again. Save it from "
            "your reader's attachments, or with pdfdetach -saveall FILE, and then run:"
        )
        document.text(f"dealer-assist verify {name} --key KEY", bold=True)
    columns = [
        Column("Entry", 0.5),
        Column("Time", 1.4),
        *map(Column, ("Type", "By", "Approved by")),
    ]
    rows = (
        [
            *(str(entry.index), show.moment(entry.time).text, entry.type),
            *(show.person(each).text for each in (entry.actor, entry.approver)),
        ]
        for entry in record.entries
    )
    document.table(columns, rows, 7.4)
