"""The compiled strategies against the ones that the table uses, on the full deck."""

import random

import numpy as np
import pytest
from msgspec import structs

from dealer_assist.catalog import load_games
from dealer_assist.odds.choices import choices, first_best, steps_of
from dealer_assist.odds.derivation import random_hands, setting_values
from dealer_assist.odds.dominance import empty_field, fill
from dealer_assist.odds.hands import suit_classes
from dealer_assist.odds.published import figures_for
from dealer_assist.rules import brag
from dealer_assist.rules.cards import DECK
from dealer_assist.rules.setting import WEIGHT_SCALE, SettingRules
from tests.support.showdowns import play_against

BANKED = [game for game in load_games().values() if game.has_bank]
each_game = pytest.mark.parametrize("game", BANKED, ids=lambda game: game.id)


def cards_in(mask):
    return tuple(bit % 13 * 4 + bit // 13 for bit in DECK if mask >> bit & 1)


def strengths_in(game, codes):
    ladders = [np.array(brag.ladder(game.top_prial, size)) for size in game.hands]
    places = zip(ladders, steps_of.py_func(codes), strict=False)
    return list(zip(*(ladder[steps].tolist() for ladder, steps in places), strict=True))


def chosen(game, strategy, hands=150):
    """Random hands, each with the strengths of the settings that the compiled code picks."""
    masks = random_hands(game.cards, hands, seed=7)
    codes, starts = choices(game.setting_rules, strategy, masks, range(2, 15))
    ranked = strengths_in(game, codes)
    for index, mask in enumerate(masks):
        yield cards_in(mask), ranked[starts[index] : starts[index + 1]]


@each_game
@pytest.mark.parametrize(
    ("strategy", "setter"),
    [("greedy", SettingRules.greedy_setting), ("house-way", SettingRules.house_setting)],
)
def test_counting_sets_hands_as_the_table_does(game, strategy, setter):
    for cards, picked in chosen(game, strategy):
        assert picked == [game.setting_rules.strengths_of(setter(game.setting_rules, cards))]


@each_game
def test_counting_follows_a_casinos_own_table_however_odd(game):
    draw = random.Random(1)
    odd = [
        {label: draw.choice([0, 1, WEIGHT_SCALE]) for label in place} for place in game.house_way
    ]
    game = structs.replace(game, house_way=tuple(odd), top_prial="3")
    for cards, picked in chosen(game, "house-way"):
        assert picked == [game.setting_rules.strengths_of(game.setting_rules.house_setting(cards))]


@each_game
def test_best_reply_weighs_every_setting_that_no_other_betters(game):
    for cards, picked in chosen(game, "best", hands=100):
        legal = np.array(
            sorted({ranked for ranked, _ in game.setting_rules.legal_settings(cards)})
        )[::-1]
        at_least_as_good = (legal[:, None] >= legal).all(axis=2).sum(axis=0)
        assert picked == list(map(tuple, legal[at_least_as_good == 1].tolist()))


@pytest.mark.parametrize(
    ("cards", "classes", "hands"),
    [(0, 1, 1), (2, 169, 1326), (3, 1755, 22_100), (5, 134_459, 2_598_960)],
)
def test_suit_classes_have_their_known_numbers(cards, classes, hands):
    found = suit_classes(13, cards)
    assert (len(found.masks), found.sizes.sum()) == (classes, hands)


@pytest.mark.slow
@each_game
def test_published_best_reply_agrees_with_deals_through_the_real_settlement(game):
    """Play a reply that ignores its own cards' effect on the bank's, and so may fall just short.

    Only its gain over the house way is sampled: that is far less noisy than the edge itself.
    """
    deals, ranks = 500_000, range(2, 15)
    masks = random_hands(game.cards, deals, seed=11)
    house = choices(game.setting_rules, "house-way", masks, ranks).codes
    field = empty_field()
    fill(field, house, np.ones(deals, np.int32))
    codes, starts = choices(game.setting_rules, "best", masks, ranks)
    best = codes[
        first_best(setting_values(game.setting_rules, field, codes, wins_ties=False), starts)
    ]

    draw, gains = random.Random(11), np.zeros(deals)
    differ = np.flatnonzero(best != house)
    for deal, ranked in zip(differ, strengths_in(game, best[differ]), strict=True):
        cards = cards_in(masks[deal])
        rest = [card for card in DECK if card not in cards]
        bank = game.setting_rules.house_setting(tuple(draw.sample(rest, game.cards)))
        reply = play_against(game, dict(game.setting_rules.legal_settings(cards))[ranked], bank)
        gains[deal] = (
            reply.net - play_against(game, game.setting_rules.house_setting(cards), bank).net
        )

    figures = figures_for(game)
    exact = figures["house-way", "house-way"].edge - figures["best", "house-way"].edge
    noise, worth_of_own_cards = 3.5 * gains.std() / deals**0.5, 0.0005
    assert exact - worth_of_own_cards - noise < gains.mean() < exact + noise
