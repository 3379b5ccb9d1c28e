"""Drop, win and hold over all tables: for a day, its month so far and its year so far."""

from collections.abc import Callable, Sequence
from datetime import date

from msgspec import Struct
from sqlalchemy import func, select

from dealer_assist.errors import Code, require
from dealer_assist.floor import schema
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.journal import exception_counts
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.shifts.queries import shifts_between
from dealer_assist.floor.shifts.state import Shift, hold_of

PERIODS = ("Day", "Month to date", "Year to date")


class Takings(Struct, frozen=True):
    """Over the shifts whose drop has been counted. The others are only numbered."""

    counted: int
    uncounted: int
    drop: int
    win: int
    variance: int

    @property
    def hold(self) -> float | None:
        return hold_of(self.win, self.drop)


class TakingsLine(Struct, frozen=True):
    name: str
    periods: tuple[Takings, ...]
    """In the order of `PERIODS`."""


class GamingDay(Struct, frozen=True):
    day: date
    shifts: list[Shift]
    by_table: list[TakingsLine]
    by_game: list[TakingsLine]
    total: TakingsLine
    exception_counts: dict[str, int]


def check_day(day: date) -> date:
    """Keeps a mistyped year away from the ends of the calendar, where date arithmetic fails."""
    require(
        2000 <= day.year <= 2200, Code.BAD_DATE, f"{day} is not between the years 2000 and 2200"
    )
    return day


def latest_closed_day(casino: Casino, repo: Repository) -> date:
    """The day that one usually wants to see: today, until any shift has been closed.

    A shift that was opened while the clock was ahead does not count.
    """
    shifts, today = schema.shifts.c, casino.gaming_day(casino.clock())
    latest = select(func.max(shifts.gaming_day)).where(
        shifts.stage != "open", shifts.gaming_day <= today.isoformat()
    )
    day: str | None = repo.connection.scalar(latest)
    return date.fromisoformat(day) if day else today


def gaming_day(casino: Casino, repo: Repository, day: date) -> GamingDay:
    starts = [start.isoformat() for start in (day, day.replace(day=1), day.replace(month=1, day=1))]
    year = shifts_between(repo, date.fromisoformat(starts[-1]), day)

    def line(name: str, shifts: Sequence[Shift]) -> TakingsLine:
        periods = ([shift for shift in shifts if shift.gaming_day >= start] for start in starts)
        return TakingsLine(name, tuple(map(_takings, periods)))

    def lines(name_of: Callable[[Shift], str]) -> list[TakingsLine]:
        groups: dict[str, list[Shift]] = {}
        for shift in sorted(year, key=lambda shift: shift.table_id):
            groups.setdefault(name_of(shift), []).append(shift)
        return [line(name, shifts) for name, shifts in groups.items()]

    table_names = {table.id: table.settings.name for table in repo.tables()}
    return GamingDay(
        day,
        [shift for shift in year if shift.gaming_day == starts[0]],
        lines(lambda shift: table_names[shift.table_id]),
        lines(lambda shift: game_name(repo, shift)),
        line("All tables", year),
        exception_counts(casino, repo, day),
    )


def game_name(repo: Repository, shift: Shift) -> str:
    title = repo.game(shift.settings.rules).title
    return f"{title}, player bank" if shift.settings.bank == "player" else title


def _takings(shifts: Sequence[Shift]) -> Takings:
    drops = [shift.drop.count.total for shift in shifts if shift.drop]
    win = sum(shift.counted_win or 0 for shift in shifts)
    variance = sum(shift.variance or 0 for shift in shifts)
    return Takings(len(drops), len(shifts) - len(drops), sum(drops), win, variance)
