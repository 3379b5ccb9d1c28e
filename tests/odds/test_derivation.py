import random
from itertools import permutations

import pytest

from dealer_assist.catalog import load_games
from dealer_assist.odds.derivation import derive_house_way
from dealer_assist.odds.house_way_text import house_way_text
from dealer_assist.rules.brag import label, labels
from dealer_assist.rules.cards import DECK, all_cards, parse_cards
from dealer_assist.rules.setting import WEIGHT_SCALE

GAMES = load_games()
BANKED = [game for game in GAMES.values() if game.has_bank]
each_game = pytest.mark.parametrize("game", BANKED, ids=lambda game: game.id)


def derived(game, seed):
    return derive_house_way(game.setting_rules, seed, lambda done, total: None, hands=5_000)


def test_three_aces_are_split_to_lead_every_hand():
    game = GAMES["swedish-brag"]
    for cards in permutations(parse_cards("As 6s 3d Ac 5h Ad")):
        assert list(
            map(label, game.setting_rules.strengths_of(game.setting_rules.house_setting(cards)))
        ) == [
            "A63",
            "A5",
            "A",
        ]


@each_game
def test_house_way_is_legal_and_ignores_entry_order_and_suit_names(game):
    draw = random.Random(3)
    for _ in range(80):
        cards = tuple(draw.sample(DECK, game.cards))
        setting = game.setting_rules.house_setting(cards)
        assert sorted(all_cards(setting)) == sorted(cards)
        assert game.foul(setting) is None
        assert game.setting_rules.house_setting(tuple(draw.sample(cards, len(cards)))) == setting
        suits = draw.sample(range(4), 4)
        renamed = tuple(card - card % 4 + suits[card % 4] for card in cards)
        assert game.setting_rules.strengths_of(
            game.setting_rules.house_setting(renamed)
        ) == game.setting_rules.strengths_of(setting)


@each_game
def test_a_better_hand_never_weighs_less(game):
    for size, weights in zip(game.hands, game.house_way, strict=True):
        rising = [weights[name] for name in labels(game.top_prial, size)]
        assert rising == sorted(rising)
        assert rising[-1] == WEIGHT_SCALE


def test_a_small_derivation_repeats_and_comes_near_the_shipped_table():
    game = GAMES["swedish-brag"]
    table = derived(game, 1)
    assert table == derived(game, 1) != derived(game, 2)
    for small, shipped in zip(table, game.house_way, strict=True):
        assert max(abs(small[name] - shipped[name]) for name in shipped) < 0.04 * WEIGHT_SCALE


@each_game
def test_the_written_table_loads_unchanged(game, tmp_path):
    halved = tuple(
        {name: weight // 2 for name, weight in place.items()} for place in game.house_way
    )
    (tmp_path / "house_ways").mkdir()
    (tmp_path / "house_ways" / f"{game.id}.toml").write_text(
        house_way_text(game, game.setting_rules, halved, "a test")
    )
    assert load_games(tmp_path)[game.id].house_way == halved
