from collections import Counter
from itertools import combinations, pairwise

import pytest
from msgspec import structs

from dealer_assist.catalog import load_games
from dealer_assist.rules import brag
from dealer_assist.rules.brag import Kind
from dealer_assist.rules.cards import DECK, parse_cards, parse_setting, setting_text
from tests.support.showdowns import play_against, showdown_against

GAMES = load_games()
SWEDISH = GAMES["swedish-brag"]


def strength(text, top_prial="6"):
    return brag.strengths(top_prial)[parse_cards(text)]


def assert_descending(hands, top_prial="6"):
    for better, worse in pairwise(hands):
        assert strength(better, top_prial) > strength(worse, top_prial), (better, worse)


@pytest.mark.parametrize("top_prial", ["6", "7"])
def test_all_22100_hands_fall_into_the_published_counts(top_prial):
    strengths = [brag.strengths(top_prial)[hand] for hand in combinations(DECK, 3)]
    assert Counter(map(brag.kind_of, strengths)) == {
        Kind.PRIAL: 52,
        Kind.RUNNING_FLUSH: 48,
        Kind.RUN: 720,
        Kind.FLUSH: 1096,
        Kind.PAIR: 3744,
        Kind.HIGH_CARD: 16440,
    }
    assert len(set(strengths)) == len(set(map(brag.label, strengths))) == 741


def test_the_ladder_from_the_top_prial_to_five_high():
    assert_descending(
        [
            *("6s 6h 6d", "As Ah Ad", "7s 7h 7d", "4s 4h 4d", "3s 3h 3d", "2s 2h 2d"),
            *("As 2s 3s", "As Ks Qs", "4s 3s 2s", "As 2h 3s", "As Kh Qs", "4s 3h 2s"),
            *("As Ks Js", "As Ks 2s", "As Qs Js", "5s 3s 2s"),
            *("As Ah Ks", "As Ah 2s", "Ks Kh As", "2s 2h 3s", "As Kh Js", "Ks Ah 2s", "5s 3h 2s"),
        ]
    )


def test_sevens_top_the_seven_card_games_and_sixes_are_ordinary():
    assert_descending(["7s 7h 7d", "As Ah Ad", "8s 8h 8d", "6s 6h 6d"], "7")


def test_the_longer_hand_is_ahead_when_the_shorter_runs_out():
    assert_descending(
        ["2s 2h 3d", "2s 2h", "As Kh Jd", "As Ks", "As 6h 3d", "As 6h", "As 5h", "As", "Ks Qs"]
    )


def test_suits_never_rank():
    assert strength("As 9s 4s") == strength("Ac 9c 4c")


def test_the_greedy_setting_takes_the_best_first_hand():
    cards = parse_cards("As 6s 3d Ac 5h Ad")
    assert setting_text(SWEDISH.setting_rules.greedy_setting(cards)) == "As Ad Ac / 6s 5h / 3d"


def test_a_foul_is_reset_and_played_where_the_option_says_so():
    foul, bank = parse_setting("6s 6h 3d / As Ac / Ad"), parse_setting("9s 7h 4d / 8s 5d / 3h")
    assert play_against(SWEDISH, foul, bank).outcome == "foul"
    reset = play_against(structs.replace(SWEDISH, player_foul="reset"), foul, bank)
    assert reset.outcome == "win"
    assert SWEDISH.foul(reset.played) is None


@pytest.mark.parametrize(
    ("player", "said"),
    [
        (
            "Ts Th 4c / Kd 8c / 2s",
            [
                "pair of tens beats pair of nines",
                "tie: bank wins (king high)",
                "two loses to queen",
            ],
        ),
        (
            "9d 9c 5c / Kd 7c / Qs",
            [
                "pair of nines 9-9-5 beats 9-9-4",
                "king high K-7 loses to K-8",
                "tie: bank wins (queen)",
            ],
        ),
    ],
)
def test_each_comparison_is_named(player, said):
    bank = parse_setting("9s 9h 4d / Ks 8d / Qh")
    showdown = showdown_against(SWEDISH, parse_setting(player), bank)
    assert [each.reason for each in SWEDISH.reasons(showdown, 1)] == said
