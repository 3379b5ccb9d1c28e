"""Shifts, and the entries other than plain rounds that were written during one."""

from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Select, select

from dealer_assist.errors import RefusalError
from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.entries import Entry, decode_entry
from dealer_assist.floor.schema import journal, shifts
from dealer_assist.floor.view import MAX_NUMBER, View
from dealer_assist.ledger.store import entries


class Shift(Struct, frozen=True):
    number: int
    table_id: int
    settings: ev.TableSettings
    gaming_day: str
    opened_at: str
    opened_by: str
    carry_in: int
    closed_at: str | None
    closed_by: str | None
    closed_entry: int | None
    carry_out: int | None


def find_shift(view: View, number: int) -> Shift:
    if 0 < number <= MAX_NUMBER:
        for shift in _shifts(view, select(shifts).where(shifts.c.number == number)):
            return shift
    raise RefusalError("not-found", f"there is no shift {number}")


def latest_closed_shift(view: View) -> Shift:
    closed = select(shifts).where(shifts.c.closed_entry.is_not(None))
    for shift in _shifts(view, closed.order_by(shifts.c.closed_entry.desc()).limit(1)):
        return shift
    raise RefusalError("not-found", "no shift has been closed yet")


def latest_shifts(view: View, count: int, skip: int = 0) -> list[Shift]:
    return _shifts(view, select(shifts).order_by(shifts.c.number.desc()).limit(count).offset(skip))


def shift_journal(view: View, number: int) -> list[Entry[ev.Event]]:
    query = (
        select(entries.c.body)
        .join(journal, journal.c.entry == entries.c.position)
        .where(journal.c.shift == number)
        .order_by(journal.c.entry)
    )
    return [decode_entry(body) for body in view.connection.scalars(query)]


def _shifts(view: View, query: Select[Any]) -> list[Shift]:
    return [
        Shift(**{**row, "settings": msgspec.json.decode(row["settings"], type=ev.TableSettings)})
        for row in view.connection.execute(query).mappings()
    ]
