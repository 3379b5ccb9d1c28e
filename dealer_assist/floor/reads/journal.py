"""The entries that are not plain bets and settlements, and the exceptions among them."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, Select, func, select

from dealer_assist.floor.casino import Casino
from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.entries import Entry, decode_entry, timestamp
from dealer_assist.floor.reads.paging import paged
from dealer_assist.floor.schema import journal, rounds, shifts
from dealer_assist.floor.view import View
from dealer_assist.ledger.store import entries

_LINES = select(
    entries.c.body, journal.c.exception, journal.c.table_id, journal.c.shift, journal.c.round
).join_from(journal, entries, journal.c.entry == entries.c.position)
_IS_EXCEPTION = journal.c.exception.is_not(None)


class JournalLine(Struct, frozen=True):
    entry: Entry[ev.Event]
    exception: str | None
    table: int | None
    shift: int | None
    round: int | None


def shift_journal(view: View, shift: int) -> list[JournalLine]:
    return list(_lines(view, _LINES.where(journal.c.shift == shift).order_by(journal.c.entry)))


def round_exceptions(view: View, round_: int) -> list[JournalLine]:
    query = _LINES.where(journal.c.round == round_, _IS_EXCEPTION)
    return list(_lines(view, query.order_by(journal.c.entry)))


def amendments(view: View, shift: int) -> list[JournalLine]:
    """Corrections and adjustments of a shift's rounds that were made in a later shift."""
    query = _LINES.join(rounds, rounds.c.number == journal.c.round)
    query = query.where(rounds.c.shift == shift, journal.c.shift != shift)
    return list(_lines(view, query.order_by(journal.c.entry)))


def exceptions_between(
    casino: Casino,
    view: View,
    days: tuple[date, date],
    kind: str | None = None,
    count: int | None = None,
    skip: int = 0,
) -> Iterator[JournalLine]:
    """The newest first."""
    query = _LINES.where(journal.c.exception == kind if kind else _IS_EXCEPTION, _on(casino, *days))
    return _lines(view, paged(query.order_by(journal.c.entry.desc()), count, skip))


def exception_counts(casino: Casino, view: View, day: date) -> dict[str, int]:
    query = select(journal.c.exception, func.count()).where(_IS_EXCEPTION, _on(casino, day, day))
    by_kind = query.group_by(journal.c.exception).order_by(journal.c.exception)
    return dict(view.connection.execute(by_kind).all())


def _on(casino: Casino, first_day: date, last_day: date) -> ColumnElement[bool]:
    """What happens in a shift belongs to the shift's gaming day; the rest goes by the clock."""
    start, end = (timestamp(casino.day_start(day)) for day in (first_day, last_day + timedelta(1)))
    in_period = shifts.c.gaming_day.between(first_day.isoformat(), last_day.isoformat())
    return journal.c.shift.in_(select(shifts.c.number).where(in_period)) | (
        journal.c.shift.is_(None) & (journal.c.time >= start) & (journal.c.time < end)
    )


def _lines(view: View, query: Select[Any]) -> Iterator[JournalLine]:
    for row in view.connection.execute(query).mappings():
        place = row["table_id"], row["shift"], row["round"]
        yield JournalLine(decode_entry(row["body"]), row["exception"], *place)
