"""Each seat's result while the round is still being entered."""

import pytest

from tests.support.floor import BANK, KINGS, LOSER, QUEENS, WINNER, card_entry
from tests.support.postgres import slow_on_postgres

pytestmark = slow_on_postgres

FOUL = "7s 5d 2c / 4h 4c / 3d"


@pytest.mark.parametrize(
    ("hands", "flags", "nets"),
    [
        ({0: BANK, 1: WINNER, 2: "7s 5d"}, {}, {1: 1000}),
        ({0: BANK, 1: WINNER, 2: LOSER}, {}, {1: 1000, 2: -500}),
        ({0: "Kh Qd", 1: WINNER}, {}, {}),
        ({0: BANK, 1: WINNER, 2: "As"}, {}, {}),
        ({0: BANK, 1: FOUL}, {}, {}),
        ({0: BANK, 1: FOUL}, {"confirmed_fouls": (1,)}, {1: -1000}),
        ({0: BANK, 1: WINNER}, {"surrendered": (1, 2)}, {1: -1000, 2: -500}),
    ],
)
def test_a_seat_has_a_result_once_it_and_the_bank_are_sound(table, hands, flags, nets):
    table.lock({1: 1000, 2: 500})
    size = table.size()
    assert table.draft(1, card_entry(hands, **flags)).nets == nets
    assert table.size() == size


def test_a_player_bankers_foul_gives_no_results(floor):
    floor.open_table(bank="player")
    floor.lock({1: 1000}, banker_seat=2, cover=1000)
    assert floor.draft(1, card_entry({0: FOUL, 1: WINNER})).nets == {}
    assert floor.draft(2, card_entry({0: BANK, 1: WINNER})).nets == {1: 1000}


def test_bragge_waits_for_the_whole_table(floor):
    floor.open_table("bragge-5")
    floor.lock([1, 2])
    assert floor.draft(1, card_entry({1: KINGS, 2: QUEENS})).nets == {}
