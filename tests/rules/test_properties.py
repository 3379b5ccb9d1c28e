"""Seeded properties of whole rounds, through the code that the table and the verifier use."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealer_assist.catalog import load_games
from dealer_assist.floor.rounds.settlement import carry_growth, due, settlement_of
from dealer_assist.rules.cards import CARD_TEXT, split_into
from dealer_assist.rules.games import BANK, Hands, Terms

GAMES = load_games()
AMOUNTS = st.integers(1, 10**11)
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@st.composite
def rounds(draw, game):
    chance = draw(st.randoms(use_true_random=True))
    shoe = [card for card in range(len(CARD_TEXT)) for _ in range(game.copies_of(card))]
    chance.shuffle(shoe)
    seats = range(1, draw(st.integers(game.min_players, game.max_players)) + 1)
    dealt = {holder: tuple(shoe.pop() for _ in range(game.cards)) for holder in game.holders(seats)}
    settings = {holder: split_into(game.layout, cards) for holder, cards in dealt.items()}
    if game.has_bank:
        for holder, cards in dealt.items():
            if holder == BANK or chance.random() < 0.8:
                settings[holder] = game.setting_rules.greedy_setting(cards)
        return Terms({seat: draw(AMOUNTS) for seat in seats}, 8, 0, {}), settings
    # Chance alone would hardly ever draw a stake.
    if len(seats) == 2 and max(map(dealt[1].count, dealt[1])) <= 2 and draw(st.booleans()):
        settings[2] = settings[1]
    stake = draw(AMOUNTS)
    carry = {name: draw(st.just(0) | AMOUNTS) for name in game.stakes}
    return Terms(dict.fromkeys(seats, game.buy_in(stake, carry)), None, stake, carry), settings


@every_game
@given(data=st.data())
def test_money_is_conserved(game, data):
    terms, settings = data.draw(rounds(game))
    settlement = settlement_of(game, terms, Hands(settings, ()), {})
    assert sum(due(settlement).values()) + carry_growth(settlement, None) == 0
    for result in settlement.seats:
        if game.has_bank:
            factor = {"win": 1, "push": 0, "lose": -1, "foul": -1}[result.outcome]
            assert result.net == factor * terms.bets[result.seat]
        else:
            assert result.net >= -terms.bets[result.seat]


@every_game
@given(data=st.data())
def test_the_order_of_cards_within_a_hand_changes_nothing(game, data):
    terms, settings = data.draw(rounds(game))
    shuffled = {
        holder: tuple(tuple(data.draw(st.permutations(hand))) for hand in setting)
        for holder, setting in settings.items()
    }
    first, second = (
        settlement_of(game, terms, Hands(each, ()), {}) for each in (settings, shuffled)
    )
    assert [(seat.outcome, seat.net) for seat in first.seats] == [
        (seat.outcome, seat.net) for seat in second.seats
    ]
    assert first.pots == second.pots
