import pytest

from dealer_assist.errors import Code
from dealer_assist.floor import events as ev
from dealer_assist.floor.months.calendar import read_month
from tests.support.floor import refused
from tests.support.months import (
    BASES,
    DEPARTURES,
    close,
    explain,
    go_to,
    month_of,
    play_march,
    set_bases,
    shift_on,
)
from tests.support.postgres import slow_on_postgres

MARCH = "2026-03"

pytestmark = slow_on_postgres


@pytest.fixture
def march(floor):
    play_march(floor)
    return floor


def test_the_base_is_the_managers_by_drop_until_there_is_a_year_before(march):
    set_bases(march, BASES)
    lines, _, departures = month_of(march, MARCH)
    assert {of: (line.figures, line.base) for of, line in lines.items()} == {
        "table:1": (ev.MonthFigures(2, 300_000, 30_000, 30_000), 120),
        "table:2": (ev.MonthFigures(1, 100_000, 40_000, 40_000), 200),
        "game:bragge-5": (ev.MonthFigures(1, 100_000, 40_000, 40_000), 200),
        "game:swedish-brag": (ev.MonthFigures(2, 300_000, 30_000, 30_000), 120),
        "all": (ev.MonthFigures(3, 400_000, 70_000, 70_000), 140),
        "day:2026-03-07": (ev.MonthFigures(1, 100_000, -10_000, -10_000), 140),
        "day:2026-03-31": (ev.MonthFigures(2, 300_000, 80_000, 80_000), 140),
    }
    assert tuple(line.of for line in departures) == DEPARTURES

    shift_on(march, "2026-04-01", 100_000, 90_000)
    march.add_table("bragge-5")
    shift_on(march, "2027-01-01", 100_000, 35_000)
    shift_on(march, "2027-03-01", 100_000, 15_000)
    shift_on(march, "2027-03-02", 100_000, 25_100, table=3)
    lines, now, departures = month_of(march, "2027-03")
    bases = [lines[of].base for of in ("table:1", "table:3", "game:bragge-5", "all")]
    assert bases == [100, 200, 400, 175]
    # Table 1 is exactly at the threshold, and table 3 just past it.
    assert [line.of for line in departures] == ["table:3", "game:bragge-5"]
    year = now.year_to_date[-1]
    assert (year.figures.win, year.year_before.win, year.base) == (75_100, 70_000, 175)


def test_a_month_closes_only_when_over_signed_off_based_and_explained(march):
    with refused(Code.CONFLICT, "must set a base.*Table 1"):
        close(march, MARCH)
    set_bases(march, BASES)
    with refused(Code.CONFLICT, "must explain the hold of.*Table 2"):
        close(march, MARCH)
    with refused(Code.FORBIDDEN):
        explain(march, MARCH, *DEPARTURES, actor="manager")
    with refused(Code.CONFLICT, "no longer a departure"):
        explain(march, MARCH, "table:1")
    with refused(Code.BAD_TEXT):
        explain(march, MARCH, *DEPARTURES, words=" ")
    explain(march, MARCH, *DEPARTURES)

    march.amend("drop", 100_100, shift=3, actor="cage2")
    with refused(Code.CONFLICT, "shift 3 is awaiting sign-off"):
        close(march, MARCH)
    march.sign_off(3, "recounted")
    with refused(Code.CONFLICT, "must explain"):
        close(march, MARCH)
    latest = explain(march, MARCH, *DEPARTURES)

    # At 05:00 in London, the gaming day is still 31 March.
    go_to(march, "2026-04-01", hour=4)
    with refused(Code.BAD_DATE, "has not ended"):
        close(march, MARCH)
    go_to(march, "2026-04-01", hour=5)
    with refused(Code.FORBIDDEN):
        close(march, MARCH, "boss")
    closed = close(march, MARCH).data
    assert (closed.shifts, closed.countersigns) == ((1, 2, 3), (latest.index,))
    for again in (lambda: close(march, MARCH), lambda: explain(march, MARCH, *DEPARTURES)):
        with refused(Code.CONFLICT, "has been closed"):
            again()
    with refused(Code.CONFLICT, "no shift"):
        close(march, "2026-02")


def test_bases_are_for_known_games_within_limits_and_from_a_manager(march):
    for code, holds, threshold, actor in (
        (Code.FORBIDDEN, BASES, 50, "boss"),
        (Code.UNKNOWN_GAME, {"poker": 100}, 50, "manager"),
        (Code.BAD_NUMBER, {"bragge-5": 1001}, 50, "manager"),
        (Code.BAD_NUMBER, BASES, -1, "manager"),
    ):
        with refused(code):
            set_bases(march, holds, threshold, actor)


def test_months_and_percentages_are_read_as_people_type_them(floor):
    typed = ("12.5", "12,50 %", "12.", "-0.5", "+7")
    assert list(map(floor.casino.formats.parse_points, typed)) == [125, 125, 120, -5, 70]
    with refused(Code.BAD_NUMBER, "one decimal"):
        floor.casino.formats.parse_points("0.125")
    assert {read_month(each) for each in ("2026-03", " 2026-3 ", "2026/03")} == {MARCH}
    for typed in ("2026-13", "2026", "March", "0001-01", "2026-03-07"):
        with refused(Code.BAD_DATE, "like 2026-10"):
            read_month(typed)
