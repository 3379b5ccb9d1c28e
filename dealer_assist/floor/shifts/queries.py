"""Finding shifts. An open shift comes with its running figures."""

from collections.abc import Iterator
from datetime import date
from typing import Any, get_args

from msgspec import Struct
from sqlalchemy import ColumnElement, Select, select

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor.paging import paged
from dealer_assist.floor.repository import Repository, decode_shift
from dealer_assist.floor.schema import MAX_NUMBER, journal, shifts
from dealer_assist.floor.shifts.state import Absence, Shift, Stage

_SHIFTS = select(shifts.c.state)


class ShiftFilter(Struct, frozen=True):
    first_day: date | None = None
    last_day: date | None = None
    table: int | None = None
    stage: str | None = None

    def __post_init__(self) -> None:
        is_in_order = (self.first_day or date.min) <= (self.last_day or date.max)
        require(is_in_order, Code.BAD_DATE, "the first day is after the last")

    def conditions(self) -> Iterator[ColumnElement[bool]]:
        if self.first_day:
            yield shifts.c.gaming_day >= self.first_day.isoformat()
        if self.last_day:
            yield shifts.c.gaming_day <= self.last_day.isoformat()
        if self.table is not None:
            yield shifts.c.table_id == self.table
        if self.stage:
            yield shifts.c.stage == self.stage


EVERY_SHIFT = ShiftFilter()


def shift_with_figures(repo: Repository, number: int) -> Shift:
    return _up_to_date(repo, repo.shift(number))


def latest_closed_shift(repo: Repository) -> Shift:
    closed = _SHIFTS.where(shifts.c.closed_entry.is_not(None))
    for shift in _shifts(repo, closed.order_by(shifts.c.closed_entry.desc()).limit(1)):
        return shift
    raise RefusalError(Code.NOT_FOUND, "no shift has been closed yet")


def latest_shifts(
    repo: Repository, count: int | None, skip: int = 0, chosen: ShiftFilter = EVERY_SHIFT
) -> list[Shift]:
    query = _SHIFTS.where(*chosen.conditions()).order_by(shifts.c.number.desc())
    return _shifts(repo, paged(query, count, skip))


def shifts_by_day(
    repo: Repository, count: int | None, skip: int, chosen: ShiftFilter
) -> list[Shift]:
    query = _SHIFTS.where(*chosen.conditions()).order_by(shifts.c.gaming_day, shifts.c.number)
    return _shifts(repo, paged(query, count, skip))


def shifts_at(repo: Repository, *stages: Stage) -> list[Shift]:
    return _shifts(repo, _SHIFTS.where(shifts.c.stage.in_(stages)).order_by(shifts.c.number))


def unfinished_shifts(repo: Repository) -> list[Shift]:
    return shifts_at(repo, *(stage for stage in get_args(Stage) if stage != "signed off"))


def signatures_owed(repo: Repository) -> list[tuple[Shift, Absence]]:
    return [(shift, absence) for shift in unfinished_shifts(repo) for absence in shift.owed]


def shift_with_absence(repo: Repository, entry: int) -> Shift:
    """The shift in which this entry was recorded without a signer."""
    query = select(journal.c.shift).where(journal.c.entry == min(entry, MAX_NUMBER))
    shift = repo.find_shift(repo.connection.scalar(query) or 0)
    if shift is None or not shift.absences_in(entry):
        raise RefusalError(Code.NOT_FOUND, f"no signer was absent from entry {entry}")
    return shift


def shifts_between(repo: Repository, first_day: date, last_day: date) -> list[Shift]:
    return shifts_by_day(repo, None, 0, ShiftFilter(first_day, last_day))


def _shifts(repo: Repository, query: Select[Any]) -> list[Shift]:
    return [_up_to_date(repo, decode_shift(state)) for state in repo.connection.scalars(query)]


def _up_to_date(repo: Repository, shift: Shift) -> Shift:
    if shift.closed is None:
        table = repo.table(shift.table_id)
        shift.tally, shift.carry_out = table.tally, table.carry_total
    return shift
