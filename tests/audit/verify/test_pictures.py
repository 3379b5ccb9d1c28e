"""What the ledger, the replay and `verify` say of cards that a camera read."""

from datetime import UTC, date, datetime, timedelta
from hashlib import sha256
from io import BytesIO
from zipfile import ZipFile

import pytest

from dealer_assist.audit.verify.bundle import verify_bundle
from dealer_assist.audit.verify.live import verify_casino
from dealer_assist.audit.verify.signatures import read_trust
from dealer_assist.floor import events as ev
from dealer_assist.floor.cameras import pictures
from dealer_assist.floor.registry import exception_code
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.web.schedule import chores
from tests.support.evidence import Bundle, blamed, keys_of, run
from tests.support.floor import BANK, LOSER, WINNER
from tests.support.frames import MODEL, mark_camera, say_all_set, show
from tests.support.verify import assert_verifies

HANDS = {0: BANK, 1: WINNER, 2: LOSER}


def deal(floor, when):
    floor.clock.now = when
    floor.open_table()
    mark_camera(floor, "overhead")
    floor.lock({1: 500, 2: 500})
    say_all_set(floor)
    return floor


@pytest.fixture
def table(floor):
    """`verify` goes by the real date."""
    return deal(floor, datetime.now(UTC))


def kept_files(floor):
    return sorted((floor.casino.folder / "pictures").rglob("*.jpg"))


@pytest.mark.parametrize(
    ("seen", "sources", "exception"),
    [
        (WINNER, "read read read read read read", None),
        ("6d 6s 6h / Ac As / Ad", "read read read read read read", None),
        ("6s 8h? 6d / As / Ad", "read typed read read typed read", None),
        ("6s 8h? 8d / As Ac / Ad", "read typed changed read read read", "read-changed"),
        # The same cards in other hands are another setting.
        ("6s 6h Ad / As Ac / 6d", "read read changed read read changed", "read-changed"),
    ],
)
def test_each_card_is_recorded_as_read_typed_or_changed(table, seen, sources, exception):
    show(table, {1: seen})
    entry = table.settle(HANDS)
    (read,) = entry.data.reads
    assert (read.holder, " ".join(read.sources), read.model) == (1, sources, MODEL)
    assert read.picture == sha256(seen.encode()).hexdigest()
    assert exception_code(entry) == exception
    assert "Pictures: 1 as they were recorded." in assert_verifies(table.casino).notes


def test_the_house_way_may_set_read_cards_as_it_likes(table):
    show(table, {0: "7h 8d Js 9c Qd Kh"})
    assert table.settle(HANDS).data.reads[0].sources == ("read",) * 6


def test_a_void_keeps_what_was_read_and_only_the_best_picture(table, visit):
    show(table, {1: "6s / /"})
    show(table, {1: WINNER})
    (read,) = table.void().data.reads
    assert (" ".join(read.sure), read.sources) == ("6s 6h 6d As Ac Ad", ())
    assert [file.read_text() for file in kept_files(table)] == [WINNER]
    assert "Read surely: 6♠ 6♥ 6♦ A♠ A♣ A♦" in visit("boss").read("/rounds/1")
    assert_verifies(table.casino)


def test_a_changed_read_is_shown_and_counted_against_its_dealer(table, visit):
    show(table, {1: "6s 6h 8d / As Ac / Ad"})
    table.settle(HANDS)
    boss = visit("boss")
    assert "at seat 1 the camera read 8d, and the dealer entered 6d" in boss.read("/exceptions")
    header, row = boss.get("/dealers?format=csv").text.splitlines()
    assert (header.split(",")[-1], row.split(",")[-1]) == ("Reads changed", "1")
    assert 'src="/rounds/1/pictures/1"' in boss.get("/rounds/1").text
    assert boss.get("/rounds/1/pictures/1").data == b"6s 6h 8d / As Ac / Ad"
    assert boss.get("/rounds/1/pictures/2").status_code == 404


def test_a_signed_entry_cannot_hide_a_change(table, tmp_path):
    show(table, {1: "6s 6h 8d / As Ac / Ad"})
    index = table.settle(HANDS).index
    bundle = Bundle(table.casino, tmp_path / "bundle")
    bundle.change(index, "data.reads.0.sources.2", "read")
    bundle.sign()
    assert blamed(bundle.verify()) == [("wrong-settlement", index)]


def test_a_changed_picture_and_a_missing_one_are_faults(table, visit):
    show(table, {1: WINNER, 2: LOSER})
    index = table.settle(HANDS).index
    first, second = kept_files(table)
    first.write_bytes(b"another")
    second.unlink()
    findings = verify_casino(table.casino.folder)
    assert blamed(findings) == [("picture-changed", index), ("picture-missing", index)]
    assert "a picture of round 1 is missing" in str(findings.faults)
    boss = visit("boss")
    assert "has been changed since" in (page := boss.read("/rounds/1"))
    assert "The picture is missing" in page
    assert {boss.get(f"/rounds/1/pictures/{seat}").status_code for seat in (1, 2)} == {404}


def test_an_expired_picture_is_deleted_and_is_no_fault(floor, app):
    deal(floor, datetime.now(UTC) - timedelta(31))
    show(floor, {1: WINNER})
    last_day = date.fromisoformat(floor.settle(HANDS).data.reads[0].kept_until)
    _, delete_old_pictures = chores(app)["deleting old pictures"]
    floor.clock.advance(days=(last_day - floor.clock().date()).days)
    delete_old_pictures()
    assert kept_files(floor)
    floor.clock.advance(days=1)
    delete_old_pictures()
    assert not kept_files(floor)
    assert "Pictures: 1 expired." in assert_verifies(floor.casino).notes


def test_a_dispute_keeps_its_round_s_pictures_until_well_after_its_decision(table, app, visit):
    for days in (0, 1, 0):
        if not table.state().open_round:
            table.lock({1: 500, 2: 500})
            say_all_set(table)
        show(table, {1: WINNER})
        table.settle(HANDS)
        table.clock.advance(days=days)
    table.do(record_event, ev.DisputeOpened(1, 1, ev.Claim("A prial", 500, 1)), "boss")
    _, delete_old_pictures = chores(app)["deleting old pictures"]

    def rounds_kept_after(days):
        table.clock.advance(days=days)
        delete_old_pictures()
        return sorted(int(file.name.split("-")[0]) for file in kept_files(table))

    assert rounds_kept_after(100) == [1, 3]
    assert rounds_kept_after(0) == [1]
    assert visit("boss").get("/rounds/1/pictures/1").status_code == 200
    table.do(record_event, ev.DisputeDecided(1, 1, ev.Decision("rejected", "No", 0, ())), "boss")
    assert rounds_kept_after(29) == [1]
    assert rounds_kept_after(2) == []
    assert not list((table.casino.folder / "pictures").iterdir())


@pytest.mark.parametrize("trouble", ["full", "unwritable"])
def test_a_store_that_takes_no_pictures_stops_no_round(table, visit, monkeypatch, trouble):
    if trouble == "full":
        monkeypatch.setattr(pictures, "SPARE_BYTES", 1 << 62)
    else:
        (table.casino.folder / "pictures").touch()
    assert show(table, {1: WINNER}) == {1: "6s 6h 6d As Ac Ad"}
    assert table.settle(HANDS).data.reads[0].kept_until == ""
    assert any("1 never kept" in note for note in assert_verifies(table.casino).notes)
    assert ("are not being kept" in visit("boss").read("/floor")) == (trouble == "full")


def test_an_export_takes_the_pictures_along_when_asked(table, visit, tmp_path):
    show(table, {1: WINNER})
    index, trust = table.settle(HANDS).index, read_trust(keys_of(table.casino), ())
    run("export", tmp_path / "bare", "--data", table.casino.folder)
    assert any("1 not checked" in note for note in verify_bundle(tmp_path / "bare", trust).notes)
    zipped = visit("regulator").get("/integrity/bundle.zip?pictures=1").data
    ZipFile(BytesIO(zipped)).extractall(whole := tmp_path / "whole")
    assert "Pictures: 1 as they were recorded." in verify_bundle(whole, trust).notes
    next(whole.rglob("*.jpg")).write_bytes(b"another")
    assert blamed(verify_bundle(whole, trust)) == [("picture-changed", index)]


def test_a_move_carries_the_pictures_and_a_lost_one_does_not_stop_it(table, tmp_path):
    show(table, {1: WINNER, 2: LOSER})
    table.settle(HANDS)
    kept_files(table)[0].unlink()
    (key,) = keys_of(table.casino)
    assert run("export", tmp_path / "move", "--move", "--data", table.casino.folder).exit_code == 0
    assert run("import", tmp_path / "move", "--key", key, "--data", tmp_path / "new").exit_code == 0
    assert len([*(tmp_path / "new" / "pictures").rglob("*.jpg")]) == 1
