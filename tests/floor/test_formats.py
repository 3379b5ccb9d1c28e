import json
import os
import subprocess
import sys
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import pytest
import tzdata
from babel import localedata
from hypothesis import given
from hypothesis import strategies as st

from dealer_assist.audit.verify.live import verify_casino
from dealer_assist.floor.admin.founding import casino_profile
from dealer_assist.floor.casino import open_casino
from dealer_assist.floor.events import CasinoFounded
from dealer_assist.floor.formats import Formats
from dealer_assist.ledger.store import body_at
from tests.support.floor import Floor, refused
from tests.support.locales import AMOUNTS, AWKWARD_THEN_ALL, formats_in


def formats_of(currency, locale):
    return Formats(casino_profile("Casino", currency, "UTC", locale))


US, GERMAN, FRENCH = (
    formats_of("USD", "en_US"),
    formats_of("EUR", "de_DE"),
    formats_of("EUR", "fr_FR"),
)
SWISS, JAPANESE = formats_of("CHF", "de_CH"), formats_of("JPY", "ja_JP")
OTHERS = [formats_of("INR", "en_IN"), formats_of("SEK", "sv_SE"), formats_of("BHD", "en_001")]


@pytest.mark.parametrize(
    ("formats", "typed", "minor"),
    [
        *((US, typed, 2500) for typed in ("25", " 25 ", "$25", "$ 25.00", "25 usd", "25.", "+25")),
        (US, "1,000", 100_000),
        (US, "19.99", 1999),
        (US, ".5", 50),
        (US, "-$75.63", -7563),
        (GERMAN, "1.000,50", 100_050),
        (GERMAN, "1.000", 100_000),
        (GERMAN, "1,50 €", 150),
        (FRENCH, "1 000,50", 100_050),
        (SWISS, "1'000.50", 100_050),
        (JAPANESE, "￥1,000", 1000),
        (JAPANESE, "¥1,000", 1000),
        (JAPANESE, "１０００", 1000),
    ],
)
def test_an_amount_is_read_by_the_casinos_locale(formats, typed, minor):
    assert formats.parse_amount(typed) == minor


@pytest.mark.parametrize(
    ("formats", "typed"),
    [
        *(
            (US, typed)
            for typed in ("1,50", "1.000,50", "1.000", "£25", "", "$", ".", "2 5", "2$5", "0,100")
        ),
        *(
            (US, typed)
            for typed in ("1e3", "NaN", "1_000", "--5", "5-", "5²", "9" * 5000, "1000000001")
        ),
        (GERMAN, "1,000"),
        (GERMAN, "1.50"),
        (GERMAN, "$25"),
        (JAPANESE, "10.5"),
    ],
)
def test_any_other_amount_is_refused_with_the_cause(formats, typed):
    with refused("bad-amount", "write it like|is over"):
        formats.parse_amount(typed)


@pytest.mark.parametrize(
    "formats", [US, GERMAN, FRENCH, SWISS, JAPANESE, *OTHERS], ids=lambda each: str(each.locale)
)
@given(amount=st.integers(-(10**9), 10**9))
def test_whatever_is_shown_can_be_typed_back(formats, amount):
    assert formats.parse_amount(formats.money(amount)) == amount
    assert formats.parse_amount(formats.typed_amount(amount)) == amount


def founded(currency, digits, locale):
    """As another release of Babel may have founded it."""
    return Formats(CasinoFounded("Casino", currency, digits, locale, "UTC", False))


def test_money_has_the_ledgers_decimals_whatever_babel_says():
    assert [founded("HUF", 2, "hu_HU").money(each) for each in (1250, 1350)] == [
        "12,50\xa0Ft",
        "13,50\xa0Ft",
    ]
    assert founded("USD", 0, "en_US").money(1250) == "$1,250"


def test_swiss_millions_keep_their_marks():
    assert SWISS.money(125_000_050) == "CHF\xa01'250'000.50"


@pytest.mark.parametrize(
    ("locale", "money"),
    [("qq_ES", "12.500,50\xa0€"), ("qq", "€12,500.50"), ("not a locale", "€12,500.50")],
)
def test_a_locale_that_babel_lacks_follows_its_country(locale, money):
    formats = founded("EUR", 2, locale)
    assert (formats.money(1_250_050), formats.day("2026-10-03")) == (money, "3 Oct 2026")


@pytest.mark.parametrize(
    ("currency", "locale", "typed"),
    [
        ("SEK", "sv_SE", "1kr250"),
        ("EUR", "fr_FR", "1€250"),
        ("PKR", "en_PK", "Rs.50"),
        ("EUR", "fy_NL", "5,-"),
        ("EUR", "fy_NL", "-5-"),
        ("USD", "en_US", "-$-5"),
        ("ZMW", "en_ZM", "5k"),
    ],
)
def test_what_could_be_another_amount_is_refused(currency, locale, typed):
    with refused("bad-amount", "write it like"):
        founded(currency, 2, locale).parse_amount(typed)


@pytest.mark.parametrize("locales", AWKWARD_THEN_ALL)
def test_every_locale_reads_what_it_prints(locales):
    for own in formats_in(locales):
        for formats in (own, own.limited_to(str.isascii)):
            for amount in (*AMOUNTS, *(-each for each in AMOUNTS)):
                for write in (formats.money, formats.signed_money, formats.typed_amount):
                    assert own.parse_amount(write(amount)) == amount, own.locale
        assert [own.parse_count(own.count(each)) for each in AMOUNTS] == list(AMOUNTS)


def test_the_systems_time_zone_files_are_not_read(tmp_path):
    (tmp_path / "Asia").mkdir()
    (tmp_path / "Asia/Tokyo").write_bytes((files("tzdata.zoneinfo") / "UTC").read_bytes())
    script = (
        "from dealer_assist.floor.formats import *;"
        "tokyo = Formats(CasinoFounded('Casino', 'JPY', 0, 'en', 'Asia/Tokyo', False));"
        "print(tokyo.clock_time('2026-10-03T12:00:00Z'))"
    )
    environment = os.environ | {"PYTHONTZPATH": str(tmp_path)}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment) == b"21:00:00\n"


@pytest.mark.parametrize("locales", AWKWARD_THEN_ALL)
def test_the_browser_reads_and_writes_amounts_as_the_server_does(locales):
    cases = [
        (
            each.for_scripts(),
            amount,
            each.money(amount),
            each.typed_amount(amount),
            each.count(amount),
        )
        for each in formats_in(locales)
        for amount in AMOUNTS
    ]
    script = """
        import { readFileSync } from "node:fs";
        import { moneyText, parseAmount, parseCount } from "#terminal/model/amounts.js";
        const answers = JSON.parse(readFileSync(0)).map(([format, amount, money, typed, count]) => [
          moneyText(format, amount),
          parseAmount(format, money),
          parseAmount(format, typed),
          parseCount(format, count),
        ]);
        console.log(JSON.stringify(answers));
    """
    node = os.environ.get("PLAYWRIGHT_NODEJS_PATH") or files("playwright") / "driver/node"
    answers = subprocess.check_output(
        [node, "--input-type=module", "--eval", script],
        input=json.dumps(cases).encode(),
        cwd=Path(__file__).parent,
    )
    assert json.loads(answers) == [[money, *[amount] * 3] for _, amount, money, *_ in cases]


def test_a_casino_opens_and_verifies_without_its_locale(tmp_path, monkeypatch):
    floor = Floor(tmp_path / "casino", currency="EUR", locale="en_DE")
    floor.open_table()
    floor.casino.close()
    exists = localedata.exists
    monkeypatch.setattr(localedata, "exists", lambda name: name != "en_DE" and exists(name))
    with closing(open_casino(floor.casino.folder)) as casino:
        assert casino.formats.money(125_050) == "1.250,50\xa0€"
    assert verify_casino(floor.casino.folder).faults == []


def test_a_shift_records_the_time_zone_rules_that_gave_its_gaming_day(floor):
    floor.open_table()
    with floor.casino.reading() as repo:
        stored = body_at(repo.connection, floor.shift(1).opened.entry)
    assert json.loads(stored)["data"]["zone_rules"] == tzdata.IANA_VERSION
