"""The fast second settlement and the exact hand counts, against the plain rules."""

from collections import Counter
from itertools import combinations, count, islice
from math import comb
from random import Random

import numpy as np
import pytest
from msgspec import structs

from dealer_assist.audit.edge.hand_counts import best_three_counts, three_card_counts
from dealer_assist.audit.edge.replay import Replay, results
from dealer_assist.floor.rounds.settlement import hands_of, settlement_of, terms_of
from dealer_assist.rules import brag
from dealer_assist.rules.cards import DECK, split_into
from tests.support.audit_casinos import BANKED, GAMES, banked_table
from tests.support.showdowns import play_against

each_banked_game = pytest.mark.parametrize("game", BANKED, ids=lambda game: game.id)


def deals(game, number):
    """Half come from a few ranks, where prials, runs and ties are common."""
    random = Random(game.id)
    return [tuple(random.sample(DECK[: (52, 20)[n % 2]], game.cards)) for n in range(number)]


@each_banked_game
@pytest.mark.parametrize("coarseness", [1, 25_000])
def test_the_fast_house_way_is_the_house_way_even_where_scores_tie(game, coarseness):
    weights = tuple({k: w // coarseness for k, w in place.items()} for place in game.house_way)
    game = structs.replace(game, house_way=weights)
    hands = deals(game, 400)
    fast = Replay(game.setting_rules).house_way(np.array(hands))
    assert list(map(tuple, fast.T)) == [
        game.setting_rules.strengths_of(game.setting_rules.house_setting(h)) for h in hands
    ]


@each_banked_game
@pytest.mark.parametrize("foul", ["loses", "reset"])
def test_a_hand_as_laid_wins_as_it_does_at_the_table(game, foul):
    game = structs.replace(game, player_foul=foul)
    hands = deals(game, 200)
    house_way, laid, *_ = Replay(game.setting_rules).settings(np.array(hands))
    assert results(laid[:, 2:], house_way[:, :-2]).tolist() == [
        play_against(game, split_into(game.layout, own), game.setting_rules.house_setting(bank)).net
        for own, bank in zip(hands[2:], hands, strict=False)
    ]


@each_banked_game
def test_the_best_result_is_that_of_trying_every_legal_setting(game):
    rules, hands = game.setting_rules, deals(game, 30)
    replay = Replay(rules)
    banks = replay.house_way(np.array(hands[:5]))
    best = replay.best_results(np.array(hands), banks[:, None].repeat(len(hands), axis=1))
    for hand, found in zip(hands, best.tolist(), strict=True):
        legal = np.array([ranked for ranked, _ in rules.legal_settings(hand)]).T
        assert found == results(legal[..., None], banks[:, None]).max(axis=0).tolist()


def best_kind(hand):
    table = brag.strengths("6")
    return max(table[three] for three in combinations(hand, 3)) >> 12


def test_three_card_counts_are_the_known_ones():
    assert best_three_counts(3) == (16_440, 3_744, 1_096, 720, 48, 52)
    known = (16_140, 300, 3_744, 1_096, 720, 52, 48)
    assert three_card_counts(GAMES["bragge-5"], 1, 0) == known
    assert sum(three_card_counts(GAMES["bragge-5"], 4, 8)) == comb(216, 3)


def test_best_three_counts_equal_those_of_every_four_card_hand():
    counted = Counter(map(best_kind, combinations(DECK, 4)))
    assert dict(enumerate(best_three_counts(4))) == counted


@pytest.mark.parametrize("name", ["banking-six-card-brag", "swedish-brag-331"])
def test_best_three_counts_cover_every_deal_and_match_a_sample(name):
    game = GAMES[name]
    exact = np.array(best_three_counts(game.cards))
    assert exact.sum() == comb(52, game.cards)
    hands = np.random.default_rng(1).permuted(np.tile(DECK, (40_000, 1)), axis=1)[:, : game.cards]
    kinds = Replay(game.setting_rules).settings(hands).best_kind
    assert kinds[:300].tolist() == [best_kind(hand) for hand in hands[:300].tolist()]
    expected = exact / exact.sum() * len(hands)
    assert (abs(np.bincount(kinds) - expected) < 4 * np.sqrt(expected)).all()


@each_banked_game
def test_the_simulated_rounds_are_settled_as_the_floor_settles_them(game):
    records = islice(banked_table(Random(1), count(1), game), 100)
    for settlement in filter(None, (record.settlement for record in records)):
        again = settlement_of(game, terms_of(settlement), hands_of(settlement), {})
        assert again.seats == settlement.seats
        banks = (hands_of(each).settings[0] for each in (again, settlement))
        assert game.setting_rules.strengths_of(next(banks)) == game.setting_rules.strengths_of(
            next(banks)
        )
