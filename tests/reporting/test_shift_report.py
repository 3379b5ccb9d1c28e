from base64 import b64encode
from datetime import date
from io import BytesIO

import pytest
from pypdf import PdfReader

from dealer_assist.floor.casino import open_casino
from dealer_assist.floor.shifts.details import shift_details
from dealer_assist.ledger.store import load_tree
from dealer_assist.reporting.day_report import day_report
from dealer_assist.reporting.shift_report import shift_report
from tests.support.floor import BANK, FLOAT, KINGS, LOSER, QUEENS, WINNER, Floor
from tests.support.pdf import pdf_pages, pdf_text


def report(floor, shift=1, hands=False):
    with floor.casino.reading() as repo:
        return shift_report(floor.casino, repo, floor.shift(shift), "Test Boss", hands=hands)


def gaming_day(floor, day=6):
    with floor.casino.reading() as repo:
        return pdf_text(day_report(floor.casino, repo, date(2026, 3, day), "Test Boss"))


def test_page_one_has_the_totals_the_reconciliation_and_the_ledgers_root(floor):
    floor.open_table()
    floor.play({0: BANK, 1: LOSER}, bet=4000)
    floor.play({0: BANK, 1: WINNER}, bet=1999)
    floor.lock({1: 700})
    floor.void()
    floor.close_shift(tray=FLOAT + 2001 - 10_000)
    assert "Counted win awaiting drop Variance awaiting drop" in pdf_pages(report(floor))[0]
    assert "Drop awaiting drop Win awaiting drop" in gaming_day(floor)
    floor.count_drop(10_000)
    page = pdf_pages(report(floor))[0]
    for figures in (
        "Rounds 2 Amount bet £59.99 Expected win +£20.01 Counted win +£20.01 Variance £0.00",
        "Hold (win / drop) 20.0%",
        "Taken from losing hands £40.00 Paid to winning hands £19.99 House result +£20.01",
        "Voided rounds: 1",
        "Pit boss Manager Date",
        "Made 6 Mar 2026 19:00 GMT by Test Boss",
    ):
        assert figures in page
    with floor.casino.reading() as repo:
        assert b64encode(load_tree(repo.connection).root()).decode() in page
    assert "DEMO" not in page
    assert "Table 1" + " £100.00 +£20.01 20.0%" * 3 in gaming_day(floor)


def test_a_correction_after_sign_off_is_an_amendment_and_the_signed_figures_stay(floor):
    floor.open_table()
    floor.play({0: BANK, 1: LOSER})
    floor.close_shift(tray=FLOAT + 1000)
    floor.count_drop(0)
    floor.sign_off()
    floor.open_shift()
    floor.take_table()
    floor.correct(1, {0: BANK, 1: WINNER}, reason="the tape shows a prial")
    first_page, details = pdf_pages(report(floor))
    assert "Expected win +£10.00 Counted win +£10.00 Variance £0.00" in first_page
    assert "come to -£20.00 in chips moved, for an amended expected win of -£10.00" in first_page
    assert "Amendments" in details
    assert "the tape shows a prial" in details
    assert "Corrections -£20.00" in pdf_pages(report(floor, shift=2))[0]
    with floor.casino.reading() as repo:
        assert shift_details(floor.casino, repo, floor.shift(2)).running_result == [-2000]


def test_every_hand_is_listed_only_if_asked_under_repeated_headers(floor):
    floor.open_table()
    for bet in range(101, 131):
        floor.play({0: BANK, 1: WINNER, 2: LOSER}, bet=bet)
    assert len(pdf_pages(report(floor))) == 2
    pages = pdf_pages(report(floor, hands=True))
    assert len(pages) > 3
    assert all("Seat Player Cards Outcome Bet Fee Net" in page for page in pages[2:])
    assert all(f"Page {number} of {len(pages)}" in page for number, page in enumerate(pages, 1))
    for bet in range(1, 31):
        assert f"6♠ 6♥ 6♦ / A♠ A♣ / A♦ win £1.{bet:02} +£1.{bet:02}" in " ".join(pages)


@pytest.mark.parametrize(
    ("note", "part", "times"),
    [
        *((note, note, 3) for note in ("S&P <i>", "Zoë Łukasz", '<img src="x"/> &amp;')),
        ("Ж" * 2000, "Ж", 4000),
        ("word\n" * 399 + "end", "word", 798),
    ],
    ids=["markup", "accents", "image", "one long word", "many lines"],
)
def test_a_note_or_name_appears_literally(tmp_path, note, part, times):
    floor = Floor(tmp_path / "named", name="Zoë & <Łukasz>")
    floor.open_table(name="S&P <b>")
    floor.lock({1: 100})
    floor.void("other", note=note)
    floor.close_shift()
    floor.count_drop(0)
    floor.sign_off(explanation=note)
    text = pdf_text(report(floor))
    assert "Zoë & <Łukasz>" in text
    assert "Shift report: S&P <b>, shift 1" in text
    assert text.count(part) >= times


def test_a_character_that_the_font_lacks_is_named_not_lost(floor):
    floor.open_table(name="桌 1")
    assert "[U+684C] 1" in pdf_text(report(floor))


def test_reports_say_when_there_was_no_activity(floor):
    floor.open_table()
    floor.close_shift()
    assert "There was no activity in this shift" in pdf_text(report(floor, hands=True))
    assert "There was no activity on this gaming day" in gaming_day(floor, day=5)


def test_a_currency_with_no_minor_unit_in_its_own_time_zone(tmp_path):
    floor = Floor(tmp_path / "tokyo", currency="JPY", locale="ja_JP", zone="Asia/Tokyo")
    floor.open_table()
    floor.play({0: BANK, 1: LOSER}, bet=5000)
    page = pdf_pages(report(floor))[0]
    assert "Amount bet ¥5,000 Expected win +¥5,000" in page
    assert "gaming day 2026/03/06 · 2026/03/07 04:00 JST" in page


@pytest.mark.parametrize(("paper", "size"), [("A4", (595, 842)), ("Letter", (612, 792))])
def test_the_fullest_first_page_still_holds_its_signatures_and_seal(floor, paper, size):
    (floor.casino.folder / "casino.toml").write_text(f'paper = "{paper}"')
    floor.casino.close()
    floor.casino = open_casino(floor.casino.folder, floor.clock)
    floor.open_table("bragge-5", name="W" * 40)
    floor.close_shift()
    floor.open_shift()
    floor.take_table()
    floor.play({1: KINGS, 2: QUEENS})
    floor.finish_shift()
    floor.amend("opener", 100 * FLOAT, 2, dealer=None, absent="went home")
    floor.sign_off(2, "WORDY " * 300)
    floor.open_shift()
    floor.take_table()
    floor.correct(1, {1: QUEENS, 2: KINGS})
    pdf = report(floor, 2)
    assert tuple(map(round, PdfReader(BytesIO(pdf)).pages[0].mediabox[2:])) == size
    with floor.casino.reading() as repo:
        assert b64encode(load_tree(repo.connection).root()).decode() in pdf_pages(pdf)[0]
