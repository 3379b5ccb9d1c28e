"""Where play stands at a table, so that a request that comes late cannot land on a later round."""

from typing import NamedTuple

from sqlalchemy import bindparam, select

from dealer_assist.floor.model.table_state import TableState
from dealer_assist.floor.schema import rounds
from dealer_assist.floor.view import View
from dealer_assist.ledger.prepared import Prepared
from dealer_assist.ledger.store import entries

_LATEST = Prepared(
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


def latest_round(view: View, table: TableState) -> LatestRound | None:
    """Whether it is open or has ended."""
    rows = _LATEST.rows(view.connection, table=table.id)
    return LatestRound(*rows[0]) if rows else None


def moment_of(table: TableState, latest: LatestRound | None) -> str:
    """Changes whenever a shift or a round begins or ends at the table."""
    stage = "during" if table.open_round else "after"
    return f"{table.shift}-{stage}-{latest.key if latest else 'opening'}"
