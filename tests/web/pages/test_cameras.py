"""Marking a camera, and the demo's drawn table, through the real reader."""

import json
import re
from base64 import b64decode, b64encode
from contextlib import closing
from html import unescape
from io import BytesIO
from random import Random
from uuid import uuid4

import pytest
from msgspec.structs import replace

from dealer_assist import vision
from dealer_assist.catalog import load_games
from dealer_assist.demo import cast
from dealer_assist.demo.drawn_round import cards_on_the_table
from dealer_assist.demo.history import make_demo
from dealer_assist.floor.casino import open_casino
from dealer_assist.floor.rounds.commands import AmendBets, amend_bets
from dealer_assist.floor.tables.commands import ConfigureTable, configure_table
from dealer_assist.vision.drawn_table import DrawnTable
from dealer_assist.web.app import create_app
from tests.support.client import Visitor, visible_text
from tests.support.frames import BLANK_FRAME, as_frame, mark_camera, open_round, say_all_set
from tests.support.table_scenes import dealt, knocked

PAGE, TRIAL = "/tables/1/camera", "/api/tables/1/camera-trial"


@pytest.fixture(scope="module")
def picture():
    game = load_games()["swedish-brag"]
    return dealt(DrawnTable(game, 1), game, [1], Random(2))


@pytest.fixture
def boss(floor, visit):
    floor.open_table(seats=1)
    return visit("boss")


def starting_areas(boss):
    return json.loads(unescape(re.search('data-config="(.*?)"', boss.get(PAGE).text)[1]))["table"]


def send(boss, path, frame, **fields):
    usual = {"mode": "overhead", "areas": json.dumps(starting_areas(boss))}
    return boss.submit(path, picture=(BytesIO(b64decode(frame)), "frame.jpg"), **usual | fields)


def send_frame(dealer, table, number, key, frame):
    body = {"round": number, "round_key": key, "holders": [0, 1], "picture": frame}
    headers = {"X-CSRFToken": dealer.csrf_token}
    return dealer.client.post(f"/api/tables/{table}/frame", json=body, headers=headers).json


def test_a_marked_camera_reads_until_it_is_moved(floor, visit, boss, picture):
    still, moved = as_frame(picture), as_frame(knocked(picture, shift=0.04))
    assert send(boss, PAGE, still).status_code == 302
    assert floor.state().camera.index_size == pytest.approx(18 / 2880 * 10_000, rel=0.15)
    assert "has moved" in send(boss, TRIAL, moved).json["warnings"][0]

    floor.lock({1: 500})
    assert "before every player has set" in send(boss, TRIAL, still).json["error"]["message"]
    say_all_set(floor)
    dealer = visit("dealer")
    answers = [send_frame(dealer, 1, *open_round(floor), it) for it in (moved, moved, still, still)]
    assert [(it["moved"], len(it["hands"])) for it in answers] == [
        *[(True, 0)] * 2,
        *[(False, 0), (False, 2)],
    ]


def test_a_dealer_who_points_the_camera_is_told_where_each_hand_must_lie(floor, visit, boss):
    dealer = visit("dealer")
    mark_camera(floor, "one-seat")
    areas = dealer.get("/api/tables/1").json["camera"]["areas"]
    assert [(area["name"], area["corners"][0]) for area in areas] == [
        ("High", [0, 0.1]),
        ("Middle", [0.3333, 0.1]),
        ("Low", [0.6666, 0.1]),
    ]
    mark_camera(floor, "overhead")
    assert dealer.get("/api/tables/1").json["camera"]["areas"] == []


def test_a_drawn_seat_keeps_its_cards_when_the_bets_are_amended(floor):
    floor.open_table(seats=3)
    floor.lock({2: 500})
    say_all_set(floor)

    def drawn():
        with floor.casino.reading() as repo:
            return cards_on_the_table(repo, repo.table(1))

    before = drawn()
    floor.do(amend_bets, AmendBets(1, 1, {1: 500, 2: 500}, "Seat 1 was missed"), "dealer", "boss")
    after = drawn()
    assert (list(before), list(after), after[2]) == ([0, 2], [0, 1, 2], before[2])


def test_the_pit_boss_is_told_when_the_cards_are_too_small(boss, picture):
    (warning,) = send(boss, TRIAL, as_frame(picture.reduce(2))).json["warnings"]
    assert re.match("The cards are too small to read well: (8|9|10) pixels", warning)


def test_marks_that_cannot_work_are_refused_and_come_back_as_they_were(floor, boss):
    first, *others = starting_areas(boss)
    a, b, c, d = first["corners"]
    for areas, cause in [
        ([first, *others], "No card is read surely"),
        (others, "Mark one area for each hand"),
        ([first | {"corners": others[2]["corners"]}, *others], "and seat 1 (high) overlap"),
        ([first | {"corners": [a, c, b, d]}, *others], "its corners are crossed"),
        ([first | {"corners": [a, a, a, a]}, *others], "is too small"),
        ([first | {"corners": [a, b, c, [-1, d[1]]]}, *others], "outside the picture"),
        ("areas", "Choose a camera, and mark its areas"),
    ]:
        response = send(boss, PAGE, BLANK_FRAME, areas=json.dumps(areas))
        assert cause in visible_text(response)
        assert json.dumps(areas) in unescape(response.text)
    assert "gave no picture" in send(boss, PAGE, "").text
    assert "Only a demo" in send(boss, PAGE, BLANK_FRAME, mode="drawn").text
    assert boss.get("/api/tables/1/drawn.jpg").status_code == 404
    assert floor.state().camera is None


@pytest.mark.parametrize("game", ["swedish-brag", "banking-six-card-brag"])
def test_marks_that_no_longer_suit_the_table_are_pointed_out_and_not_used(floor, visit, game):
    floor.add_table(seats=2)
    mark_camera(floor, "overhead")
    boss, dealer = visit("boss"), visit("dealer")
    assert "Mark its camera again" not in boss.read("/floor")
    changes = {"rules": load_games()[game].digest, "seats": 3 if game == "swedish-brag" else 2}
    command = ConfigureTable(1, replace(floor.state().settings, **changes))
    floor.do(configure_table, command, "admin")
    assert "Mark its camera again" in boss.read("/floor")
    assert "game or seats have changed" in boss.read(PAGE)

    floor.open_shift()
    floor.take_table()
    floor.lock({1: 500})
    say_all_set(floor)
    problem = dealer.get("/api/tables/1").json["camera"]["problem"]
    assert send_frame(dealer, 1, *open_round(floor), BLANK_FRAME)["error"]["message"] == problem


def test_without_the_extra_the_page_says_what_to_install_and_turns_a_camera_off(
    floor, boss, monkeypatch
):
    mark_camera(floor)
    monkeypatch.setattr(vision, "is_installed", lambda: False)
    form = boss.open_form(PAGE)
    assert "pip install" in form.text
    assert "The camera is off" in form.send(mode="none").text
    assert floor.state().camera is None


def test_the_demos_camera_table_shows_backs_and_then_cards_that_the_reader_reads(tmp_path):
    make_demo(tmp_path, 0, 1, lambda *_: None)
    with closing(open_casino(tmp_path)) as casino:
        dealer, table = Visitor(create_app(casino)), len(cast.TABLES) + 1
        dealer.submit("/sign-in", username="dealer1", password=cast.PASSWORD)
        dealer.submit("/deal", table=table)
        path, headers = f"/api/tables/{table}", {"X-CSRFToken": dealer.csrf_token}
        view = dealer.get(path).json
        bets = {"request_id": uuid4().hex, "moment": view["moment"], "bets": {"1": "5"}}
        dealer.client.post(f"{path}/bets", json=bets, headers=headers)
        opened, url = dealer.get(path).json["round"], view["camera"]["picture_url"]
        backs = {"If-None-Match": dealer.get(url).headers["ETag"]}
        assert dealer.get(url, headers=backs).status_code == 304

        draft = {"round": opened["number"], "round_key": opened["key"], "revision": 1}
        draft |= {"entry": opened["entry"], "all_set": True}
        assert dealer.client.post(f"{path}/draft", json=draft, headers=headers).status_code == 200
        frame = b64encode(dealer.get(url, headers=backs).data).decode()
        for _ in range(2):
            answer = send_frame(dealer, table, opened["number"], opened["key"], frame)
    cards = {place["card"] for hand in answer["hands"].values() for place in hand}
    assert len(cards - {None}) == 12
