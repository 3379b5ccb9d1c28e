"""Finding rounds by table, shift, game, dealer and day."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, Select, bindparam, select

from dealer_assist.floor.registry import tray_change
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.floor.rounds.rows import BATCH, ROUNDS, read_rounds
from dealer_assist.floor.schema import rounds, rule_versions, shifts

_TABLES_LATEST = (
    ROUNDS.where(rounds.c.table_id == bindparam("table"), rounds.c.status != "open")
    .order_by(rounds.c.number.desc())
    .limit(bindparam("count"))
)


class RoundFilter(Struct, frozen=True, kw_only=True):
    """Every field that is set must match."""

    first_day: date | None = None
    last_day: date | None = None
    """Gaming days, both included. A round's day is its shift's."""
    game: str | None = None
    table: int | None = None
    shift: int | None = None
    dealer: str | None = None


def house_result(record: RoundRecord) -> int:
    """What the round has put in the tray, with its fees, corrections and adjustments."""
    return record.fees + sum(tray_change(entry.data) for entry in record.entries)


def rounds_matching(repo: Repository, chosen: RoundFilter) -> Iterator[RoundRecord]:
    """In the order in which they were opened, a batch in memory at a time."""
    query = ROUNDS.where(*conditions(chosen)).order_by(rounds.c.number)
    return read_rounds(repo.connection, query.execution_options(yield_per=BATCH))


def rounds_numbered(repo: Repository, numbers: Select[Any]) -> Iterator[RoundRecord]:
    """The rounds whose numbers a query selects, the newest first."""
    query = ROUNDS.where(rounds.c.number.in_(numbers)).order_by(rounds.c.number.desc())
    return read_rounds(repo.connection, query.execution_options(yield_per=BATCH))


def recent_rounds(repo: Repository, table: int, count: int) -> list[RoundRecord]:
    """A table's latest ended rounds, the newest first."""
    return list(read_rounds(repo.connection, _TABLES_LATEST, table=table, count=count))


def conditions(chosen: RoundFilter) -> Iterator[ColumnElement[bool]]:
    if chosen.first_day or chosen.last_day:
        first, last = chosen.first_day or date.min, chosen.last_day or date.max
        in_period = shifts.c.gaming_day.between(first.isoformat(), last.isoformat())
        yield rounds.c.shift.in_(select(shifts.c.number).where(in_period))
    if chosen.game is not None:
        versions = select(rule_versions.c.digest).where(rule_versions.c.game == chosen.game)
        yield rounds.c.rules.in_(versions)
    if chosen.table is not None:
        yield rounds.c.table_id == chosen.table
    if chosen.shift is not None:
        yield rounds.c.shift == chosen.shift
    if chosen.dealer is not None:
        yield rounds.c.dealer == chosen.dealer
