"""The game-math sheet of one version of one game's rules."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import groupby

from dealer_assist.audit.edge.hand_counts import best_three_counts, three_card_counts
from dealer_assist.audit.edge.verdicts import Figures
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.repository import Repository
from dealer_assist.odds.published import Banker, Figure, Player, command_to_compute, figures_for
from dealer_assist.reporting.document import Document
from dealer_assist.reporting.grid import Column, Row
from dealer_assist.reporting.house_edge_figures import ShowOdds, figure_columns
from dealer_assist.reporting.house_edge_tables import kind_name
from dealer_assist.reporting.style import WARN
from dealer_assist.rules import brag
from dealer_assist.rules.cards import DECK
from dealer_assist.rules.games import Game
from dealer_assist.rules.setting import WEIGHT_SCALE, SettingRules

_MATCHES: tuple[tuple[Player, Banker], ...] = (
    ("house-way", "house-way"),
    ("best", "house-way"),
    ("greedy", "house-way"),
    ("house-way", "greedy"),
    ("greedy", "greedy"),
)
_WEIGHTS_IN_A_ROW = 10
_STRATEGIES = (
    "House way: the fixed table printed below, which the house always plays. Greedy: the best "
    "first hand, then the best second, then the best third; a baseline only. Best: the setting "
    "with the highest expected return against the house way, knowing only one's own cards."
)
_METHOD = (
    "Each figure counts every ordered pair of disjoint hands, by inclusion-exclusion over the "
    "cards that two hands share, with no sampling. All are for one player against the bank, with "
    "no fouls or surrenders. Other players do not change the edge, but hands in a round share the "
    "bank's cards, so their results are not independent. The standard deviation is of one bet of 1."
)


def game_math_pdf(casino: Casino, repo: Repository, game: Game, made_by: str) -> bytes:
    document = Document(
        casino, repo, f"Game math: {game.title}", f"Rule version {game.digest}", made_by
    )
    show = ShowOdds(repo)
    figures = figures_for(game, casino.folder) if game.has_bank else {}
    if theory := figures.get(_MATCHES[0]):
        document.figures(
            [
                ("House advantage, both sides the house way", show.percent(theory.edge, 4).text),
                ("Return to the player", show.percent(1 - theory.edge, 4).text),
                ("Standard deviation", show.decimal(theory.standard_deviation, 4)),
            ]
        )
    document.heading("Rules")
    for paragraph in game.rules_in_words():
        document.text(paragraph)
    if game.has_bank:
        _odds_with_bank(document, show, casino, game, figures)
    else:
        _odds_without_bank(document, show, game)
    document.seal()
    if game.setting_rules:
        _house_way(document, game, game.setting_rules)
    return document.build()


def _odds_with_bank(
    document: Document, show: ShowOdds, casino: Casino, game: Game, figures: Figures
) -> None:
    document.heading("Strategies and method")
    document.text(_STRATEGIES)
    document.text(_METHOD)

    document.heading("Outcomes for the player")
    columns = [
        Column("Player v bank", 2.2),
        Column("Combinations", 1.9, right=True),
        *figure_columns("Probability", "Pays", "House advantage", "Standard deviation"),
    ]
    found = [figures[match] for match in _MATCHES if match in figures]
    if found:
        document.table(columns, [row for each in found for row in _outcomes(show, each)], 7.2)
    for each in found:
        document.note(f"{_match_name(each.player, each.banker)}: {each.command}")
    for player, banker in (match for match in _MATCHES if match not in figures):
        command = command_to_compute(game, player, banker, casino.folder)
        missing = f"{_match_name(player, banker)} is missing for these rules"
        document.text(f"{missing}. Compute it with: {command}", WARN)
    counts = {
        "Three cards": best_three_counts(3),
        f"Best three of {game.cards}": best_three_counts(game.cards),
    }
    _hands(document, show, game.kinds, counts)


def _outcomes(show: ShowOdds, figure: Figure) -> list[Row]:
    name, edge = _match_name(figure.player, figure.banker), show.percent(figure.edge, 4).text
    total = show.count(figure.total).text
    deviation = show.decimal(figure.standard_deviation, 4)
    outcomes = (("Win", figure.win, "+1"), ("Push", figure.push, "0"), ("Lose", figure.lose, "−1"))
    return [Row([name, total, "", "", edge, deviation], strong=True)] + [
        Row([outcome, show.count(ways).text, _chance(show, ways, figure.total), pays, "", ""])
        for outcome, ways, pays in outcomes
        if ways
    ]


def _match_name(player: Player, banker: Banker) -> str:
    return f"{player} v {banker}".replace("-", " ").capitalize()


def _chance(show: ShowOdds, ways: int, total: int) -> str:
    return show.decimal(ways / total, 6)


def _odds_without_bank(document: Document, show: ShowOdds, game: Game) -> None:
    document.heading("House advantage")
    document.text(
        "None. The house holds no cards and the players get back every stake, but for what cannot "
        "be shared in whole chips when a game breaks up. It earns the table's flat fee for each "
        "seat and round, which does not vary. No seat is favoured: among equally skilled players "
        "each expects to break even before fees, so no strategy is assumed."
    )
    counts = {
        "One deck, no jokers": three_card_counts(game, 1, 0),
        "The full shoe": three_card_counts(game, game.copies_of(DECK[0]), game.jokers),
    }
    _hands(document, show, game.kinds, counts)
    document.note("Every set of three cards is counted, with no sampling. No hand pays odds.")


def _hands(
    document: Document,
    show: ShowOdds,
    kinds: Sequence[IntEnum],
    counts: dict[str, tuple[int, ...]],
) -> None:
    def row(name: str, chosen: slice, strong: bool = False) -> Row:
        cells = [name]
        for ways in counts.values():
            cells += [
                show.count(sum(ways[chosen])).text,
                _chance(show, sum(ways[chosen]), sum(ways)),
            ]
        return Row(cells, strong)

    document.heading("Hands")
    titles = [title for name in counts for title in (name, "Probability")]
    rows = [row(kind_name(kind), slice(kind, kind + 1)) for kind in reversed(kinds)]
    document.table(
        [Column("Kind"), *figure_columns(*titles)], [*rows, row("All", slice(None), True)], 7.2
    )


def _house_way(document: Document, game: Game, rules: SettingRules) -> None:
    document.heading("The house way")
    merit = "a + b" if len(game.hands) == 2 else "ab + ac + bc − 2abc"
    document.text(
        f"Each number is the chance, in {WEIGHT_SCALE:,}, that a hand beats or ties a good "
        "player's hand in the same place. Of all legal settings, the house way is the one with the "
        f"highest {merit}, where the letters are the chances of its hands as fractions. Of two "
        "that score alike, it is the one with the better high hand, then the better next hand. A "
        'hand is named by its ranks, with T for ten; "s" marks three cards of one suit. Read '
        "across, best first."
    )
    for place, size, weights in zip(game.places, game.hands, rules.house_way, strict=True):
        rows = []
        for kind, strengths in groupby(reversed(brag.ladder(rules.top_prial, size)), brag.kind_of):
            cells = [f"{label}: {weights[label]}" for label in map(brag.label, strengths)]
            rows.append(Row([kind_name(kind)], strong=True))
            rows += [
                Row(cells[start : start + _WEIGHTS_IN_A_ROW])
                for start in range(0, len(cells), _WEIGHTS_IN_A_ROW)
            ]
        document.heading(f"{place} hand")
        document.table([Column("")] * _WEIGHTS_IN_A_ROW, rows, 6.3)
