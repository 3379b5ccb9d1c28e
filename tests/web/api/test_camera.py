"""A frame, from the terminal's request through the real reader to the picture that is kept."""

import math
from contextlib import ExitStack

import pytest
from PIL import Image

from dealer_assist import vision
from dealer_assist.web.reports import MAX_FRAMES
from tests.support.card_pictures import table_picture
from tests.support.frames import BLANK_FRAME, as_frame, mark_camera, open_round, say_all_set

SIZE = (960, 420)
CARDS = [
    *(("6s", 90, 250, 0), ("Kh", 150, 250, 0), ("9d", 210, 250, 0)),
    *(("As", 420, 250, 0), ("4c", 500, 250, 0), ("Qd", 800, 250, 0)),
]


@pytest.fixture
def send(floor, visit):
    floor.open_table()
    mark_camera(floor)
    floor.lock({1: 500})
    say_all_set(floor)
    dealer, (number, key) = visit("dealer"), open_round(floor)

    def send(picture):
        body = {"round": number, "round_key": key, "holders": [1], "picture": picture}
        headers = {"X-CSRFToken": dealer.csrf_token}
        return dealer.client.post("/api/tables/1/frame", json=body, headers=headers)

    return send


def test_cards_land_in_the_hands_where_they_lie_and_only_the_areas_are_kept(floor, send):
    picture = table_picture(*CARDS, size=SIZE)
    picture.paste("magenta", (0, 0, SIZE[0], 40))
    assert send(as_frame(picture)).json == {"moved": False, "hands": {}}
    places = send(as_frame(picture)).json["hands"]["1"]
    assert [(each["card"], each["doubt"]) for each in places] == [(c[0], None) for c in CARDS]
    assert places[5]["x"] == pytest.approx(750 / 960, abs=0.01)
    assert math.cos(places[5]["turn"]) > 0.95
    (kept,) = (floor.casino.folder / "pictures").rglob("*.jpg")
    with Image.open(kept) as jpeg:
        assert not any(r > 200 and g < 80 and b > 200 for _, (r, g, b) in jpeg.getcolors(1 << 24))


def test_a_card_across_two_hands_is_not_given_to_either(send):
    frame = as_frame(table_picture(("Qd", 640, 250, 0), size=SIZE))
    send(frame)
    places = send(frame).json["hands"]["1"]
    assert [(each["card"], each["doubt"]) for each in places if each["card"]] == [
        ("Qd", "misplaced")
    ]


def test_a_frame_may_be_large_but_not_boundless(send):
    assert send("AAAA" * 100_000).json["error"]["code"] == "bad-file"
    assert send("AAAA" * 3_200_000).status_code == 413


def test_frames_do_not_keep_an_unattended_terminal_signed_in(floor, send):
    floor.clock.advance(minutes=4)
    assert send(BLANK_FRAME).status_code == 200
    floor.clock.advance(minutes=2)
    assert send(BLANK_FRAME).json["error"]["code"] == "signed-out"


def test_a_frame_past_the_limit_is_told_to_come_again(app, send):
    with ExitStack() as reading:
        for _ in range(MAX_FRAMES):
            reading.enter_context(app.extensions["jobs"].frame_slots.take())
        refused = send(BLANK_FRAME)
    assert (refused.status_code, refused.json["error"]["code"]) == (503, "busy")
    assert send(BLANK_FRAME).status_code == 200


def test_without_the_extra_the_terminal_is_told_what_to_install(send, visit, monkeypatch):
    monkeypatch.setattr(vision, "is_installed", lambda: False)
    assert "pip install" in send("").json["error"]["message"]
    assert "pip install" in visit("dealer").get("/api/tables/1").json["camera"]["problem"]
