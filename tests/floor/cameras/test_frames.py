"""What the camera proposes, from one frame to the next."""

import pytest

from dealer_assist.floor.rounds.card_entry import CardEntry
from dealer_assist.floor.rounds.commands import AmendBets, amend_bets
from dealer_assist.floor.rounds.drafts import SaveDraft, save_draft
from tests.support.floor import KINGS, LOSER, QUEENS, WINNER, refused
from tests.support.frames import mark_camera, open_round, say_all_set, show
from tests.support.postgres import slow_on_postgres

pytestmark = slow_on_postgres

CLEAN = "6s 6h 6d As Ac Ad"


@pytest.fixture
def table(floor):
    floor.open_table()
    mark_camera(floor, "overhead")
    floor.lock({1: 500, 2: 500})
    say_all_set(floor)
    return floor


def test_nothing_is_read_before_every_player_has_set(floor):
    floor.open_table()
    floor.lock({1: 500})
    with refused("conflict", "camera is off"):
        show(floor, {1: WINNER})
    floor.void()
    mark_camera(floor, "overhead")
    floor.lock({1: 500})
    with refused("conflict", "before every player has set"):
        show(floor, {1: WINNER})
    assert not (floor.casino.folder / "pictures").exists()


def test_a_hand_is_proposed_once_two_frames_agree_and_stays_when_picked_up(table):
    assert show(table, {1: WINNER}, times=1) == {}
    assert show(table, {1: WINNER}, times=1) == {1: CLEAN}
    assert show(table, {1: "6s / /"}) == show(table, {1: "/ /"}) == {1: CLEAN}


@pytest.mark.parametrize(
    ("lying", "proposed"),
    [
        ("6s 6h? 6d / As Ac / Ad", "6s 6h:unsure 6d As Ac Ad"),
        ("6s 6h / As Ac / Ad", "6s 6h missing As Ac Ad"),
        ("6s 6h / 6d As Ac / Ad", "6s 6h missing 6d:misplaced As:misplaced Ad"),
        ("6s 6h 6s / As Ac / Ad", "6s:doubled 6h 6s:doubled As Ac Ad"),
        ("6s Jk? 6h 6d / As Ac / Ad", CLEAN),
        # It is foul, and is proposed as it lies.
        ("7s 5d 2c / As Ac / Ad", "7s 5d 2c As Ac Ad"),
    ],
)
def test_each_card_stays_in_its_hand_and_each_doubt_is_named(table, lying, proposed):
    assert show(table, {1: lying}) == {1: proposed}


def test_a_card_that_differs_between_frames_is_marked_until_it_settles(table):
    show(table, {1: "6s 6h 8d / As Ac / Ad"}, times=1)
    assert show(table, {1: WINNER}, times=1) == {1: "6s 6h 6d:changing As Ac Ad"}
    assert show(table, {1: WINNER}, times=1) == {1: CLEAN}


def test_a_card_that_takes_a_sure_reads_place_is_marked_at_first(table):
    show(table, {1: "6s 8d / As / Ad"})
    show(table, {1: "6s 6h / As / Ad"}, times=1)
    assert show(table, {1: WINNER}, times=1) == {1: "6s 6h:changing 6d:changing As Ac:changing Ad"}


def test_a_card_found_later_fills_the_gap_and_moves_no_other(table):
    show(table, {1: "6s 6d / As Ac / Ad"})
    assert show(table, {1: WINNER}) == {1: "6s 6d 6h As Ac Ad"}


def test_both_copies_of_a_card_at_two_seats_are_doubted(table):
    proposed = show(table, {1: WINNER, 2: "7s 5d 2c / 5h 3c / Ad"})
    assert proposed == {1: "6s 6h 6d As Ac Ad:doubled", 2: "7s 5d 2c 5h 3c Ad:doubled"}


def test_a_shoe_may_hold_a_card_as_often_as_it_has_decks(floor):
    floor.open_table("bragge-5")
    mark_camera(floor, "overhead")
    with floor.casino.reading() as repo:
        decks = repo.game(floor.state().settings.rules).copies_of(0)
    for _ in range(decks - 1):
        floor.play({1: KINGS, 2: QUEENS})
    floor.lock([1, 2])
    say_all_set(floor)
    assert show(floor, {1: "Kh As As 3c 4c"})[1].startswith("Kh As As")
    assert show(floor, {2: "Kh 7d 7h 8s 9s"})[1].startswith("Kh:doubled")


def test_a_tablet_that_still_points_at_the_last_seat_reads_nothing_for_the_next(floor):
    floor.open_table()
    mark_camera(floor)
    floor.lock({1: 500, 2: 500})
    say_all_set(floor)
    show(floor, {1: WINNER})
    assert show(floor, {2: WINNER}) == {1: CLEAN}
    with refused("bad-seats", "one seat"):
        show(floor, {1: WINNER, 2: WINNER})


def test_nor_does_one_that_points_at_a_seat_whose_cards_were_typed(floor):
    floor.open_table()
    mark_camera(floor)
    floor.lock({1: 500, 2: 500})
    typed = CardEntry({1: tuple(WINNER.replace("/", " ").split())})
    save_draft(floor.casino, "dealer", SaveDraft(1, *open_round(floor), 1, typed, all_set=True))
    assert show(floor, {2: WINNER}) == {}
    assert list(show(floor, {2: LOSER})) == [2]


def test_a_seat_whose_bet_is_taken_off_loses_its_reads(table):
    show(table, {1: WINNER, 2: LOSER})
    table.do(amend_bets, AmendBets(1, 1, {1: 500}, "no bet"), approver="boss")
    assert show(table, {1: WINNER}) == {1: CLEAN}
