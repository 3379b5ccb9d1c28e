"""The game-math sheet's figures, shared by its PDF and its spreadsheet."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from dealer_assist.audit.edge.hand_counts import best_three_counts, three_card_counts
from dealer_assist.catalog import card_version
from dealer_assist.odds.published import Banker, Figure, Player, figures_for, named_for
from dealer_assist.reporting.grid import Column
from dealer_assist.reporting.house_edge_figures import ShowOdds, figure_columns
from dealer_assist.reporting.listing import Line, Listing, Shown, line
from dealer_assist.reporting.points_card import printed_card
from dealer_assist.reporting.spreadsheet import Value
from dealer_assist.rules import brag
from dealer_assist.rules.cards import DECK
from dealer_assist.rules.games import Game
from dealer_assist.rules.words import kind_name

MATCHES: tuple[tuple[Player, Banker], ...] = (
    ("house-way", "house-way"),
    ("best", "house-way"),
    ("greedy", "house-way"),
    ("house-way", "greedy"),
    ("greedy", "greedy"),
)
GAME_MATH_HEADER = ("Table", "Row", "Column", "Value")

_OUTCOME_COLUMNS = (
    Column("Player v bank", 2.2),
    Column("Combinations", 1.9, right=True),
    *figure_columns("Probability", "Pays", "House advantage", "Standard deviation"),
)


def match_name(player: Player, banker: Banker) -> str:
    return f"{player} v {banker}".replace("-", " ").capitalize()


class Count(NamedTuple):
    """One figure of a sheet, under the names that `edge` gives its strategies."""

    game: Game
    player: Player
    banker: Banker
    figure: Figure | None


def counts_for(game: Game, folder: Path) -> list[Count]:
    """Those of the rules' own house way, and then those of the game's card."""
    card = card_version(game, folder)
    counts = []
    for version in (game, card) if card and card is not game else (game,) * game.has_bank:
        figures = figures_for(version, folder)
        counts += [
            Count(version, *named_for(version, *match), figures.get(match))
            for match in MATCHES
            if match[1] == "house-way" or not version.has_points_card
        ]
    return counts


def outcomes(show: ShowOdds, found: Iterable[Figure]) -> Listing:
    return Listing(_OUTCOME_COLUMNS, [each for one in found for each in _outcome_lines(show, one)])


def _outcome_lines(show: ShowOdds, figure: Figure) -> Iterator[Line]:
    name, total = match_name(figure.player, figure.banker), figure.total
    edge, deviation = show.percent(figure.edge, 4), show.figure(figure.standard_deviation, 4)
    yield line(name, show.count(total), "", "", edge, deviation, strong=True)
    for outcome, ways, pays in (
        ("Win", figure.win, Shown("+1", 1)),
        ("Push", figure.push, Shown("0", 0)),
        ("Lose", figure.lose, Shown("−1", -1)),
    ):
        if ways:
            yield line(outcome, show.count(ways), show.figure(ways / total, 6), pays, "", "")


def hands(show: ShowOdds, game: Game) -> Listing:
    counts = _hand_counts(game)

    def of_kinds(name: str, chosen: slice, strong: bool = False) -> Line:
        cells = []
        for ways in counts.values():
            cells += [show.count(sum(ways[chosen])), show.figure(sum(ways[chosen]) / sum(ways), 6)]
        return line(name, *cells, strong=strong)

    titles = [title for name in counts for title in (name, "Probability")]
    lines = [of_kinds(kind_name(kind), slice(kind, kind + 1)) for kind in reversed(game.kinds)]
    total = of_kinds("All", slice(None), strong=True)
    return Listing([Column("Kind"), *figure_columns(*titles)], [*lines, total])


def _hand_counts(game: Game) -> dict[str, tuple[int, ...]]:
    if game.has_bank:
        return {
            "Three cards": best_three_counts(3),
            f"Best three of {game.cards}": best_three_counts(game.cards),
        }
    return {
        "One deck, no jokers": three_card_counts(game, 1, 0),
        "The full shoe": three_card_counts(game, game.copies_of(DECK[0]), game.jokers),
    }


def game_math_rows(show: ShowOdds, game: Game, folder: Path) -> Iterator[tuple[Value, ...]]:
    """One figure a line."""
    yield "Rules", game.title, "Version", game.digest
    for _, player, banker, figure in counts_for(game, folder):
        table = match_name(player, banker)
        if figure is None:
            yield table, "All", "House advantage", "missing for these rules"
            continue
        for (name, *cells), is_total in _outcome_lines(show, figure):
            for column, cell in zip(_OUTCOME_COLUMNS[1:], cells, strict=True):
                if cell.text:
                    yield table, "All" if is_total else name.text, column.title, cell.value
    listing = hands(show, game)
    for kind, *values in listing.rows():
        for title, ways, chance in zip(
            listing.header()[1::2], values[::2], values[1::2], strict=True
        ):
            yield title, kind, "Combinations", ways
            yield title, kind, "Probability", chance
    if rules := game.setting_rules:
        for place, size, weights in zip(game.places, game.hands, rules.house_way, strict=False):
            for label in map(brag.label, reversed(brag.ladder(rules.top_prial, size))):
                yield "House way", label, f"{place} hand", weights[label]
    if card := card_version(game, folder):
        for place, printed in zip(game.places, printed_card(card).columns, strict=True):
            for hand, points in printed.rows:
                yield "Points card", hand, f"{place} hand", points
