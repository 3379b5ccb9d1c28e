"""Noticing that the server's clock has jumped, from the times in the ledger."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import select

from dealer_assist.floor import events as ev
from dealer_assist.floor.admin.rules import LONG_SILENCE
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import decode_entry, timestamp
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.schema import journal, shifts
from dealer_assist.ledger.store import entries

# Two servers' clocks differ by a little, and the pit need not hear of that.
_SMALL_STEP = timedelta(minutes=5)
_SHOWN_FOR = timedelta(hours=12)
_MOST_STEPS_READ = 100
_MOST_SHIFTS_NAMED = 5


class UnlikelyDay(NamedTuple):
    today: date
    last_shift: int
    """0 before the first, and the last day is then that of the founding."""
    last_day: date


class ClockTrouble(NamedTuple):
    jump: tuple[str, str] | None
    """The times before and after the latest jump, if it was recent."""
    future_shifts: list[tuple[int, str]]
    """Each with its gaming day, which has not yet come."""


def unlikely_day(casino: Casino, repo: Repository) -> UnlikelyDay | None:
    """Set if a shift opened now would be on a day before the last shift's, or long after it."""
    today, number = casino.gaming_day(casino.clock()), repo.counters.last_shift
    if last := repo.find_shift(number):
        last_day = date.fromisoformat(last.gaming_day)
    else:
        last_day = casino.gaming_day(datetime.fromisoformat(repo.entry(ev.CasinoFounded, 0).time))
    is_likely = last_day <= today <= last_day + LONG_SILENCE
    return None if is_likely else UnlikelyDay(today, number, last_day)


def clock_trouble(casino: Casino, repo: Repository) -> ClockTrouble:
    now = casino.clock()
    ahead = select(shifts.c.number, shifts.c.gaming_day).where(
        shifts.c.gaming_day > casino.gaming_day(now + _SMALL_STEP).isoformat()
    )
    ahead = ahead.order_by(shifts.c.gaming_day.desc(), shifts.c.number).limit(_MOST_SHIFTS_NAMED)
    future = [(number, day) for number, day in repo.connection.execute(ahead)]
    return ClockTrouble(_recent_jump(repo, now), future)


def _recent_jump(repo: Repository, now: datetime) -> tuple[str, str] | None:
    steps = select(entries.c.body).join_from(
        journal, entries, journal.c.entry == entries.c.position
    )
    steps = steps.where(
        journal.c.type.in_([ev.ClockSteppedBack.TYPE, ev.ClockJumpedAhead.TYPE]),
        journal.c.time.between(timestamp(now - _SHOWN_FOR), timestamp(now + _SMALL_STEP)),
    )
    steps = steps.order_by(journal.c.entry.desc()).limit(_MOST_STEPS_READ)
    for entry in map(decode_entry, repo.connection.scalars(steps).all()):
        if isinstance(entry.data, ev.ClockStep):
            before, after = map(datetime.fromisoformat, (entry.data.previous_time, entry.time))
            if abs(after - before) > _SMALL_STEP:
                return entry.data.previous_time, entry.time
    return None
