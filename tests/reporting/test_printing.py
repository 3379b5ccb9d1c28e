"""Money, dates and names in the PDFs, whatever the script."""

from contextlib import closing
from datetime import date
from unicodedata import normalize

import pytest
import tzdata

from dealer_assist.catalog import load_games
from dealer_assist.floor.rounds.queries import RoundFilter
from dealer_assist.reporting.day_report import day_report
from dealer_assist.reporting.game_math import game_math_pdf
from dealer_assist.reporting.house_edge import house_edge_pdf
from dealer_assist.reporting.month_report import month_report
from dealer_assist.reporting.shift_report import shift_report
from dealer_assist.reporting.style import REGULAR, can_print, drawable, wrapped
from tests.support.floor import BANK, WINNER, Floor
from tests.support.locales import AWKWARD_THEN_ALL, formats_in
from tests.support.pdf import pdf_text


def seen(text):
    return text.replace("￥", "¥").replace("\u200e", "")


@pytest.mark.parametrize("locales", AWKWARD_THEN_ALL)
def test_every_locales_money_and_dates_are_drawn_as_written(locales):
    for own in formats_in(locales):
        formats = own.limited_to(can_print)
        days = [formats.day(date(2026, month, 28)) for month in range(1, 13)]
        days.append(formats.month("2026-03"))
        for text in (formats.money(-12_345_678), formats.percent(-0.5), *days):
            drawn = drawable(f"at {text} by אב")
            assert seen(drawn) == seen(f"at {text} by בא"), own.locale


def test_every_pdf_falls_back_on_the_currencys_code_and_iso_dates(tmp_path):
    floor = Floor(tmp_path / "casino", currency="BDT", locale="bn_BD")
    floor.open_table()
    floor.play({0: BANK, 1: WINNER}, bet=1250)
    with closing(floor.casino) as casino, casino.reading() as repo:
        pdfs = (
            shift_report(casino, repo, floor.shift(1), "Boss", hands=True),
            day_report(casino, repo, date(2026, 3, 6), "Boss"),
            month_report(casino, repo, "2026-03", "Boss"),
            house_edge_pdf(casino, repo, RoundFilter(), "Boss"),
            game_math_pdf(casino, repo, load_games()["swedish-brag"], "Boss"),
        )
    texts = [pdf_text(pdf) for pdf in pdfs]
    assert "12.50 BDT" in texts[0]
    assert f"tzdata {tzdata.IANA_VERSION}" in texts[0]
    assert all("Made 2026-03-06 19:00" in text and "[U+" not in text for text in texts)


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        ("דוד כהן", "ןהכ דוד"),
        ("שולחן 12 (גדול)", "(לודג) 12 ןחלוש"),
        ("Signed off by דוד כהן, 3 Oct 2026", "Signed off by ןהכ דוד, 3 Oct 2026"),
        ("דוד paid £12.50", "דוד paid £12.50"),
        ("Dana\u200f 10 20 by אב", "Dana 10 20 by בא"),
        ("محمد", "\ufeaa\ufee4\ufea4\ufee3"),
        ("a \u202e12 אב", "a [U+202E]12 בא"),
    ],
)
def test_right_to_left_text_is_put_in_order(text, from_the_left):
    assert drawable(text) == from_the_left


def test_arabic_and_urdu_names_lose_no_letter():
    for name in ("عبد الله", "فاطمة الزهراء", "پرویز"):
        assert sorted(normalize("NFKC", drawable(name))) == sorted(name)


def test_the_first_words_stay_on_the_first_line():
    assert wrapped("אחת שתיים שלוש ארבע", REGULAR, 10, 60) == ["םייתש תחא", "עברא שולש"]


def test_any_character_beside_hebrew_can_be_drawn():
    for start in (*range(0, 0x900, 0x100), 0x2000, *range(0xFB00, 0x10000, 0x100)):
        assert "בא" in drawable("אב x" + "".join(map(chr, range(start, start + 0x100))))
