import pytest

from dealer_assist.catalog import load_games
from dealer_assist.errors import RefusalError
from dealer_assist.rules.cards import parse_cards, parse_setting
from dealer_assist.rules.games import Hands, Terms
from dealer_assist.rules.rounds import settle
from dealer_assist.rules.shoe import BURNED

GAMES = load_games()


def test_a_card_too_many_is_told_with_everywhere_that_it_showed():
    (ace,) = parse_cards("As")
    settings = {1: parse_setting("As 2c 3c 4c 5c"), 2: parse_setting("As As 3d 4d 5d")}
    with pytest.raises(RefusalError) as refusal:
        settle(
            GAMES["bragge-5"],
            Terms({1: 1, 2: 1}, None, 1, {}),
            Hands(settings, ()),
            {ace: [(0, BURNED), (14, 3)]},
        )
    assert refusal.value.message == (
        "seat 2: As was already seen at the burn, seat 3 in round 14, seat 1, seat 2; "
        "the shoe holds 4"
    )
