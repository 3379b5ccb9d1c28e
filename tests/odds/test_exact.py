"""The counting method against pair-by-pair brute force, on decks small enough for it."""

from functools import cache
from itertools import combinations, product
from math import comb

import numpy as np
import pytest

from dealer_assist.catalog import card_version, load_games
from dealer_assist.odds.exact import count_pairs, exact_figure
from dealer_assist.odds.published import figures_for
from dealer_assist.rules.cards import DECK, rank_of
from dealer_assist.rules.setting import SettingRules

GAMES = load_games()
SIX_CARDS = ["swedish-brag", "banking-six-card-brag"]
SEVEN_CARDS = ["swedish-brag-7", "swedish-brag-331"]
SETTERS = {"greedy": SettingRules.greedy_setting, "house-way": SettingRules.house_setting}
FIXED = [*SETTERS, "card"]
QUICK = {
    ("swedish-brag", "house-way", "card"),
    ("banking-six-card-brag", "house-way", "house-way"),
    ("banking-six-card-brag", "best", "house-way"),
    ("swedish-brag-331", "best", "greedy"),
}
slow = pytest.mark.slow


def ignore_progress(done, total):
    pass


@cache
def small_hands(game, ranks):
    deck = [card for card in DECK if rank_of(card) in ranks]
    return list(combinations(deck, GAMES[game].cards))


@cache
def options(game, ranks, strategy):
    """For each hand, the strengths of every setting that the strategy might play."""
    rules = GAMES[game].setting_rules
    if strategy == "best":
        return [
            sorted({ranked for ranked, _ in rules.legal_settings(hand)}, reverse=True)
            for hand in small_hands(game, ranks)
        ]
    if strategy == "card":
        rules, strategy = card_version(GAMES[game]).setting_rules, "house-way"
    setter = SETTERS[strategy]
    return [[rules.strengths_of(setter(rules, hand))] for hand in small_hands(game, ranks)]


def brute_force(game, ranks, player, banker):
    masks = np.array([sum(1 << card for card in hand) for hand in small_hands(game, ranks)])
    bank = np.array(options(game, ranks, banker))[:, 0]
    counts = np.zeros(3, np.int64)
    for mask, own in zip(masks, options(game, ranks, player), strict=True):
        won = (np.array(own)[:, None] > bank[masks & mask == 0]).sum(axis=2)
        nets = np.sign(2 * won - bank.shape[1])
        counts += np.bincount(1 - nets[nets.sum(axis=1).argmax()], minlength=3)
    return tuple(counts.tolist())


def assert_counts_agree(game, ranks, player, banker):
    table, card = GAMES[game].setting_rules, card_version(GAMES[game]).setting_rules
    counted = count_pairs(table, player, banker, ranks, ignore_progress, card)
    assert counted == brute_force(game, ranks, player, banker)


def case(game, player, banker):
    quick = (game, player, banker) in QUICK
    return pytest.param(game, player, banker, marks=() if quick else slow)


@pytest.mark.parametrize(
    ("game", "player", "banker"),
    [case(*each) for each in product(SIX_CARDS + SEVEN_CARDS, [*FIXED, "best"], FIXED)],
)
@pytest.mark.slow
def test_counts_equal_brute_force_on_sixteen_cards(game, player, banker):
    # These ranks make the top prial, A-2-3, and every kind of hand.
    assert_counts_agree(game, (2, 3, int(GAMES[game].top_prial), 14), player, banker)


@slow
@pytest.mark.parametrize("player", ["greedy", "house-way", "best"])
@pytest.mark.parametrize("game", SIX_CARDS)
def test_counts_equal_brute_force_on_twenty_cards(game, player):
    assert_counts_agree(game, (5, 6, 7, 8, 13), player, "house-way")


def test_progress_only_rises_and_reaches_its_total():
    seen = []
    game = GAMES["banking-six-card-brag"]
    count_pairs(
        game.setting_rules, "best", "greedy", (2, 3, 6, 14), lambda *report: seen.append(report)
    )
    done, totals = zip(*seen, strict=True)
    assert list(done) == sorted(set(done))
    assert set(totals) == {done[-1]}


@slow
@pytest.mark.parametrize("game", SIX_CARDS)
def test_published_six_card_figures_are_reproduced(game):
    table = GAMES[game].setting_rules
    for version in (GAMES[game], card_version(GAMES[game])):
        assert figures_for(version)
        for each in figures_for(version).values():
            assert exact_figure(version, table, each.player, each.banker, ignore_progress) == each
            assert each.total == comb(52, 6) * comb(46, 6)
