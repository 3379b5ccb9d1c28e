from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise

import pytest
from msgspec import structs

from dealer_assist.catalog import load_games
from dealer_assist.rules.bragge import Kind
from dealer_assist.rules.cards import DECK, JOKER, parse_cards, parse_setting
from dealer_assist.rules.games import Hands, Terms
from dealer_assist.rules.rounds import equal_share

GAMES = load_games()
FIVE, EIGHT = GAMES["bragge-5"], GAMES["bragge-8"]
ACE_HIGH = structs.replace(FIVE, ace_two_three="highest")


def strength(text, game=FIVE):
    return game.strength_of(parse_cards(text))


def test_all_22100_hands_fall_into_the_published_counts():
    assert Counter(FIVE.strength_of(hand).kind for hand in combinations(DECK, 3)) == {
        Kind.STRAIGHT_FLUSH: 48,
        Kind.THREE_OF_A_KIND: 52,
        Kind.STRAIGHT: 720,
        Kind.FLUSH: 1096,
        Kind.PAIR: 3744,
        Kind.THIRTY_ONE: 300,
        Kind.HIGH_CARD: 16140,
    }


def test_the_kinds_are_not_in_brags_order():
    hands = ["As Ks Qs", "3c 2c Ac", "As As As", "2c 2d 2h", "Ad Ks Qs", "3c 2d Ah", "As As 9s"]
    hands += ["5c 3c 2c", "As Ah Kd", "2c 2d 3c", "Ac Jd Tc", "As Kh 9s"]
    assert all(strength(better) > strength(worse) for better, worse in pairwise(hands))


@pytest.mark.parametrize(
    ("better", "worse", "said"),
    [
        ("Ac Ad 6s", "9s 9h Ks", "pair of aces beats pair of nines"),
        ("7c 7d 9s", "7d 7c 4s", "pair of sevens 7-7-9 beats 7-7-4"),
        ("Jd 4s 3s", "9s 8c 6d", "jack high beats nine high"),
        ("Tc Jk 4d", "9h 9s 6d", "pair of tens beats pair of nines"),
        ("Tc Td 4d", "Ts Jk 4c", "pair of tens beats pair of tens with more jokers"),
        ("Tc 8c 3c", "9s 4s 3s", "ten-high flush beats nine-high flush"),
        ("Ks 4s 2s", "Kh Qh 9h", "king-high flush beats king-high flush on suit"),
        ("Ks 5s 2s", "Ks 4s 3s", "king-high flush K-5-2 beats K-4-3"),
        ("9h 5c 3d", "9c 5s 3h", "nine high beats nine high on suit"),
    ],
)
def test_the_first_difference_decides_and_is_named(better, worse, said):
    rest = " / 5c 3d 2h / 4c 4d"
    settings = {1: parse_setting(better + rest), 2: parse_setting(worse + rest)}
    showdown = EIGHT.play(Terms({1: 300, 2: 300}, None, 100, {}), Hands(settings, ()))
    assert showdown.pots[0].winner == 1
    assert EIGHT.reasons(showdown, 1)[0].reason == said


def test_identical_hands_draw():
    assert strength("9h 5c 3d") == strength("3d 9h 5c")


def test_ace_two_three_may_be_made_the_highest_straight():
    assert strength("Ah 2c 3d") < strength("4c 3d 2c")
    assert strength("Ah 2c 3d", ACE_HIGH) > strength("As Ks Qh", ACE_HIGH)
    assert strength("As 2c 3d", ACE_HIGH) > strength("Ah 2s 3s", ACE_HIGH)


@pytest.mark.parametrize("game", [FIVE, ACE_HIGH], ids=["lowest", "highest"])
@pytest.mark.parametrize("jokers", [1, 2, 3])
def test_a_joker_is_the_best_of_all_52_cards(game, jokers):
    for naturals in combinations_with_replacement(DECK, 3 - jokers):
        best = max(
            game.strength_of(naturals + stand_ins)
            for stand_ins in combinations_with_replacement(DECK, jokers)
        )
        assert game.strength_of(naturals + (JOKER,) * jokers) == best._replace(naturals=3 - jokers)


def test_a_seat_that_surrenders_pays_and_cannot_win():
    hands = Hands({2: parse_setting("2c 4d 6h 8s Tc")}, surrendered={1})
    seats = FIVE.play(Terms({1: 100, 2: 100}, None, 100, {}), hands).seats
    assert {seat: each.net for seat, each in seats.items()} == {1: -100, 2: 100}


@pytest.mark.parametrize(("total", "players", "share"), [(1000, 3, 300), (250, 3, 0), (900, 0, 0)])
def test_a_carry_is_shared_in_whole_chips(total, players, share):
    assert equal_share(total, players, chip=100) == share
