"""Counting wrong passwords by where they come from, so that a stranger locks out no colleague."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, and_, or_, select

from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import timestamp
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.schema import wrong_passwords
from dealer_assist.floor.unit_of_work import UnitOfWork

MAX_FAILURES = 3
"""For one account from one source."""
MAX_FROM_STRANGERS = 15
"""For one account from all strangers together, since addresses are easy to come by."""
MAX_FROM_A_SOURCE = 30
"""For all names together, those of nobody included."""

_ANY = ""
# The clocks of two servers may differ by this much. A count from further ahead is void.
_CLOCK_SLACK = timedelta(minutes=1)
_columns = wrong_passwords.c


class Source(NamedTuple):
    """Where a password was typed."""

    name: str
    is_stranger: bool = False
    """Nobody has signed in at this browser, so it is known only by its address."""


COMMAND_LINE = Source("the command line")


def screen_of(username: str) -> Source:
    return Source(f"the screen of {username}")


class Lockout(NamedTuple):
    username: str
    """Empty if the source is locked out of every account."""
    source: str
    """Empty if every stranger is locked out."""
    failures: int
    until: str

    @property
    def place(self) -> str:
        return self.source or "any browser at which nobody has signed in"


def lockouts(casino: Casino, repo: Repository, *wanted: ColumnElement[bool]) -> list[Lockout]:
    """Those in force, the one that ends last first."""
    query = select(wrong_passwords).where(_is_current(casino, casino.clock()), *wanted)
    query = query.where(_columns.failures >= MAX_FAILURES).order_by(_columns.last_at.desc())
    return [
        Lockout(username, source, failures, timestamp(datetime.fromisoformat(at) + _span(casino)))
        for username, source, failures, at in repo.connection.execute(query)
        if failures >= _limit(username, source)
    ]


def find_lockout(
    casino: Casino, repo: Repository, username: str | None, source: Source
) -> Lockout | None:
    """`username` is None for a name that nobody has."""
    counted = or_(*(_is_count(*count) for count in _counts(username, source)))
    return next(iter(lockouts(casino, repo, counted)), None)


def count_failure(work: UnitOfWork, username: str | None, source: Source) -> None:
    run, now = work.connection.execute, {"last_at": timestamp(work.now)}
    run(wrong_passwords.delete().where(~_is_current(work.casino, work.now)))
    for name, place in _counts(username, source):
        count = wrong_passwords.update().where(_is_count(name, place))
        if not run(count.values(failures=_columns.failures + 1, **now)).rowcount:
            run(wrong_passwords.insert(), {"username": name, "source": place, "failures": 1, **now})


def forget_failures(work: UnitOfWork, username: str, source: Source) -> None:
    work.connection.execute(wrong_passwords.delete().where(_is_count(username, source.name)))


def end_lockouts(work: UnitOfWork, username: str, except_at: Source | None = None) -> None:
    """A source that is locked out of every account would still stop this person, so that ends."""
    ended = wrong_passwords.delete().where(_columns.username.in_([username, _ANY]))
    work.connection.execute(ended.where(_columns.source != except_at.name) if except_at else ended)


def _counts(username: str | None, source: Source) -> list[tuple[str, str]]:
    counts = [(_ANY, source.name)]
    if username:
        counts.append((username, source.name))
        if source.is_stranger:
            counts.append((username, _ANY))
    return counts


def _limit(username: str, source: str) -> int:
    if username == _ANY:
        return MAX_FROM_A_SOURCE
    return MAX_FROM_STRANGERS if source == _ANY else MAX_FAILURES


def _is_count(username: str, source: str) -> ColumnElement[bool]:
    return and_(_columns.username == username, _columns.source == source)


def _is_current(casino: Casino, now: datetime) -> ColumnElement[bool]:
    earliest, latest = timestamp(now - _span(casino)), timestamp(now + _CLOCK_SLACK)
    return and_(_columns.last_at > earliest, _columns.last_at <= latest)


def _span(casino: Casino) -> timedelta:
    return timedelta(minutes=casino.settings.lockout_minutes)
