"""The points card as it is printed: one content for the PDF, the outage form and the terminal."""

from itertools import zip_longest

from msgspec import Struct

from dealer_assist.floor.casino import Casino
from dealer_assist.floor.repository import Repository
from dealer_assist.reporting.document import Document
from dealer_assist.reporting.grid import Cell, Column
from dealer_assist.reporting.style import FELT, for_print
from dealer_assist.rules.cards import Setting, parse_cards, rank_face, rank_of
from dealer_assist.rules.families.banked import BankedGame
from dealer_assist.rules.points_card import CardRow, card_rows, points_of, steps_in_words

_EXAMPLE = parse_cards("Ks Kh Kd Qc 9s 4h 2d")
_LONG = 14
"""With more lines than this in a column, the type is smaller, so that the card fits one side."""


class CardColumn(Struct, frozen=True):
    title: str
    rows: list[CardRow]


class PrintedCard(Struct, frozen=True):
    title: str
    digest: str
    steps: list[str]
    columns: list[CardColumn]
    ranking: str
    example: str


def printed_card(game: BankedGame) -> PrintedCard:
    """`game` is a card version."""
    rules, cards = game.setting_rules, _EXAMPLE[: game.cards]
    columns = [
        CardColumn(
            f"{place} ({size} card{'s' * (size > 1)})", card_rows(game.top_prial, size, bands)
        )
        for place, size, bands in zip(game.places, game.hands, game.points_card, strict=True)
    ]
    ranking = (
        "Best first: prial, running flush, run, flush, pair, high card. A-2-3 is the top run, then "
        "A-K-Q. Aces are high, and suits never rank."
    )
    if 2 in game.hands:
        ranking += " Two cards are a pair or a high card."
    if game.discards:
        ranking += " The card that is left over is discarded."
    played, greedy = rules.house_setting(cards), rules.greedy_setting(cards)
    example = f"Example, with no flush: play {scored(game, played)}"
    if greedy != played:
        example += f", and not {scored(game, greedy)}"
    steps = steps_in_words(game.places)
    return PrintedCard(game.title, game.digest, steps, columns, ranking, f"{example}.")


def scored(game: BankedGame, setting: Setting) -> str:
    strengths = game.setting_rules.strengths_of(setting)
    points = [
        points_of(weights[strength])
        for weights, strength in zip(game.setting_rules.weights, strengths, strict=True)
    ]
    hands = ("-".join(rank_face(rank_of(card)) for card in hand) for hand in setting[: len(points)])
    return f"{' / '.join(hands)} ({'+'.join(map(str, points))}={sum(points)})"


def card_pdf(casino: Casino, repo: Repository, game: BankedGame, made_by: str) -> bytes:
    casino, repo = for_print(casino, repo)
    title = f"House way card: {game.title}"
    document = Document(casino, repo, title, f"Rule version {game.digest}", made_by)
    card = printed_card(game)
    add_card(document, card, 12 if max(len(each.rows) for each in card.columns) <= _LONG else 10)
    document.seal()
    return document.build()


def add_card(document: Document, card: PrintedCard, size: float) -> None:
    for number, step in enumerate(card.steps, 1):
        document.text(f"{number}. {step}", size=size * 0.9)
    columns = [
        each
        for column in card.columns
        for each in (Column(column.title, 4.4), Column("", 1, right=True), Column("", 1))
    ]
    rows = [
        [cell for row in line for cell in _cells(row)][:-1]
        for line in zip_longest(*(column.rows for column in card.columns))
    ]
    document.table(columns[:-1], rows, size)
    document.text(card.ranking, size=size * 0.8)
    document.text(card.example, size=size * 0.8)


def _cells(row: CardRow | None) -> tuple[str | Cell, ...]:
    return (row.hand, Cell(str(row.points), FELT, bold=True), "") if row else ("", "", "")
