"""The game-math sheet of one version of one game's rules."""

from itertools import groupby

from dealer_assist.catalog import card_version
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.repository import Repository
from dealer_assist.odds.published import command_to_compute
from dealer_assist.reporting.document import Document
from dealer_assist.reporting.game_math_tables import Count, counts_for, hands, match_name, outcomes
from dealer_assist.reporting.grid import Column, Row
from dealer_assist.reporting.house_edge_figures import ShowOdds
from dealer_assist.reporting.points_card import add_card, printed_card
from dealer_assist.reporting.style import WARN, for_print
from dealer_assist.rules import brag
from dealer_assist.rules.games import Game
from dealer_assist.rules.setting import WEIGHT_SCALE, SettingRules
from dealer_assist.rules.words import kind_name

_WEIGHTS_IN_A_ROW = 10
_STRATEGIES = (
    "Greedy: the best first hand, then the best second, then the best third; a baseline only. "
    "Best: the setting with the highest expected return against the bank's way of setting, "
    "knowing only one's own cards."
)
_TABLE = "House way: the fixed table printed below, which the house always plays."
_CARD = "Card: the points card printed below, which is the house way of these rules."
_CARD_BESIDE = (
    "Under these rules the card is for setting the bank by hand in an outage. It is the house way "
    "of rule version {}."
)
_METHOD = (
    "Each figure counts every ordered pair of disjoint hands, by inclusion-exclusion over the "
    "cards that two hands share, with no sampling. All are for one player against the bank, with "
    "no fouls or surrenders. Other players do not change the edge, but hands in a round share the "
    "bank's cards, so their results are not independent. The standard deviation is of one bet of 1."
)


def game_math_pdf(casino: Casino, repo: Repository, game: Game, made_by: str) -> bytes:
    casino, repo = for_print(casino, repo)
    document = Document(
        casino, repo, f"Game math: {game.version_title}", f"Rule version {game.digest}", made_by
    )
    show = ShowOdds(repo)
    counts = counts_for(game, casino.folder)
    if counts and (theory := counts[0].figure):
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
        _odds_with_bank(document, show, casino, game, counts)
    else:
        _odds_without_bank(document, show, game)
    document.seal()
    if card := card_version(game, casino.folder):
        document.new_page()
        document.heading("The points card")
        if card is not game:
            document.text(_CARD_BESIDE.format(card.digest))
        add_card(document, printed_card(card), 9)
    if game.setting_rules and not game.has_points_card:
        _house_way(document, game, game.setting_rules)
    return document.build()


def _odds_with_bank(
    document: Document, show: ShowOdds, casino: Casino, game: Game, counts: list[Count]
) -> None:
    document.heading("Strategies and method")
    document.text(f"{_CARD if game.has_points_card else _TABLE} {_STRATEGIES}")
    document.text(_METHOD)

    document.heading("Outcomes for the player")
    found = [each.figure for each in counts if each.figure]
    if found:
        listing = outcomes(show, found)
        document.table(listing.columns, listing.pdf_rows(), 7.2)
    for each in found:
        document.note(f"{match_name(each.player, each.banker)}: {each.command}")
    for version, player, banker, _ in (each for each in counts if each.figure is None):
        command = command_to_compute(version, player, banker, casino.folder)
        missing = f"{match_name(player, banker)} is missing for these rules"
        document.text(f"{missing}. Compute it with: {command}", WARN)
    document.listing("Hands", hands(show, game), 7.2)


def _odds_without_bank(document: Document, show: ShowOdds, game: Game) -> None:
    document.heading("House advantage")
    document.text(
        "None. The house holds no cards and the players get back every stake, but for what cannot "
        "be shared in whole chips when a game breaks up. It earns the table's flat fee for each "
        "seat and round, which does not vary. No seat is favoured: among equally skilled players "
        "each expects to break even before fees, so no strategy is assumed."
    )
    document.listing("Hands", hands(show, game), 7.2)
    document.note("Every set of three cards is counted, with no sampling. No hand pays odds.")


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
