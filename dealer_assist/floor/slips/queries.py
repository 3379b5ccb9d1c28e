"""Slips, each with its shift."""

from itertools import islice

from msgspec import Struct
from sqlalchemy import select

from dealer_assist.errors import Code, RefusalError
from dealer_assist.floor.repository import Repository, decode_shift
from dealer_assist.floor.schema import MAX_NUMBER, shifts, slips
from dealer_assist.floor.shifts.queries import ShiftFilter, shift_with_figures
from dealer_assist.floor.shifts.state import Shift, Slip


def find_slip(repo: Repository, number: int) -> tuple[Shift, Slip]:
    query = select(slips.c.shift).where(slips.c.number == min(number, MAX_NUMBER))
    if (shift_number := repo.connection.scalar(query)) is None:
        raise RefusalError(Code.NOT_FOUND, f"there is no slip {number}")
    shift = shift_with_figures(repo, shift_number)
    return shift, shift.slip(number)


class SlipFilter(Struct, frozen=True):
    shifts: ShiftFilter
    kind: str | None = None
    status: str | None = None

    def admits(self, slip: Slip) -> bool:
        return self.kind in (None, slip.kind) and self.status in (None, slip.status)


def latest_slips(
    repo: Repository, count: int | None, skip: int, chosen: SlipFilter
) -> list[tuple[Shift, Slip]]:
    """A slip's kind and status are in its shift's state, so they are matched as it is read."""
    query = select(slips.c.number, shifts.c.state).join(shifts, shifts.c.number == slips.c.shift)
    query = query.where(*chosen.shifts.conditions()).order_by(slips.c.number.desc())
    with repo.connection.execute(query.execution_options(yield_per=200)) as rows:
        found = ((shift := decode_shift(state), shift.slip(number)) for number, state in rows)
        wanted = (pair for pair in found if chosen.admits(pair[1]))
        return list(islice(wanted, skip, None if count is None else skip + count))
