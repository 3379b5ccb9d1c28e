"""Slips, each with its shift."""

from sqlalchemy import select

from dealer_assist.errors import Code, RefusalError
from dealer_assist.floor.paging import paged
from dealer_assist.floor.repository import Repository, decode_shift
from dealer_assist.floor.schema import MAX_NUMBER, shifts, slips
from dealer_assist.floor.shifts.queries import shift_with_figures
from dealer_assist.floor.shifts.state import Shift, Slip


def find_slip(repo: Repository, number: int) -> tuple[Shift, Slip]:
    query = select(slips.c.shift).where(slips.c.number == min(number, MAX_NUMBER))
    if (shift_number := repo.connection.scalar(query)) is None:
        raise RefusalError(Code.NOT_FOUND, f"there is no slip {number}")
    shift = shift_with_figures(repo, shift_number)
    return shift, shift.slip(number)


def latest_slips(repo: Repository, count: int | None, skip: int = 0) -> list[tuple[Shift, Slip]]:
    query = select(slips.c.number, shifts.c.state).join(shifts, shifts.c.number == slips.c.shift)
    rows = repo.connection.execute(paged(query.order_by(slips.c.number.desc()), count, skip))
    return [(shift := decode_shift(state), shift.slip(number)) for number, state in rows]
