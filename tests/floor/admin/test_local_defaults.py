from contextlib import closing

import pytest
from babel import numbers

from dealer_assist.floor.admin.founding import casino_profile
from dealer_assist.floor.admin.local_defaults import listed_currencies, local_settings
from dealer_assist.floor.admin.settings_rules import check_settings
from dealer_assist.floor.casino import open_casino
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.settings import for_the_ledger, read_settings
from tests.support.evidence import run
from tests.support.floor import BANK, PASSWORD, WINNER, Floor, refused
from tests.support.verify import assert_verifies


def settings_for(folder, currency, zone="UTC", locale="en_GB"):
    profile = casino_profile("Club", currency, zone, locale)
    (folder / "casino.toml").write_text(local_settings(profile))
    settings, formats = read_settings(folder, profile.currency_digits), Formats(profile)
    check_settings(formats, for_the_ledger(folder, settings, formats))
    return settings


def test_init_suits_sweden(tmp_path):
    options = ["--name=Klubb", "--currency=sek", "--time-zone=Europe/Stockholm", "--admin=admin"]
    assert run("init", *options, input=f"{PASSWORD}\n" * 2).exit_code == 0
    file = (tmp_path / "casino" / "casino.toml").read_text()
    assert "notes = [20, 50, 100, 200, 500, 1000]" in file
    with closing(open_casino(tmp_path / "casino")) as casino:
        assert casino.profile.settings.large_win == 1_000_000


def test_every_listed_currency_and_the_fallback_give_settings_that_hold(tmp_path):
    for code in (*listed_currencies(), "KWD", "XOF", "BWP"):
        assert numbers.is_currency(code)
        settings = settings_for(tmp_path, code)
        assert settings.chips[0] < settings.variance_threshold < settings.large_win
    assert settings_for(tmp_path, "JPY").notes == (1000, 2000, 5000, 10_000)
    assert settings_for(tmp_path, "XOF").large_win == 100_000


@pytest.mark.parametrize(
    ("zone", "locale", "paper"),
    [
        ("America/Toronto", "fr_CA", "Letter"),
        ("US/Pacific", "en_GB", "Letter"),
        ("UTC", "en_US", "Letter"),
        ("Asia/Phnom_Penh", "en_US", "A4"),
    ],
)
def test_the_paper_follows_the_country_and_not_the_currency(tmp_path, zone, locale, paper):
    assert settings_for(tmp_path, "USD", zone, locale).paper == paper


@pytest.mark.parametrize("currency", ["VND", "IDR"])
def test_the_cap_suits_a_currency_of_small_units(tmp_path, currency):
    floor = Floor(tmp_path / "club", currency=currency)
    formats = floor.casino.formats
    bet = formats.parse_amount("50,000,000,000")
    floor.open_table(max_bet=bet)
    assert floor.play({0: BANK, 1: WINNER}, bet).data.settlement.seats[0].net == bet
    with refused("bad-amount", "over 1,000,000,000,000"):
        formats.parse_amount("1,000,000,000,001")
    assert_verifies(floor.casino)
    floor.casino.close()
