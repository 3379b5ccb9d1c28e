"""A clock that is wrong for a while is noticed, and does no lasting harm."""

import time
from contextlib import suppress
from datetime import date

import pytest

from dealer_assist.audit.verify.live import verify_casino
from dealer_assist.errors import RefusalError
from dealer_assist.floor import events as ev
from dealer_assist.floor.shifts.commands import AmendGamingDay, amend_gaming_day
from dealer_assist.floor.staff.passwords import authenticate
from dealer_assist.floor.unit_of_work import record_event
from tests.support.client import signed_by
from tests.support.floor import BANK, LOSER, PASSWORD, refused
from tests.support.pdf import pdf_text
from tests.support.postgres import slow_on_postgres

pytestmark = slow_on_postgres


@pytest.fixture
def database(either_database):
    return either_database


FIVE_YEARS = 1826
OPENER = {"count_100": "10000", **signed_by(dealer="dealer")}


@pytest.fixture
def misdated(floor):
    """Shift 1 is on 6 March 2026. So is shift 2, but the clock said 2031."""
    floor.open_table()
    floor.finish_shift()
    floor.clock.advance(days=FIVE_YEARS)
    floor.open_shift()
    floor.clock.advance(days=-FIVE_YEARS, hours=1)
    floor.take_table()
    floor.play({0: BANK, 1: LOSER})
    floor.finish_shift(drop=1000)
    return floor


@pytest.mark.parametrize(
    ("days", "way", "then"), [(FIVE_YEARS, "ahead", "6 Mar 2031"), (-1, "back", "5 Mar 2026")]
)
def test_a_jump_is_noticed_and_a_shift_waits_for_its_day_to_be_confirmed(
    floor, visit, days, way, then
):
    floor.open_table()
    floor.close_shift()
    floor.clock.advance(days=days)
    boss = visit("boss")
    assert f"went {way} from 6 Mar 2026 19:00 GMT to {then} 19:00" in boss.read("/floor")
    assert "2026-03-06T19:00:00.000Z" in boss.read("/exceptions?kind=clock")
    page = boss.open_form("/tables/1/open")
    assert "Is the server's clock right?" in page.text
    page = page.send(**OPENER)
    assert (page.status, floor.state().shift) == (409, None)
    page.send(confirmed_day=floor.clock.now.date().isoformat(), **OPENER)
    assert floor.state().shift == 2


def test_a_jump_under_the_open_form_of_the_very_first_shift_is_asked_about_too(floor, visit):
    floor.add_table()
    page = visit("boss").open_form("/tables/1/open")
    floor.clock.advance(days=FIVE_YEARS)
    restored = page.send(**OPENER).send(username="boss", password=PASSWORD)
    assert "really is 6 Mar 2031" in restored.send(**OPENER).text
    assert floor.state().shift is None


def test_a_week_closed_or_a_small_step_raises_no_question(floor, visit):
    floor.open_table()
    floor.clock.advance(seconds=-3)
    floor.close_shift()
    assert "server's" not in visit("boss").read("/floor")
    floor.clock.advance(days=7)
    assert "server's" not in visit("boss").open_form("/tables/1/open").send(**OPENER).text
    assert floor.state().shift == 2


def test_a_future_shift_is_not_the_default_day_and_can_be_amended(misdated, visit):
    boss = visit("boss")
    assert "2031" not in boss.read("/gaming-day")
    assert "Shift 2 Its gaming day, 6 Mar 2031, has not yet come" in boss.read("/floor")
    page = boss.open_form("/shifts/2/amend/gaming-day")
    assert "has not yet come" in page.send(day="2026-03-07", reason="wrong clock").text
    shown = page.send(day="2026-03-06", reason="wrong clock").text

    amendment = "the gaming day of shift 2: 6 Mar 2031 → 6 Mar 2026; wrong clock"
    assert amendment in shown
    for day in ("2026-03-06", "2031-03-06"):
        assert amendment in boss.read(f"/exceptions?first_day={day}&last_day={day}")
    assert "Shifts 2 Drop £10.00" in boss.read("/gaming-day")
    assert "not yet come" not in boss.read("/floor")
    assert misdated.shift(2).stage == "signed off"
    assert verify_casino(misdated.casino.folder).faults == []


@pytest.mark.slow
def test_the_shift_report_shows_an_amended_day(misdated, visit):
    misdated.do(amend_gaming_day, AmendGamingDay(2, date(2026, 3, 6), "wrong clock"), "boss")
    report = pdf_text(visit("boss").get("/shifts/2/report.pdf").data)
    assert "The gaming day was amended: it was first 6 Mar 2031." in report
    assert "wrong clock" in report


def test_the_gate_refuses_a_wrong_amendment_of_the_day(floor):
    floor.open_table()
    for was, now, reason, actor, code in [
        ("2026-03-06", "2026-03-05", "why", "cage", "forbidden"),
        ("2026-03-04", "2026-03-05", "why", "boss", "conflict"),
        ("2026-03-06", "2026-03-05", "", "boss", "bad-text"),
        ("2026-03-06", "20260305", "why", "boss", "bad-date"),
        ("2026-03-06", "2026-03-08", "why", "boss", "bad-date"),
    ]:
        with refused(code):
            floor.do(record_event, ev.GamingDayAmended(1, was, now, reason), actor)


def test_a_lockout_and_a_sign_in_from_years_ahead_end_when_the_clock_is_set(floor, visit):
    floor.clock.advance(days=FIVE_YEARS)
    boss = visit("boss")
    for _ in range(3):
        with suppress(RefusalError):
            authenticate(floor.casino, "boss", "wrong")
    floor.clock.advance(seconds=-3)
    with refused("locked-out"):
        authenticate(floor.casino, "boss", PASSWORD)
    floor.clock.advance(days=-FIVE_YEARS)
    assert authenticate(floor.casino, "boss", PASSWORD).username == "boss"
    assert boss.get("/floor").status_code == 302


@pytest.mark.parametrize("seconds", [-3, -600, 86_400 * FIVE_YEARS])
def test_a_wrong_clock_spoils_no_cookie_csrf_token_or_held_form(floor, visit, monkeypatch, seconds):
    floor.add_table()
    boss, real = visit("boss"), time.time
    page = boss.open_form("/tables/1/open")
    boss.submit("/sign-out")
    held = page.send(**OPENER)
    cage = visit("cage")
    monkeypatch.setattr(time, "time", lambda: real() + seconds)
    floor.clock.advance(seconds=min(seconds, 0))
    assert cage.get("/cage").status_code == 200
    restored = held.send(username="boss", password=PASSWORD)
    assert 'value="10000"' in restored.html
    restored.send(**OPENER)
    assert floor.state().shift == 1
