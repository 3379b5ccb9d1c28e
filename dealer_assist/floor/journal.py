"""The entries that are not plain bets and settlements, and the exceptions among them."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, Select, func, select

from dealer_assist.floor import events as ev
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import Entry, decode_entry, timestamp
from dealer_assist.floor.registry import EXCEPTION_LABELS
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.schema import journal, rounds, shifts
from dealer_assist.ledger.store import entries

# An entry about a round, such as a dispute, need not name the round's table.
_TABLE = func.coalesce(journal.c.table_id, rounds.c.table_id)
_LINES = (
    select(entries.c.body, journal.c.exception, _TABLE, journal.c.shift, journal.c.round)
    .join_from(journal, entries, journal.c.entry == entries.c.position)
    .outerjoin(rounds, rounds.c.number == journal.c.round)
)
_IS_EXCEPTION = journal.c.exception.is_not(None)
EXCEPTIONS = _LINES.where(_IS_EXCEPTION)


class JournalLine(Struct, frozen=True):
    entry: Entry[ev.Event]
    exception: str | None
    """The label of its kind."""
    table: int | None
    shift: int | None
    round: int | None


def shift_journal(repo: Repository, shift: int) -> list[JournalLine]:
    return list(read_lines(repo, _LINES.where(journal.c.shift == shift).order_by(journal.c.entry)))


def round_exceptions(repo: Repository, round_: int) -> list[JournalLine]:
    query = EXCEPTIONS.where(journal.c.round == round_)
    return list(read_lines(repo, query.order_by(journal.c.entry)))


def amendments(repo: Repository, shift: int) -> list[JournalLine]:
    """Corrections and adjustments of a shift's rounds that were made in a later shift."""
    query = _LINES.where(rounds.c.shift == shift, journal.c.shift != shift)
    return list(read_lines(repo, query.order_by(journal.c.entry)))


def exceptions_since(repo: Repository, entry: int, in_shifts: set[int]) -> list[JournalLine]:
    """After an entry: those in these shifts, and those about their rounds in later ones."""
    is_about = journal.c.shift.in_(in_shifts) | rounds.c.shift.in_(in_shifts)
    query = EXCEPTIONS.where(journal.c.entry > entry, is_about)
    return list(read_lines(repo, query.order_by(journal.c.entry)))


def exception_counts(casino: Casino, repo: Repository, day: date) -> dict[str, int]:
    on_the_day = on_days(casino, repo, day, day)
    query = select(journal.c.exception, func.count()).where(_IS_EXCEPTION, on_the_day)
    by_kind = repo.connection.execute(query.group_by(journal.c.exception))
    return dict(sorted((EXCEPTION_LABELS.get(code, code), count) for code, count in by_kind))


def on_days(
    casino: Casino, repo: Repository, first_day: date, last_day: date
) -> ColumnElement[bool]:
    """What happens in a shift belongs to the shift's gaming day; the rest goes by the clock.

    An amendment or a late signature goes by both, so that one made long afterwards is seen.
    An amended gaming day also shows on the day that lost the shift.
    """
    afterwards = [
        each.TYPE for each in (ev.CountAmended, ev.ExplanationAmended, ev.SignedLate, ev.PaidAtCage)
    ]
    is_moving = journal.c.type == ev.GamingDayAmended.TYPE
    moved_away = [
        line.entry.index
        for line in read_lines(repo, _LINES.where(is_moving))
        if isinstance(line.entry.data, ev.GamingDayAmended)
        and first_day.isoformat() <= line.entry.data.was <= last_day.isoformat()
    ]
    start, end = (timestamp(casino.day_start(day)) for day in (first_day, last_day + timedelta(1)))
    in_period = shifts.c.gaming_day.between(first_day.isoformat(), last_day.isoformat())
    by_clock = journal.c.shift.is_(None) | journal.c.type.in_(afterwards) | is_moving
    return (
        journal.c.shift.in_(select(shifts.c.number).where(in_period))
        | (by_clock & (journal.c.time >= start) & (journal.c.time < end))
        | journal.c.entry.in_(moved_away)
    )


def read_lines(repo: Repository, query: Select[*tuple[Any, ...]]) -> Iterator[JournalLine]:
    with repo.connection.execute(query) as rows:
        for body, code, *place in rows:
            yield JournalLine(decode_entry(body), EXCEPTION_LABELS.get(code, code), *place)
