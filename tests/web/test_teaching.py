"""Teaching the reader a deck, from the pit boss's pages to the reads of a round."""

import re
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from dealer_assist import vision
from dealer_assist.errors import RefusalError
from dealer_assist.floor import events as ev
from dealer_assist.floor.cameras.teaching import taught_model
from dealer_assist.floor.requests import Request
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.rules.cards import CARD_TEXT
from dealer_assist.vision import lesson as lessons
from dealer_assist.vision.reader import SHIPPED_MODEL, model_digest
from dealer_assist.vision.taught import keep_layer, reader_of
from tests.support.evidence import run
from tests.support.floor import BANK, WINNER
from tests.support.frames import as_frame, mark_camera, open_round, say_all_set
from tests.support.strange_deck import as_png, strange_picture

TAUGHT, TESTED = ("Jc Qd 8s Jh Qs 2d", "Qc Js Qh 9c Jd 8h"), "Qh 8d Js Qc Jd 5c"
SCORE = ev.ReaderScore(cards=6, found=5, sure=4, wrong=0)


@pytest.fixture
def boss(visit):
    return visit("boss")


def upload(boss, file, name="deck.png"):
    return boss.submit("/teaching/pictures", picture=(BytesIO(file), name))


def answers(floor, page, names):
    """As a person would: each card's top left corner is named, and the rest are left out."""
    sample = lessons.Lesson(floor.casino.folder / "lesson").sample(page.rpartition("/")[2])
    typed = {}
    for number, spot in enumerate(sample.spots):
        x, y, _, down = min(spot.places, key=lambda place: place[1])
        is_top_left = y < 75 and down > 12 and abs((x - 10) % 60 - 30) < 12
        typed[f"spot_{number}"] = names.split()[int(x - 10) // 60] if is_top_left else "left out"
    return typed


def show(floor, boss, names, use, degrees=0):
    page = upload(boss, as_png(strange_picture(names, degrees)), f"{use}.png").json["page"]
    return boss.open_form(page).send(use=use, **answers(floor, page, names))


def form_of(boss, action):
    """The hidden fields of the form that the overview now offers for an action."""
    forms = boss.get("/teaching").text.split("<form")
    (form,) = (each for each in forms if f'name="action" value="{action}"' in each)
    return dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', form))


def send(boss, form):
    return boss.client.post("/teaching", data=form, follow_redirects=True)


def model_in_use(floor):
    with floor.casino.reading() as repo:
        return taught_model(repo)


def read_with(folder, model):
    reads = reader_of(folder / "reader", model).read(strange_picture(TESTED), 18)
    return {CARD_TEXT[read.card] for read in reads}


def adopt(floor, model, actor="boss", after=SCORE):
    record_event(floor.casino, Request(actor), ev.ReaderTaught(model, SCORE, after))


def test_a_strange_deck_is_taught_adopted_backed_up_and_undone(floor, boss, tmp_path):
    for names in TAUGHT:
        show(floor, boss, names, "teach")
    assert "40 cards still to show" in show(floor, boss, TESTED, "test", degrees=4).text
    assert "made the reader better" in send(boss, form_of(boss, "try")).text
    assert model_in_use(floor) == ""

    size, adoption = floor.size(), form_of(boss, "adopt")
    assert [send(boss, adoption).status_code for _ in range(2)] == [200, 200]
    assert floor.size() == size + 1
    assert not (floor.casino.folder / "lesson").exists()
    with floor.casino.reading() as repo:
        taught = repo.entry(ev.ReaderTaught, size).data
    assert taught.before.found <= 2
    assert (taught.after.cards, taught.after.found, taught.after.wrong) == (6, 6, 0)
    assert read_with(floor.casino.folder, "") & {"Js", "Jd"} == set()

    assert run("backup", tmp_path / "backup").exit_code == 0
    assert run("restore", tmp_path / "backup", "--data", tmp_path / "new").exit_code == 0
    assert read_with(tmp_path / "new", model_in_use(floor)) == set(TESTED.split())

    undoing = form_of(boss, "undo")
    assert [send(boss, undoing).status_code for _ in range(2)] == [200, 200]
    assert (floor.size(), model_in_use(floor)) == (size + 2, "")
    assert taught.model[:12] in boss.read("/exceptions")
    assert run("verify").exit_code == 0


def test_a_rounds_reads_name_the_reader_that_was_taught(floor, visit):
    np.save(layer := BytesIO(), np.load(SHIPPED_MODEL / "last-layer.npy") * 2)
    keep_layer(floor.casino.folder / "reader", layer.getvalue())
    adopt(floor, model := model_digest(layer.getvalue()))
    floor.open_table()
    mark_camera(floor)
    floor.lock({1: 500})
    say_all_set(floor)
    dealer, (number, key) = visit("dealer"), open_round(floor)
    picture = as_frame(strange_picture("8s"))
    body = {"round": number, "round_key": key, "holders": [1], "picture": picture}
    for _ in range(2):
        dealer.client.post(
            "/api/tables/1/frame", json=body, headers={"X-CSRFToken": dealer.csrf_token}
        )
    assert [read.model for read in floor.settle({0: BANK, 1: WINNER}).data.reads] == [model]


def test_a_result_is_not_adopted_once_an_answer_has_changed(floor, boss):
    show(floor, boss, "Jc", "teach")
    show(floor, boss, "Js", "test")
    send(boss, form_of(boss, "try"))
    adoption, discarding = form_of(boss, "adopt"), form_of(boss, "discard")
    page = re.search(r'href="(/teaching/pictures/\w+)"', boss.get("/teaching").text)[1]
    boss.open_form(page).send(use="teach", **answers(floor, page, "Qc"))
    assert [send(boss, form).status_code for form in (adoption, discarding)] == [409, 409]
    assert model_in_use(floor) == ""
    assert "test.png" not in send(boss, form_of(boss, "discard")).text


def test_cards_that_have_not_moved_cannot_test_their_own_teaching(floor, boss):
    show(floor, boss, "8s 2d", "teach")
    refused = show(floor, boss, "8s 2d", "test", degrees=1)
    assert (refused.status, "laid out afresh" in refused.text) == (409, True)
    assert "to test with" in boss.submit("/teaching", action="try").text


def test_a_picture_that_cannot_be_used_is_refused_with_its_cause(boss, monkeypatch):
    picture = as_png(strange_picture("8s"))
    assert "not a JPEG" in upload(boss, b"notes").json["problem"]
    assert "No card" in upload(boss, as_png(Image.new("RGB", (80, 80)))).json["problem"]
    page = upload(boss, picture, "<b>deck.png").json["page"]
    assert "&lt;b&gt;deck.png" in boss.get(page).text
    assert boss.get(f"{page}/0.jpg").mimetype == "image/jpeg"
    assert "added already" in upload(boss, picture).json["problem"]
    monkeypatch.setattr(lessons, "MAX_PICTURES", 1)
    assert "at most 1" in upload(boss, picture + b" ").json["problem"]
    boss.submit(page, action="remove")
    assert boss.get(page).status_code == boss.get(f"{page}/0.jpg").status_code == 404


def test_a_mistyped_card_keeps_the_other_answers(floor, boss):
    page = upload(boss, as_png(strange_picture("8s"))).json["page"]
    refused = boss.open_form(page).send(use="test", missed="Xx", **answers(floor, page, "9h"))
    assert "'Xx' is not a card" in refused.text
    assert re.search(r'value="9h"[^>]* selected', refused.html)


def test_a_reader_that_cannot_be_saved_is_not_adopted(floor, boss):
    lesson, score = lessons.Lesson(floor.casino.folder / "lesson"), lessons.Score(1, 1, 1, 0)
    (floor.casino.folder / "lesson").mkdir()
    lesson.keep_trial(lessons.Trial(lessons.basis_of([], ""), "a" * 64, b"layer", score, score))
    (floor.casino.folder / "reader").write_text("a file in the folder's place")
    assert "could not write" in send(boss, form_of(boss, "adopt")).text
    assert (model_in_use(floor), lesson.trial("").last_layer) == ("", b"layer")


def test_undoing_goes_back_one_teaching_at_a_time(floor, boss):
    adopt(floor, "a" * 64)
    stale = form_of(boss, "undo")
    adopt(floor, "b" * 64)
    assert "is missing or changed" in boss.read("/teaching")
    assert send(boss, stale).status_code == 409
    with pytest.raises(RefusalError, match="not the one in use"):
        record_event(floor.casino, Request("boss"), ev.TeachingUndone("a" * 64))
    send(boss, form_of(boss, "undo"))
    assert model_in_use(floor) == "a" * 64
    assert run("verify").exit_code == 0


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"model": "../x"}, "not a digest"),
        ({"model": "a" * 64, "actor": "dealer"}, "may not record"),
        ({"model": "a" * 64, "after": ev.ReaderScore(6, 7, 7, 0)}, "do not add up"),
    ],
)
def test_the_ledger_refuses_an_impossible_teaching(floor, entry, message):
    with pytest.raises(RefusalError, match=message):
        adopt(floor, **entry)


def test_without_the_extra_the_page_says_what_to_install_and_still_undoes(floor, boss, monkeypatch):
    adopt(floor, "a" * 64)
    monkeypatch.setattr(vision, "is_installed", lambda: False)
    assert "pip install" in boss.read("/teaching")
    assert "pip install" in upload(boss, b"").json["problem"]
    send(boss, form_of(boss, "undo"))
    assert model_in_use(floor) == ""
