"""Dealing under a camera: drawn cards, through Chromium's fake camera and the real reader."""

import msgspec
import pytest
from playwright.sync_api import expect

from dealer_assist import vision
from dealer_assist.floor import events as ev
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.rules.cards import all_cards, parse_setting
from dealer_assist.vision.drawn_table import DrawnTable
from tests.browser.test_screen import check_access, check_fit
from tests.support.floor import BANK, LOSER, WINNER
from tests.support.frames import mark_camera
from tests.support.terminal import full_table, recorded

HANDS = {0: BANK, 1: WINNER, 2: LOSER}
BETS = {1: "10", 2: "20"}
PAYOUTS = {1: "PAY £10.00", 2: "TAKE £20.00"}


@pytest.fixture
def marked_table(floor, fake_camera):
    """Opens a table with a marked camera. Returns a function that lays hands under it."""

    def open_table(mode="overhead", **settings):
        floor.open_table(**settings)
        settings = floor.state().settings
        with floor.casino.reading() as repo:
            table = DrawnTable(repo.game(settings.rules), settings.seats)
        marks = table.marks(ev.WHOLE)
        if mode == "one-seat":
            # The picture's first seat stands for whichever seat the tablet points at.
            marks["areas"] = [{**it, "holder": 0} for it in marks["areas"] if it["holder"] == 1]
        camera = msgspec.convert({"mode": mode, **marks}, ev.Camera)
        floor.do(record_event, ev.CameraSet(1, camera), "boss")

        def lay(hands, covered=()):
            cards = {holder: all_cards(parse_setting(text)) for holder, text in hands.items()}
            fake_camera.show(table.picture(cards, covered))

        return lay

    return open_table


def sources(floor, number=1):
    return {read.holder: " ".join(read.sources) for read in recorded(floor, number).reads}


def groups(hand):
    return [sorted(group) for group in parse_setting(hand)]


def test_a_full_table_with_unchanged_bets_and_a_clean_read_takes_four_keys(
    floor, marked_table, new_terminal
):
    lay = marked_table()
    floor.play(full_table(floor, seed=1))
    hands = full_table(floor, seed=3)
    lay(hands)
    terminal = new_terminal().sign_in()
    frames = []
    terminal.page.on("request", lambda it: it.url.endswith("/frame") and frames.append(it))

    terminal.press("r", "Space")
    terminal.wait_for("dealing")
    expect(terminal.page.locator(".camera-state")).to_contain_text("Ready")
    assert frames == []
    terminal.press("p")
    expect(terminal.button("Confirm the round")).to_be_enabled()
    check_fit(terminal)
    terminal.confirm()

    assert terminal.keys_pressed == 4
    seats = recorded(floor, 2).settlement.seats
    assert {it.seat: groups(it.cards) for it in seats} == {
        seat: groups(hand) for seat, hand in hands.items() if seat
    }
    assert sources(floor, 2) == dict.fromkeys(hands, "read read read read read read")


@pytest.mark.slow
def test_read_typed_and_changed_cards_mix_across_a_reload(floor, marked_table, new_terminal):
    lay = marked_table(seats=2)
    lay(HANDS, covered=[(2, 0)])
    terminal = new_terminal().sign_in()
    # A frame can still be on its way when the round ends.
    terminal.allow_failed_requests(409)
    terminal.start_round(BETS)

    terminal.says("Seat 2, card 3 of 6: the camera finds no card")
    expect(terminal.seat(1)).to_contain_text(PAYOUTS[1])
    check_access(terminal.page)
    terminal.page.reload()
    terminal.says("Seat 2, card 3 of 6: the camera finds no card")
    terminal.type("7s")
    terminal.place(2, 6).tap()
    terminal.type("2d")

    assert terminal.confirm() == PAYOUTS
    assert sources(floor)[2] == "read read typed read read changed"


@pytest.mark.slow
def test_a_tablet_reads_each_hand_that_it_is_pointed_at(floor, marked_table, new_terminal):
    lay = marked_table("one-seat", seats=2)
    lay({})
    terminal = new_terminal().sign_in()
    terminal.start_round(BETS)

    for holder, name in enumerate(("the bank", "seat 1", "seat 2")):
        expect(terminal.page.locator(".live")).to_contain_text(f"Point at {name}")
        lay({1: HANDS[holder]})
    expect(terminal.button("Confirm the round")).to_be_enabled()

    assert terminal.confirm() == PAYOUTS
    assert sources(floor) == dict.fromkeys(HANDS, "read read read read read read")


@pytest.mark.parametrize(
    "fault", ["The camera is blocked", pytest.param("needs ONNX Runtime", marks=pytest.mark.slow)]
)
def test_the_dealer_is_told_why_nothing_is_read_and_types_on(
    floor, new_terminal, monkeypatch, fault
):
    floor.open_table(seats=2)
    mark_camera(floor)
    monkeypatch.setattr(vision, "is_installed", lambda: "ONNX" not in fault)
    terminal = new_terminal()
    terminal.page.add_init_script(
        "navigator.mediaDevices.getUserMedia = "
        "() => Promise.reject(new DOMException('', 'NotAllowedError'))"
    )
    terminal.sign_in().start_round(BETS)

    terminal.says(fault)
    check_fit(terminal)
    terminal.type_hands(HANDS)

    assert terminal.confirm() == PAYOUTS
    assert sources(floor) == {}
