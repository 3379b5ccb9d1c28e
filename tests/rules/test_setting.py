"""The search for a setting, against trying every order of the cards."""

import random
from itertools import pairwise, permutations

import pytest
from msgspec import structs

from dealer_assist.catalog import load_games
from dealer_assist.rules import brag
from dealer_assist.rules.cards import DECK, rank_of, split_into
from dealer_assist.rules.setting import WEIGHT_SCALE

BANKED = {name: game for name, game in load_games().items() if game.has_bank}
every_game = pytest.mark.parametrize("game", BANKED.values(), ids=BANKED)
# Few ranks make the pairs, runs and ties that a full deck seldom does.
PACKS = (DECK, [*range(12), *range(48, 52)])


def deals(game, count):
    chance = random.Random(game.id)
    return [tuple(chance.sample(pack, game.cards)) for pack in PACKS for _ in range(count)]


def brute_force(game, cards):
    """Every legal setting, those that begin with the highest cards first."""
    table = brag.strengths(game.top_prial)
    for order in permutations(sorted(cards, reverse=True)):
        if order[0] > order[1] > order[2] and order[3] > order[4]:
            setting = split_into(game.layout, order)
            ranked = tuple(table[hand] for hand in setting[: len(game.hands)])
            falling = all(a > b for hand in setting for a, b in pairwise(hand))
            if falling and all(a >= b for a, b in pairwise(ranked)):
                yield ranked, setting


def best_by_brute_force(game, cards):
    def merit(choice):
        held = zip(game.house_way, choice[0], strict=True)
        a, b, *low = (weights[brag.label(strength)] for weights, strength in held)
        for c in low:
            return (a * b + a * c + b * c) * WEIGHT_SCALE - 2 * a * b * c, choice[0]
        return a + b, choice[0]

    ranked, setting = max(brute_force(game, cards), key=merit)
    as_read = [
        tuple(sorted(hand, key=lambda card, ranks=ranks: ranks.index(rank_of(card))))
        for hand, ranks in zip(setting, map(brag.ranks_of, ranked), strict=False)
    ]
    return (*as_read, *setting[len(ranked) :])


@every_game
def test_every_legal_setting_is_listed_once_in_a_fixed_order(game):
    for cards in deals(game, 10):
        assert list(game.setting_rules.legal_settings(cards)) == list(brute_force(game, cards))


@every_game
def test_the_house_way_is_the_best_of_all_settings(game):
    for cards in deals(game, 30):
        assert game.setting_rules.house_setting(cards) == best_by_brute_force(game, cards)


@every_game
def test_ties_go_to_the_greedier_setting_and_then_to_the_higher_cards(game):
    chance = random.Random(2)
    coarse = tuple({label: chance.randrange(2) for label in place} for place in game.house_way)
    game = structs.replace(game, house_way=coarse)
    for cards in deals(game, 15):
        assert game.setting_rules.house_setting(cards) == best_by_brute_force(game, cards)
