from datetime import UTC, date, datetime

import pytest

from dealer_assist.floor import events as ev
from dealer_assist.floor.rounds.queries import RoundFilter, rounds_matching
from dealer_assist.floor.shifts.gaming_day import gaming_day
from dealer_assist.floor.unit_of_work import record_event
from tests.support.floor import BANK, FLOAT, LOSER
from tests.support.postgres import slow_on_postgres

pytestmark = slow_on_postgres


def rounds_on(floor, day):
    with floor.casino.reading() as repo:
        return list(rounds_matching(repo, RoundFilter(first_day=day, last_day=day)))


def play_shift(floor, opened_at, won, drop=0):
    """A shift of one round, which the house wins. With `drop` None its box stays uncounted."""
    floor.clock.now = opened_at
    shift, tray = floor.open_shift(), floor.shift(None).opened.count.total
    floor.do(record_event, ev.TableTaken(1))
    floor.play({0: BANK, 1: LOSER}, bet=won)
    floor.close_shift(tray=tray + won - (drop or 0))
    if drop is not None:
        floor.count_drop(drop, shift)


@pytest.mark.parametrize(
    ("moment", "day"),
    [
        ("2026-07-01T23:50+01:00", 1),
        ("2026-07-02T02:30+01:00", 1),
        ("2026-07-02T05:59:59.999+01:00", 1),
        ("2026-07-02T06:00+01:00", 2),
        ("2026-10-25T05:59+00:00", 24),
        ("2026-10-25T06:00+00:00", 25),
        ("2026-03-29T06:00+01:00", 29),
    ],
)
def test_a_gaming_day_starts_at_six_by_the_wall_clock(floor, moment, day):
    assert floor.casino.gaming_day(datetime.fromisoformat(moment)).day == day


def test_rounds_at_2350_and_0230_share_a_day_and_two_shifts_count_nothing_twice(floor):
    floor.add_table()
    play_shift(floor, datetime(2026, 3, 6, 23, 50, tzinfo=UTC), won=1000, drop=4000)
    play_shift(floor, datetime(2026, 3, 7, 2, 30, tzinfo=UTC), won=500, drop=2000)
    assert [len(rounds_on(floor, date(2026, 3, day))) for day in (6, 7)] == [2, 0]
    with floor.casino.reading() as repo:
        day = gaming_day(floor.casino, repo, date(2026, 3, 6)).total.periods[0]
    assert (day.drop, day.win, day.hold, day.variance) == (6000, 1500, 0.25, 0)


def test_the_night_the_clocks_go_back_has_nine_hours_and_each_round_appears_once(floor):
    floor.clock.now = datetime(2026, 10, 24, 21, 0, tzinfo=UTC)
    floor.open_table()
    for _ in range(9):
        floor.clock.advance(minutes=30)
        floor.play({0: BANK, 1: LOSER})
        floor.clock.advance(minutes=30)
    assert (
        floor.casino.formats.moment(floor.close_shift(tray=FLOAT).time) == "25 Oct 2026 06:00 GMT"
    )
    times = [
        floor.casino.formats.moment(each.bets.time)[-9:]
        for each in rounds_on(floor, date(2026, 10, 24))
    ]
    assert times[2:6] == ["00:30 BST", "01:30 BST", "01:30 GMT", "02:30 GMT"]
    assert (len(set(times)), rounds_on(floor, date(2026, 10, 25))) == (9, [])


def test_month_and_year_to_date_leave_out_later_days_and_uncounted_drops(floor):
    floor.add_table()
    shifts = [((2026, 12, 31), 100), ((2027, 1, 31), 200), ((2027, 2, 1), 400), ((2027, 2, 2), 800)]
    for day, won in shifts:
        play_shift(floor, datetime(*day, 20, tzinfo=UTC), won, drop=1000)
    play_shift(floor, datetime(2027, 2, 2, 23, tzinfo=UTC), 1600, drop=None)
    play_shift(floor, datetime(2027, 2, 3, 20, tzinfo=UTC), 3200)
    with floor.casino.reading() as repo:
        periods = gaming_day(floor.casino, repo, date(2027, 2, 2)).total.periods
    assert [(each.drop, each.win, each.uncounted) for each in periods] == [
        (1000, 800, 1),
        (2000, 1200, 1),
        (3000, 1400, 1),
    ]
