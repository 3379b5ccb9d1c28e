"""Which months had play, and what has changed in one since it was signed."""

from typing import NamedTuple

from sqlalchemy import select

from dealer_assist.floor import events as ev
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.journal import JournalLine, exceptions_since
from dealer_assist.floor.months.calendar import month_of
from dealer_assist.floor.months.figures import NO_FIGURES, game_key
from dealer_assist.floor.months.state import USUAL_BASES, Month, latest_bases, line_name
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.schema import shifts
from dealer_assist.floor.shifts.details import shared_amendments
from dealer_assist.floor.shifts.gaming_day import latest_closed_day


class Change(NamedTuple):
    of: str
    signed: ev.MonthFigures
    now: ev.MonthFigures


def has_ended(casino: Casino, month: str) -> bool:
    return month < month_of(casino.gaming_day(casino.clock()))


def latest_month(casino: Casino, repo: Repository) -> str:
    """The latest with a closed shift, since an open one has no figures yet."""
    return month_of(latest_closed_day(casino, repo))


def months_with_play(repo: Repository) -> set[str]:
    """With any that was closed and has since lost its shifts to another month."""
    days = repo.connection.scalars(select(shifts.c.gaming_day).distinct())
    events = (entry.data for entry in repo.month_end_entries())
    return {
        *map(month_of, days),
        *(each.month for each in events if isinstance(each, ev.MonthEvent)),
    }


def bases_to_set(repo: Repository) -> tuple[ev.BasesSet, dict[str, str]]:
    """The bases in force, and the name of every game that a table has ever been set to."""
    entry = latest_bases(repo.month_end_entries())
    settings = (each.data.settings for each in repo.entries_of(ev.TableConfigured))
    games = sorted({game_key(repo, each) for each in settings})
    names = {game: line_name(repo, f"game:{game}") for game in games}
    return entry.data if entry else USUAL_BASES, names


def changes(signed: tuple[ev.MonthLine, ...], now: tuple[ev.MonthLine, ...]) -> list[Change]:
    before, after = ({line.of: line.figures for line in lines} for lines in (signed, now))
    every = (
        Change(of, before.get(of, NO_FIGURES), after.get(of, NO_FIGURES)) for of in before | after
    )
    return [change for change in every if change.signed != change.now]


def later_amendments(repo: Repository, month: Month) -> list[JournalLine]:
    """Since the close, in the shifts that the month had then or has now."""
    if month.closed is None:
        return []
    since, numbers = month.closed.index, {*month.closed.data.shifts, *month.now.shifts}
    # A rollover at the month's end shares its count with a shift of another month.
    shared = (line for shift in month.shifts for line in shared_amendments(repo, shift))
    lines = exceptions_since(repo, since, numbers)
    lines += [line for line in shared if line.entry.index > since and line.shift not in numbers]
    return sorted(lines, key=lambda line: line.entry.index)
