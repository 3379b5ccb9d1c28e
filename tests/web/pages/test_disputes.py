from datetime import UTC, datetime
from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader

from dealer_assist.floor import events as ev
from dealer_assist.floor.cameras.pictures import PictureStore
from dealer_assist.floor.unit_of_work import record_event
from tests.support.client import spreadsheet
from tests.support.evidence import keys_of, run
from tests.support.floor import BANK, LOSER, SPLIT_POT, WINNER, refused
from tests.support.frames import mark_camera, say_all_set, show
from tests.support.pdf import pdf_pages, pdf_text
from tests.support.verify import assert_verifies

CLAIM = {"words": "Zoë <b> had a prial", "amount": "£20", "seat": "1"}
UPHELD = {"outcome": "upheld", "awarded": "20", "grounds": "The tape shows three sixes"}


@pytest.fixture
def boss(floor, visit):
    """Has opened dispute 1, on round 1."""
    floor.open_table()
    floor.play({0: BANK, 1: LOSER})
    visitor = visit("boss")
    assert "Dispute 1 is open" in visitor.open_form("/rounds/1/dispute").send(**CLAIM).text
    return visitor


def test_an_open_dispute_shows_until_it_is_decided(floor, boss):
    floor.finish_shift(explanation="looked into")
    summary = "Open disputes about this shift's rounds: 1, claiming £20.00."
    assert "Table 1 Dispute 1 about round 1 is open, for £20.00" in boss.read("/floor")
    assert summary in boss.read("/shifts/1")
    assert summary in pdf_pages(boss.get("/shifts/1/report.pdf").data)[0]
    assert CLAIM["words"] in boss.read("/rounds/1")
    assert CLAIM["words"] in boss.read("/exceptions?table=1&dealer=dealer&kind=dispute")
    boss.open_form("/disputes/1/decision").send(outcome="rejected", grounds="The tape is clear")
    assert "Dispute 1" not in boss.read("/floor")
    report = pdf_text(boss.get("/shifts/1/report.pdf").data)
    assert (summary in report, "rejected" in report) == (False, True)
    assert floor.shift().stage == "signed off"


def test_an_award_is_pointed_out_until_its_correction_is_linked(floor, boss):
    assert "no correction is linked" in boss.open_form("/disputes/1/decision").send(**UPHELD).text
    linked = {"corrections": floor.correct(1, {0: BANK, 1: WINNER}).index, "reason": "now paid"}
    page = boss.open_form("/disputes/1/decision").send(**UPHELD | linked | {"awarded": "200"})
    assert "awards £200.00, but the linked corrections paid £20.00" in page.text
    page = boss.open_form("/disputes/1/decision").send(**UPHELD | linked)
    assert ("Paid by linked corrections £20.00" in page.text, "awards" in page.text) == (
        True,
        False,
    )
    assert_verifies(floor.casino)


def test_each_figure_can_be_put_right_and_a_double_tap_records_once(floor, boss):
    for path, typed in (
        ("/disputes/1/claim", CLAIM | {"amount": "25", "seat": "", "reason": "misheard"}),
        ("/disputes/1/decision", UPHELD),
        ("/disputes/1/decision", {"outcome": "open", "reason": "wrong dispute"}),
        ("/rounds/1/dispute", CLAIM),
    ):
        form, size = boss.open_form(path), floor.size()
        assert [form.send(**typed).status, form.send(**typed).status] == [200, 200]
        assert floor.size() == size + 1
    rows = spreadsheet(boss.get("/disputes?format=csv"))
    assert [(row["Claimed"], row["Status"]) for row in rows] == [
        ("20.00", "open"),
        ("25.00", "open"),
    ]
    assert "seat 1 claims £20.00" in boss.read("/disputes/1")
    assert_verifies(floor.casino)


@pytest.mark.parametrize(
    ("path", "typed"), [("/disputes/1/decision", UPHELD), ("/rounds/1/dispute", CLAIM)]
)
def test_a_second_pit_boss_is_shown_what_the_first_did(floor, boss, visit, path, typed):
    stale = visit("boss2").open_form(path)
    boss.open_form(path).send(**typed)
    size, page = floor.size(), stale.send(**typed)
    assert (page.status, "has changed" in page.text, floor.size()) == (409, True, size)


@pytest.mark.parametrize(
    ("path", "typed", "message"),
    [
        ("/rounds/1/dispute", CLAIM | {"amount": "lots"}, "amount claimed"),
        ("/rounds/1/dispute", CLAIM | {"words": " "}, "claim is needed"),
        ("/rounds/1/dispute", CLAIM | {"seat": "99"}, "seat is from 1"),
        ("/disputes/1/decision", UPHELD | {"outcome": ""}, "Choose whether"),
        ("/disputes/1/decision", UPHELD | {"outcome": "rejected"}, "Nothing is awarded"),
        ("/disputes/1/decision", UPHELD | {"corrections": "3"}, "only corrections of round 1"),
        ("/disputes/1/claim", CLAIM | {"reason": "none"}, "changes nothing"),
    ],
)
def test_bad_input_is_refused_with_its_cause(floor, boss, path, typed, message):
    size, page = floor.size(), boss.open_form(path).send(**typed)
    assert (message in page.text, floor.size()) == (True, size)


def test_the_ledger_admits_no_dispute_out_of_order(floor, boss):
    floor.play({0: BANK, 1: LOSER})
    claim, decision = ev.Claim("short", 100), ev.Decision("rejected", "no")
    for event, actor, code in (
        (ev.DisputeOpened(2, 1, claim), "dealer", "forbidden"),
        (ev.DisputeOpened(1, 1, claim), "boss", "conflict"),
        (ev.DisputeOpened(2, 9, claim), "boss", "not-found"),
        (ev.DisputeDecided(1, 2, decision), "boss", "conflict"),
        (ev.DecisionAmended(1, 1, decision, None, "why"), "boss", "conflict"),
    ):
        with refused(code):
            floor.do(record_event, event, actor)
    floor.do(record_event, ev.DisputeDecided(1, 1, decision), "boss")
    with refused("conflict"):
        floor.do(record_event, ev.DisputeDecided(1, 1, decision), "boss")


def test_the_pdf_holds_everything_and_both_it_and_its_receipt_verify(floor, boss, tmp_path):
    correction = floor.correct(1, {0: BANK, 1: WINNER}, reason="misread sixes")
    boss.open_form("/disputes/1/decision").send(**UPHELD, corrections=correction.index)
    pdf = boss.get("/disputes/1/report.pdf").data
    for words in (
        *(CLAIM["words"], UPHELD["grounds"], "misread sixes", "Rules in force: Swedish Brag"),
        *("as first settled", "TAKE £10.00", "as corrected", "PAY £10.00", "No camera read"),
    ):
        assert words in pdf_text(pdf)
    (receipt,) = PdfReader(BytesIO(pdf)).attachments["round-1.json"]

    def verify(name, data):
        (tmp_path / name).write_bytes(data)
        return run("verify", tmp_path / name, "--key", keys_of(floor.casino)[0])

    assert verify("dispute.pdf", pdf).exit_code == 0
    checked = verify("round-1.json", receipt)
    assert (checked.exit_code, "misread sixes" in checked.output) == (0, True)
    assert verify("round-1.json", receipt.replace(b"misread", b"misdealt")).exit_code == 1


def test_the_pdf_replays_bragge_a_void_and_an_open_round(floor, visit):
    floor.open_table("bragge-8")
    floor.play(SPLIT_POT)
    floor.lock([1, 2])
    floor.void()
    floor.lock([1, 2])
    boss = visit("boss")
    for number, words in enumerate(("Pot £2.00", "Void, bets returned", "still open"), 1):
        boss.open_form(f"/rounds/{number}/dispute").send(**CLAIM)
        assert words in pdf_text(boss.get(f"/disputes/{number}/report.pdf").data)


def test_the_pdf_has_each_sound_picture_and_names_a_changed_one(floor, visit, monkeypatch):
    jpeg, keep = BytesIO(), PictureStore.keep
    Image.new("RGB", (640, 360), "green").save(jpeg, "JPEG")
    monkeypatch.setattr(
        PictureStore,
        "keep",
        lambda store, round_, _, until: keep(store, round_, jpeg.getvalue(), until),
    )
    floor.clock.now = datetime.now(UTC)
    floor.open_table()
    mark_camera(floor, "overhead")
    floor.lock({1: 500})
    say_all_set(floor)
    show(floor, {1: "6s 6h 8d / As Ac / Ad"})
    floor.settle({0: BANK, 1: WINNER})
    boss = visit("boss")
    boss.open_form("/rounds/1/dispute").send(**CLAIM)

    def pictures_and_text():
        pdf = boss.get("/disputes/1/report.pdf").data
        pages = PdfReader(BytesIO(pdf)).pages
        return [each.image.size for page in pages for each in page.images], pdf_text(pdf)

    pictures, text = pictures_and_text()
    assert (pictures, "6♦ changed" in text) == ([(640, 360)], True)
    (file,) = (floor.casino.folder / "pictures").rglob("*.jpg")
    file.write_bytes(b"other")
    pictures, text = pictures_and_text()
    assert (pictures, "The picture has been changed" in text) == ([], True)
