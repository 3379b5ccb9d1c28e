"""A table's version, which keeps a delayed request from landing on what its sender did not see."""

from typing import NamedTuple

from sqlalchemy import bindparam, select

from dealer_assist.floor.repository import Repository
from dealer_assist.floor.schema import rounds
from dealer_assist.floor.tables.state import TableState
from dealer_assist.ledger.store import entries

_LATEST = (
    select(rounds.c.number, entries.c.request_id)
    .join(entries, entries.c.position == rounds.c.bets_entry)
    .where(rounds.c.table_id == bindparam("table"))
    .order_by(rounds.c.number.desc())
    .limit(1)
)


class LatestRound(NamedTuple):
    number: int
    key: str
    """The id of the request that opened it. Unlike the number, no restored backup repeats it."""


def latest_round(repo: Repository, table: TableState) -> LatestRound | None:
    """Whether it is open or has ended."""
    row = repo.connection.execute(_LATEST, {"table": table.id}).first()
    return LatestRound(*row) if row else None


def table_version(table: TableState, latest: LatestRound | None) -> str:
    """Changes with anything that a request could land on: a round, a shoe, a carry or a player."""
    return play_version(table, latest) + (f"-{table.last_change}" if table.last_change else "")


def play_version(table: TableState, latest: LatestRound | None) -> str:
    """Changes only when a shift or a round begins or ends at the table."""
    stage = "during" if table.open_round else "after"
    return f"{table.shift}-{stage}-{latest.key if latest else 'opening'}"
