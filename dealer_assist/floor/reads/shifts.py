"""Shifts and their slips. An open shift comes with its running figures."""

from datetime import date
from typing import Any

from sqlalchemy import Select, select

from dealer_assist.errors import RefusalError
from dealer_assist.floor.model.shift import Shift, Slip, Stage
from dealer_assist.floor.model.standing import known_shift, known_table
from dealer_assist.floor.reads.paging import paged
from dealer_assist.floor.schema import shifts, slips
from dealer_assist.floor.view import MAX_NUMBER, View, decode_shift

_SHIFTS = select(shifts.c.state)


def find_shift(view: View, number: int) -> Shift:
    return _up_to_date(view, known_shift(view, number))


def latest_closed_shift(view: View) -> Shift:
    closed = _SHIFTS.where(shifts.c.closed_entry.is_not(None))
    for shift in _shifts(view, closed.order_by(shifts.c.closed_entry.desc()).limit(1)):
        return shift
    raise RefusalError("not-found", "no shift has been closed yet")


def latest_shifts(view: View, count: int | None, skip: int = 0) -> list[Shift]:
    return _shifts(view, paged(_SHIFTS.order_by(shifts.c.number.desc()), count, skip))


def shifts_at(view: View, *stages: Stage) -> list[Shift]:
    return _shifts(view, _SHIFTS.where(shifts.c.stage.in_(stages)).order_by(shifts.c.number))


def shifts_between(view: View, first_day: date, last_day: date) -> list[Shift]:
    in_period = shifts.c.gaming_day.between(first_day.isoformat(), last_day.isoformat())
    return _shifts(view, _SHIFTS.where(in_period).order_by(shifts.c.number))


def find_slip(view: View, number: int) -> tuple[Shift, Slip]:
    query = select(slips.c.shift).where(slips.c.number == min(number, MAX_NUMBER))
    if (shift_number := view.connection.scalar(query)) is None:
        raise RefusalError("not-found", f"there is no slip {number}")
    shift = find_shift(view, shift_number)
    return shift, shift.slip(number)


def latest_slips(view: View, count: int | None, skip: int = 0) -> list[tuple[Shift, Slip]]:
    query = select(slips.c.number, shifts.c.state).join(shifts, shifts.c.number == slips.c.shift)
    rows = view.connection.execute(paged(query.order_by(slips.c.number.desc()), count, skip))
    return [(shift := decode_shift(state), shift.slip(number)) for number, state in rows]


def _shifts(view: View, query: Select[Any]) -> list[Shift]:
    return [_up_to_date(view, decode_shift(state)) for state in view.connection.scalars(query)]


def _up_to_date(view: View, shift: Shift) -> Shift:
    if shift.closed is None:
        table = known_table(view, shift.table_id)
        shift.tally, shift.carry_out = table.tally, table.carry_total
    return shift
