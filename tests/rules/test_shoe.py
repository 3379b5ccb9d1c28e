import random

import pytest

from dealer_assist.catalog import load_games
from dealer_assist.errors import RefusalError
from dealer_assist.rules.cards import JOKER, parse_cards, parse_setting
from dealer_assist.rules.shoe import BURNED, card_faults, check_round, shoe_holds

GAMES = load_games()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_quick_count_agrees_with_the_search_for_faults(game):
    chance, answers = random.Random(3), set()
    for _ in range(500):
        cards = chance.choices([0, 1, 2, 51, JOKER, JOKER], k=chance.randrange(6 * game.decks))
        faults = list(card_faults(game, [(1, 0, card) for card in cards], {}))
        assert shoe_holds(game, cards) == (not faults)
        answers.add(not faults)
    assert answers == {True, False}


def test_a_card_too_many_is_told_with_everywhere_that_it_showed():
    (ace,) = parse_cards("As")
    settings = {1: parse_setting("As 2c 3c 4c 5c"), 2: parse_setting("As As 3d 4d 5d")}
    with pytest.raises(RefusalError) as refusal:
        check_round(GAMES["bragge-5"], settings, {ace: [(0, BURNED), (14, 3)]})
    assert refusal.value.message == (
        "seat 2: As was already seen at the burn, seat 3 in round 14, seat 1, seat 2; "
        "the shoe holds 4"
    )
