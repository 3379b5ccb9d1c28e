import pytest

from dealer_assist.floor import events as ev
from dealer_assist.floor.casino import open_casino
from dealer_assist.floor.players.commands import ShareCarry, share_carry
from dealer_assist.floor.rounds.settlement import due
from dealer_assist.floor.unit_of_work import record_event
from tests.support.files import override
from tests.support.floor import KINGS, QUEENS, SPLIT_POT, card_entry, refused
from tests.support.postgres import slow_on_postgres

pytestmark = slow_on_postgres

DRAW = {1: KINGS, 2: KINGS, 3: QUEENS}


@pytest.fixture
def table(floor):
    floor.open_table("bragge-5", fee=10)
    return floor


def test_a_draw_is_dealt_again_with_no_new_stake_or_fee(table):
    assert due(table.play(DRAW).data.settlement) == {1: -100, 2: -100, 3: -100}
    with refused("bad-seats", "re-deal is for seats 1, 2, 3"):
        table.lock([1, 2, 3, 4])
    table.do(record_event, ev.SeatLeft(1, 1))
    assert due(table.play({2: QUEENS, 3: KINGS}).data.settlement) == {2: 0, 3: 300}
    tally = table.state().tally
    assert (tally.bet, tally.fees, tally.expected_win) == (300, 30, 30)


def test_a_voided_re_deal_leaves_the_pot(table):
    table.play(DRAW)
    table.lock([1, 2, 3])
    table.void()
    assert table.state().carry == {"pot": 300}


def test_a_pot_with_one_claimant_left_is_shared_out(table):
    table.play(DRAW)
    for seat in (1, 2):
        table.do(record_event, ev.SeatLeft(1, seat))
    with refused("bad-seats", "share out"):
        table.lock([3])
    shared = table.do(share_carry, ShareCarry(1), "boss").data
    assert (shared.seats, shared.share, shared.unclaimed) == ((3,), 300, 0)


def test_what_cannot_be_shared_in_whole_chips_goes_to_the_tray(table):
    table.play(DRAW)
    table.do(record_event, ev.SeatLeft(1, 1))
    shared = table.do(share_carry, ShareCarry(1), "boss").data
    assert (shared.seats, shared.share, shared.unclaimed) == ((2, 3), 100, 100)
    assert (table.state().carry_total, table.state().tally.expected_win) == (0, 130)


def test_the_carry_survives_a_shift_change_and_a_restart_and_is_not_the_trays(floor):
    floor.open_table("bragge-8")
    floor.play(SPLIT_POT)
    floor.close_shift()
    assert floor.state().tally.expected_win == 0
    floor.casino.close()
    floor.casino = open_casino(floor.casino.folder, floor.clock)
    floor.open_shift()
    floor.do(record_event, ev.TableTaken(1))
    newcomer = floor.play({1: SPLIT_POT[2], 5: "As Ks Qs / 9h 9d 9c / 2h 3c"})
    assert due(newcomer.data.settlement) == {1: -300, 5: 500}


def test_the_shoe_remembers_cards_across_rounds_until_it_is_shuffled(table):
    table.play({1: "As As 2c 5d 9h", 2: QUEENS})
    table.do(record_event, ev.CardBurned(1, "As"), approver="boss")
    table.lock([1, 2])
    table.void(entry=card_entry({2: "As"}))
    table.lock([1, 2])
    fifth = {1: "As 3c 4d 8h Ts", 2: KINGS}
    seen = (
        "As was already seen at seat 1 in round 1, seat 1 in round 1, the burn, seat 2 in round 2"
    )
    with refused("duplicate-card", seen):
        table.settle(fifth)
    with refused("approval-needed"):
        table.do(record_event, ev.ShoeShuffled(1))
    table.do(record_event, ev.ShoeShuffled(1), approver="boss")
    assert table.settle(fifth).data.round == 3


def test_a_shoe_that_cannot_cover_the_round_must_be_shuffled(floor):
    override(floor.casino.folder, "games/bragge-8.toml", "decks = 4", "decks = 1")
    with refused("bad-table", "2 to 6 seats"):
        floor.add_table("bragge-8", seats=7)
    floor.open_table("bragge-8")
    floor.lock([1, 2, 3, 4, 5])
    floor.void()
    with refused("shoe-short", "14 cards and needs 16"):
        floor.lock([1, 2])
    floor.do(record_event, ev.ShoeShuffled(1))
    assert floor.lock([1, 2]) == 2


@pytest.mark.parametrize("cause", ["foreign-card", "deck-short"])
def test_faulty_cards_must_be_changed_not_shuffled(table, cause):
    table.lock([1, 2])
    table.void(cause)
    with refused("deck-change-needed"):
        table.do(record_event, ev.ShoeShuffled(1))
    with refused("deck-change-needed"):
        table.lock([1, 2])
    table.do(record_event, ev.DeckChanged(1))
    assert table.lock([1, 2]) == 2


def test_the_stake_is_the_tables(table):
    with refused("bad-amount", "fixed"):
        table.lock({1: 500, 2: 100})


def test_a_newcomer_does_not_inherit_a_seats_claim(table):
    table.play(DRAW)
    table.do(record_event, ev.SeatTaken(1, 3, "M1"))
    with refused("conflict", "M1 in seat 3 has a claim"):
        table.do(record_event, ev.SeatTaken(1, 3, "M2"))
    table.do(record_event, ev.SeatLeft(1, 3))
    table.do(record_event, ev.SeatTaken(1, 3, "M2"))
    assert table.state().claimants == [1, 2]


def test_impossible_cards_in_a_void_are_kept_but_do_not_block_honest_ones(table):
    table.lock([1, 2])
    voided = table.void(entry=card_entry({1: "As As As As As"}))
    assert voided.data.cards[0].cards == "As As As As As"
    assert table.play({1: "As 3c 4d 8h Ts", 2: KINGS}).data.round == 2
