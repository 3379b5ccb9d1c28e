"""The PDFs that players hold: a table's rules card, and a round's receipt."""

from collections.abc import Iterator

from dealer_assist.floor.casino import Casino
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.explanation import Explanation
from dealer_assist.floor.rounds.public import public_round
from dealer_assist.floor.tables.posted_rules import posted_rules
from dealer_assist.ledger.merkle import leaf_hash
from dealer_assist.ledger.store import body_at
from dealer_assist.reporting.document import Document
from dealer_assist.reporting.grid import Cell, Column
from dealer_assist.reporting.style import WARN, for_print
from dealer_assist.rules.cards import setting_faces

_CARD_TYPE = 13
_HANDS = [
    *(Column("Seat", 0.8), Column("Bet", 1.1, right=True), Column("Cards", 3.4)),
    *(Column("Why", 6), Column("Result", 1.7, right=True)),
]


def rules_card(casino: Casino, repo: Repository, table_id: int, made_by: str) -> bytes:
    casino, repo = for_print(casino, repo)
    posted = posted_rules(repo, repo.table(table_id))
    subtitle = f"{posted.table} · rules {posted.version}"
    card = Document(casino, repo, f"How to play {posted.game}", subtitle, made_by, for_players=True)
    card.figures(posted.terms)
    card.table([Column("Rules")], ([each] for each in posted.paragraphs), _CARD_TYPE)
    card.table(
        [Column("Hands, the best first"), Column("For example")],
        ([Cell(kind, bold=True), _cards(example)] for kind, example in posted.ranking),
        _CARD_TYPE,
    )
    card.seal()
    return card.build()


def players_receipt(casino: Casino, repo: Repository, number: int) -> bytes:
    """Entries hold references, so it names them by their hashes, and the casino signs it."""
    casino, repo = for_print(casino, repo)
    record, formats = repo.round(number), casino.formats
    played, locked = public_round(repo, record), record.bets.data
    table = repo.table(locked.table).settings.name
    subtitle = (
        f"{played.game} (rules {locked.rules[:12]}) · {table} · {formats.moment(played.time)}"
    )
    title = f"Player's receipt for round {number}"
    receipt = Document(casino, repo, title, subtitle, "a player", for_players=True)
    for notice in played.notices:
        receipt.text(notice, WARN, bold=True)
    if played.showdown is None:
        bets = ([str(bet.seat), formats.money(bet.amount)] for bet in played.wagers.bets)
        receipt.table([Column("Seat"), Column("Bet returned", right=True)], bets)
    else:
        receipt.heading("As corrected" if played.first_showdown else "Hands")
        _add_showdown(receipt, formats, played.showdown)
        if fee := played.wagers.bets[0].fee:
            receipt.text(f"Each hand also paid a fee of {formats.money(fee)}.")
    if played.first_showdown:
        receipt.heading("As first settled")
        _add_showdown(receipt, formats, played.first_showdown)
    receipt.heading("This round's entries in the ledger")
    receipt.table(
        [Column("Entry"), Column("Type", 2), Column("Leaf hash (SHA-256)", 7)],
        (
            [
                str(each.index),
                each.type,
                leaf_hash(body_at(repo.connection, each.index) or b"").hex(),
            ]
            for each in record.entries
        ),
    )
    receipt.note(
        "The entries hold players' references, so only their hashes are given. The casino signs "
        "this file, and a regulator can hold it against the ledger. It cannot rule out a later "
        "correction."
    )
    receipt.seal()
    return receipt.build()


def _add_showdown(receipt: Document, formats: Formats, showdown: Explanation) -> None:
    receipt.table(_HANDS, _hand_rows(formats, showdown))
    for pot in showdown.pots:
        receipt.text(f"{pot.name.capitalize()} {formats.money(pot.amount)}: {pot.reason}.")


def _hand_rows(formats: Formats, showdown: Explanation) -> Iterator[list[str | Cell]]:
    if showdown.bank:
        holder = f"seat {showdown.banker_seat}" if showdown.banker_seat else "the house"
        names = f"Held by {holder}: {' / '.join(showdown.bank_names)}"
        yield ["Bank", "", _cards(showdown.bank), names, formats.signed_money(showdown.bank_net)]
    for seat in showdown.seats:
        reasons = (f"{each.place}: {each.reason}" for each in seat.comparisons)
        yield [
            str(seat.seat),
            formats.money(seat.bet),
            _cards(seat.played),
            "; ".join(filter(None, (*reasons, seat.note))),
            Cell(f"{seat.outcome} {formats.signed_money(seat.net)}", bold=True),
        ]


def _cards(text: str) -> str:
    return " / ".join(map(" ".join, setting_faces(text)))
