"""Shifts with chosen figures on chosen days, and the steps of a month's end."""

from datetime import UTC, datetime

from dealer_assist.floor import events as ev
from dealer_assist.floor.months import commands
from dealer_assist.floor.months.state import Month
from dealer_assist.floor.unit_of_work import record_event


def go_to(floor, day, hour=19):
    floor.clock.now = datetime.fromisoformat(day).replace(hour=hour, tzinfo=UTC)


def shift_on(floor, day, drop, win, table=1):
    """No round is dealt, so the whole win is also variance."""
    go_to(floor, day)
    number = floor.open_shift(table)
    floor.close_shift(table, floor.shift(number).opened.count.total + win - drop)
    floor.count_drop(drop, number)
    floor.sign_off(number, "made for a test")
    return number


def month_of(floor, month):
    with floor.casino.reading() as repo:
        found = Month(repo, month)
        return {line.of: line for line in found.now.lines}, found.now, found.departures


def set_bases(floor, holds, threshold=50, actor="manager"):
    bases = tuple(ev.GameBase(*pair) for pair in holds.items())
    return floor.do(record_event, ev.BasesSet(bases, threshold), actor)


def explain(floor, month, *lines, words="A lucky player", actor="boss"):
    return floor.do(
        commands.explain_departures, commands.ExplainDepartures(month, lines, words), actor
    )


def close(floor, month, actor="manager"):
    return floor.do(commands.close_month, commands.CloseMonth(month), actor)


def play_march(floor):
    """Table 1 holds 10% of £3,000 and table 2 holds 40% of £1,000. Then April comes."""
    floor.add_manager()
    floor.add_table("swedish-brag")
    floor.add_table("bragge-5")
    shift_on(floor, "2026-03-07", 100_000, -10_000)
    shift_on(floor, "2026-03-31", 200_000, 40_000)
    shift_on(floor, "2026-03-31", 100_000, 40_000, table=2)
    go_to(floor, "2026-04-01")


BASES = {"swedish-brag": 120, "bragge-5": 200}
DEPARTURES = ("table:2", "game:bragge-5")
