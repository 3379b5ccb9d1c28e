"""A round's replay and its pictures, as blocks of a PDF."""

from collections.abc import Iterator
from io import BytesIO

from reportlab.platypus import Image

from dealer_assist.floor import events as ev
from dealer_assist.floor.cameras.evidence import cards_of
from dealer_assist.floor.cameras.pictures import PictureState, PictureStore
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.registry import describe
from dealer_assist.floor.rounds.explanation import Explanation, explain
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.reporting.document import Document
from dealer_assist.reporting.grid import Cell, Column, Row
from dealer_assist.reporting.listing import Show
from dealer_assist.reporting.shift_report import card_faces
from dealer_assist.reporting.style import BAD, MUTED, WARN
from dealer_assist.rules.shoe import holder_name

_PICTURE_HEIGHT, _ROW_HEIGHT = 150, 16
_COLUMNS = [
    *(Column("Seat", 1.4), Column("Cards and reasons", 5)),
    *(Column("Bet", right=True), Column("Fee", 0.7, right=True), Column("Result", 1.4, right=True)),
]
_ABSENT: dict[PictureState, str] = {
    "expired": "The picture has expired.",
    "not kept": "The picture was not kept: the store was full, or could not be written.",
    "missing": "The picture is missing, though it should still be kept.",
    "changed": "The picture has been changed since it was recorded, so it is left out.",
}


def add_replay(document: Document, show: Show, record: RoundRecord) -> None:
    locked, title = record.bets.data, f"Replay of round {record.number}"
    game = show.repo.game(locked.rules)
    if record.settled is None or record.settlement is None:
        document.heading(title)
        void = record.voided and f"Void, bets returned: {describe(show.repo, record.voided)}"
        document.text(void or "This round is still open.", WARN)
        document.table(_COLUMNS, _unsettled(show, record))
        return
    versions = {title: record.settlement}
    if record.corrections:
        first = record.settled.data.settlement
        versions = {
            f"{title}, as first settled": first,
            f"{title}, as corrected": record.settlement,
        }
    for heading, settlement in versions.items():
        rows = list(_showdown(show, locked, explain(game, settlement)))
        document.heading(heading, room=40 + _ROW_HEIGHT * len(rows))
        document.table(_COLUMNS, rows)


def _showdown(show: Show, locked: ev.BetsLocked, explained: Explanation) -> Iterator[Row]:
    money, bets = show.formats.money, {bet.seat: bet for bet in locked.bets}
    if explained.bank:
        banker = locked.banker and f"Bank, seat {locked.banker.seat} {locked.banker.player}"
        net = show.formats.signed_money(explained.bank_net)
        yield Row([banker or "Bank", card_faces(explained.bank), "", "", net], strong=True)
        yield Row(["", " / ".join(explained.bank_names)])
    for seat in explained.seats:
        bet, cards = bets[seat.seat], card_faces(seat.played)
        result = f"{seat.action} {money(seat.amount)}" if seat.amount else seat.action
        figures = money(seat.bet), money(bet.fee) if bet.fee else "", result
        yield Row([f"Seat {bet.seat} {bet.player}", cards, *figures], strong=True)
        for each in seat.comparisons:
            yield Row([Cell(f"{each.place}: {each.result}", MUTED), each.reason])
        if seat.note:
            yield Row(["", Cell(seat.note, WARN)])
    for pot in explained.pots:
        yield Row([Cell(f"{pot.name.capitalize()} {money(pot.amount)}", bold=True), pot.reason])


def _unsettled(show: Show, record: RoundRecord) -> Iterator[Row]:
    shown = record.voided.data.cards if record.voided else ()
    cards = {held.holder: card_faces(held.cards) for held in shown}
    if 0 in cards:
        yield Row(["Bank", cards[0]])
    for bet in record.bets.data.bets:
        held = cards.get(bet.seat, "No cards are recorded.")
        yield Row([f"Seat {bet.seat} {bet.player}", held, show.formats.money(bet.amount), "", ""])


def add_pictures(document: Document, casino: Casino, record: RoundRecord) -> None:
    if not record.reads:
        document.heading("Pictures")
        document.text("None. No camera read this round's cards.", MUTED)
    store, today = PictureStore(casino.folder), casino.clock().date()
    settlement = record.settled.data.settlement if record.settled else None
    for read in record.reads:
        state, jpeg = store.fetch(record.number, read, today)
        room = 70 + (_PICTURE_HEIGHT if state == "sound" else 0)
        document.heading(f"What the camera saw: {holder_name(read.holder)}", room)
        if state == "sound":
            size = document.width, _PICTURE_HEIGHT
            document.add(Image(BytesIO(jpeg), *size, kind="proportional", hAlign="LEFT"))
        else:
            document.text(_ABSENT[state], BAD if state in ("missing", "changed") else MUTED)
        entered = zip(cards_of(settlement, read.holder), read.sources, strict=True)
        if cards := ", ".join(f"{card_faces(card)} {source}" for card, source in entered):
            document.text(f"As first settled: {cards}.")
        document.text(f"Read surely: {card_faces(' '.join(read.sure)) or 'nothing'}.")
        document.note(f"The picture's SHA-256 in the ledger: {read.picture}")
