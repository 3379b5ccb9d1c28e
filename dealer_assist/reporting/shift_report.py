"""The shift report. Page one is what a manager signs."""

from collections.abc import Iterator
from textwrap import shorten

from dealer_assist.floor.casino import Casino
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.floor.shifts.details import ShiftDetails, shift_details
from dealer_assist.floor.shifts.gaming_day import game_name
from dealer_assist.floor.shifts.state import Shift
from dealer_assist.reporting import dispute_listings, floor_listings, shift_history, shift_listings
from dealer_assist.reporting.charts import running_chart
from dealer_assist.reporting.document import Document
from dealer_assist.reporting.grid import Cell, Column, Row
from dealer_assist.reporting.listing import Show
from dealer_assist.reporting.style import BAD, MUTED, WARN, for_print
from dealer_assist.rules.cards import card_face, parse_setting
from dealer_assist.rules.shoe import holder_name

_TALLEST_CHART, _ROOM_FOR_SIGNING = 200, 145


def shift_report(
    casino: Casino, repo: Repository, shift: Shift, made_by: str, *, hands: bool
) -> bytes:
    casino, repo = for_print(casino, repo)
    show, details = Show(repo), shift_details(casino, repo, shift)
    title = f"Shift report: {shift.settings.name}, shift {shift.number}"
    document = Document(casino, repo, title, shift_period(show, shift), made_by)
    _first_page(document, show, details)
    document.new_page()
    _details(document, show, details)
    if hands and details.rounds:
        _every_hand(document, show, details)
    return document.build()


def shift_period(show: Show, shift: Shift) -> str:
    formats = show.formats
    end = formats.moment(shift.closed.time) if shift.closed else "now (still open)"
    return (
        f"{game_name(show.repo, shift)} · gaming day {formats.day(shift.gaming_day)} · "
        f"{formats.moment(shift.opened.time)} to {end}"
    )


def amendment_summary(show: Show, details: ShiftDetails) -> str:
    signed = show.formats.signed_money
    return (
        f"Amended after the close: later corrections of this shift's rounds come to "
        f"{signed(details.amended_by)} in chips moved, for an amended expected win of "
        f"{signed(details.amended_win)}. The figures of play follow them, but their chips count in "
        "the shifts in which they moved. Amendments lists each one, with anything written off."
    )


def counts_summary(counts: dict[str, int]) -> str:
    return " · ".join(f"{kind}: {count}" for kind, count in counts.items()) or "None."


def _first_page(document: Document, show: Show, details: ShiftDetails) -> None:
    shift, tally, formats = details.shift, details.shift.tally, show.formats
    document.figures(
        [(label, shown.cell()) for label, shown in shift_listings.headline(show, shift)]
    )
    document.side_by_side(
        shift_listings.ledger_side(show, shift), shift_listings.counted_side(show, shift)
    )
    played = f"Hands: {formats.count(tally.hands)}. Voided rounds: {tally.voids}."
    if shift.settings.bank != "house":
        played += " The players played each other, so only the fees are the house's."
    document.note(f"{played} One shift is far too short to confirm a house edge.")
    if signed := shift.sign_off:
        who = show.person(signed.by).text
        words = f"Signed off by {who}, {formats.moment(signed.time)}."
        if (review := shift.review) and review.countersigned:
            manager = show.person(review.by).text
            words += f" Countersigned by {manager}, {formats.moment(review.time)}."
        document.text(words, bold=True)
        if signed.explanation:
            document.text(
                "Explanation: "
                + shorten(signed.explanation, 180, placeholder=" … (continued overleaf)")
            )
    else:
        document.text(f"Not signed off: this shift is {shift.stage}.", WARN, bold=True)
    if warnings := " ".join(shift_history.warnings(show, shift)):
        document.text(warnings, BAD, bold=True)
    if details.amendments:
        document.text(amendment_summary(show, details), BAD)
    if disputed := dispute_listings.open_summary(show, details.disputes):
        document.text(disputed, BAD, bold=True)
    document.heading("Exceptions")
    document.text(counts_summary(details.exception_counts))
    document.heading("Running result")
    if details.running_result:
        height = min(_TALLEST_CHART, document.room_on_first_page() - _ROOM_FOR_SIGNING)
        document.add(
            running_chart(
                document.width,
                height,
                details.running_result,
                formats.money,
                "Rounds",
            )
        )
    else:
        document.text("There was no activity in this shift.")
    document.signature_lines(["Pit boss", "Manager", "Date"])
    document.seal()


def _details(document: Document, show: Show, details: ShiftDetails) -> None:
    shift = details.shift
    if shift.earlier_versions:
        document.listing("Versions", shift_history.versions(show, shift), size=6.5)
    for title, explanation in shift_history.explanations(shift):
        document.heading(title)
        document.text(explanation)
    if shift.absences:
        document.listing("Absent signers", shift_history.shift_absences(show, shift))
    if details.amendments:
        document.listing("Amendments", floor_listings.exceptions(show, details.amendments))
    if details.disputes:
        document.listing("Disputes", dispute_listings.disputes(show, details.disputes), size=6.8)
    document.listing("Dealers", floor_listings.dealers(show, details.dealers))
    slips = [(shift, slip) for slip in shift.slips]
    document.listing("Fills and credits", shift_listings.slips(show, slips))
    document.listing("Counts", shift_listings.shift_counts(show, shift))
    document.listing("Signatures", shift_history.signatures(show, details))
    document.listing(
        "Voids and other exceptions", floor_listings.exceptions(show, details.exceptions)
    )


def _every_hand(document: Document, show: Show, details: ShiftDetails) -> None:
    document.new_page()
    document.heading("Every hand")
    document.note(
        f"As they stand after any corrections, under rules {details.game.digest[:12]}. "
        "Net is the player's. The exceptions list what each correction changed."
    )
    columns = [
        *(Column("Seat", 0.8), Column("Player", 1), Column("Cards", 3.2), Column("Outcome", 0.9)),
        *(Column(title, right=True) for title in ("Bet", "Fee", "Net")),
    ]
    document.table(
        columns, (row for each in details.rounds for row in _round_rows(show, each)), 7.2
    )


def _round_rows(show: Show, record: RoundRecord) -> Iterator[Row]:
    formats, locked = show.formats, record.bets.data
    time = formats.local(record.bets.time)
    status = "" if record.status == "settled" else f" · {record.status.upper()}"
    dealer = show.person(record.dealer).text
    yield Row([f"Round {record.number} · {time:%H:%M:%S %Z} · {dealer}{status}"], strong=True)
    cards = {held.holder: held.cards for held in record.voided.data.cards} if record.voided else {}
    results = {}
    if settlement := record.settlement:
        results = {result.seat: result for result in settlement.seats}
        cards = {0: settlement.bank or ""} | {seat: each.cards for seat, each in results.items()}
    if cards.get(0):
        bank = f"Bank ({locked.banker.seat})" if locked.banker else "Bank"
        yield Row([bank, locked.banker.player if locked.banker else "", card_faces(cards[0])])
    for bet in locked.bets:
        seat = [holder_name(bet.seat).title(), bet.player, card_faces(cards.get(bet.seat, ""))]
        if result := results.get(bet.seat):
            fee = formats.money(bet.fee) if bet.fee else ""
            net = show.result(result.net).cell()
            yield Row([*seat, result.outcome, formats.money(result.bet), fee, net])
        else:
            outcome = Cell("returned" if record.voided else "open", MUTED)
            yield Row([*seat, outcome, formats.money(bet.amount), "", ""])


def card_faces(text: str) -> str:
    return "  /  ".join(" ".join(map(card_face, hand)) for hand in parse_setting(text))
