"""The rows of the read tables by which rounds are found: writing them, and reading rounds back."""

import operator
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from heapq import merge
from typing import Any

from sqlalchemy import Connection, Select, asc, bindparam, desc, select

from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry, decode_entry
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.floor.schema import hands, journal, rounds
from dealer_assist.floor.tables.state import TableState
from dealer_assist.ledger.store import entries

BATCH = 500
_HISTORY_BATCH = 10
# A longer wait than this is a break in play or an outage, and says nothing of a dealer's pace.
_LONGEST_ROUND = timedelta(minutes=10)

_bets, _end = entries.alias("bets"), entries.alias("ending")
ROUNDS = select(rounds.c.number, _bets.c.body, _end.c.body).select_from(
    rounds.join(_bets, _bets.c.position == rounds.c.bets_entry).outerjoin(
        _end, _end.c.position == rounds.c.end_entry
    )
)
_ROUND = ROUNDS.where(rounds.c.number == bindparam("number"))
_JOURNALED = (
    select(journal.c.round, entries.c.body)
    .join(entries, entries.c.position == journal.c.entry)
    .where(journal.c.round.in_(bindparam("numbers", expanding=True)))
    .order_by(journal.c.entry)
)
_END_ROUND = rounds.update().where(rounds.c.number == bindparam("round"))
_LAST_TWO_ROUNDS = (
    select(rounds.c.opened_at, rounds.c.ended_at)
    .where(rounds.c.table_id == bindparam("table"))
    .order_by(rounds.c.number.desc())
    .limit(2)
)
_CORRECT_HAND = hands.update().where(
    hands.c.round == bindparam("in_round"), hands.c.seat == bindparam("at_seat")
)


def read_round(connection: Connection, number: int) -> RoundRecord | None:
    return next(read_rounds(connection, _ROUND, number=number), None)


def read_rounds(
    connection: Connection, query: Select[*tuple[Any, ...]], **bound: int
) -> Iterator[RoundRecord]:
    """`query` is `ROUNDS`, narrowed and ordered. One batch is in memory at a time."""
    for batch in connection.execute(query, bound).partitions(BATCH):
        journaled = defaultdict(list)
        for number, body in connection.execute(_JOURNALED, {"numbers": [row[0] for row in batch]}):
            journaled[number].append(body)
        for number, bets, ending in batch:
            bodies = filter(None, (bets, ending, *journaled[number]))
            if record := RoundRecord.of([decode_entry(body) for body in bodies]):
                yield record


def read_table_entries(
    connection: Connection, settled: Entry[ev.RoundSettled], backwards: bool
) -> Iterator[Entry[ev.Event]]:
    """See `CasinoState.table_entries`. Rows are read only as far as the caller goes."""
    table, beyond = settled.data.table, operator.lt if backwards else operator.gt
    order = desc if backwards else asc
    endings = (
        select(entries.c.body)
        .join(rounds, rounds.c.end_entry == entries.c.position)
        .where(rounds.c.table_id == table, beyond(rounds.c.number, settled.data.round))
        .order_by(order(rounds.c.number))
    )
    others = (
        select(entries.c.body)
        .join(journal, journal.c.entry == entries.c.position)
        .where(journal.c.table_id == table, beyond(journal.c.entry, settled.index))
        .order_by(order(journal.c.entry))
    )
    with (
        connection.scalars(endings.execution_options(yield_per=_HISTORY_BATCH)) as ended,
        connection.scalars(others.execution_options(yield_per=_HISTORY_BATCH)) as journaled,
    ):
        between = (
            entry
            for entry in map(decode_entry, journaled)
            if not isinstance(entry.data, ev.RoundEvent)
        )
        yield from merge(
            map(decode_entry, ended), between, key=lambda entry: entry.index, reverse=backwards
        )


def write_rows(connection: Connection, table: TableState, entry: Entry[ev.Event]) -> None:
    """`table` is as it stood before the entry."""
    match event := entry.data:
        case ev.BetsLocked():
            row = {
                "number": event.round,
                "table_id": event.table,
                "shift": event.shift,
                "rules": event.rules,
                "dealer": entry.actor,
                "status": "open",
                "opened_at": entry.time,
                "bets_entry": entry.index,
            }
            connection.execute(rounds.insert(), row)
        case ev.RoundSettled():
            _end_round(connection, table.round_in_play(event.round), entry, event.settlement.seats)
        case ev.RoundVoided():
            _end_round(connection, table.round_in_play(event.round), entry, ())
        case ev.RoundCorrected():
            for result in event.now.seats:
                place = {"in_round": event.round, "at_seat": result.seat}
                connection.execute(_CORRECT_HAND, place | _result_columns(result))


def _end_round(
    connection: Connection,
    locked: ev.BetsLocked,
    entry: Entry[ev.Event],
    results: Sequence[ev.SeatResult],
) -> None:
    ending = {
        "round": locked.round,
        "status": "settled" if results else "voided",
        "dealer": entry.actor,
        "end_entry": entry.index,
        "ended_at": entry.time,
        "took_ms": _took_ms(connection, locked.table, entry.time),
    }
    if isinstance(entry.data, ev.RoundVoided) and entry.data.absent:
        del ending["dealer"]
    connection.execute(_END_ROUND, ending)
    columns = {bet.seat: {"outcome": "void", "bet": bet.amount, "net": 0} for bet in locked.bets}
    columns |= {result.seat: _result_columns(result) for result in results}
    seats = [
        {"round": locked.round, "seat": each.seat, "player": each.player.upper() or None}
        | columns.get(each.seat, {"outcome": "bank", "bet": 0, "net": 0})
        for each in (*locked.bets, locked.banker)
        if each
    ]
    connection.execute(hands.insert(), seats)


def _result_columns(result: ev.SeatResult) -> dict[str, object]:
    return {"outcome": result.outcome, "bet": result.bet, "net": result.net}


def _took_ms(connection: Connection, table: int, ended_at: str) -> int | None:
    """From the end of the table's last round or, after a break, from this round's bets."""
    (opened_at, _), *earlier = connection.execute(_LAST_TWO_ROUNDS, {"table": table})
    for start in (*(last_ended_at for _, last_ended_at in earlier), opened_at):
        took = datetime.fromisoformat(ended_at) - datetime.fromisoformat(start)
        if timedelta(0) <= took <= _LONGEST_ROUND:
            return took // timedelta(milliseconds=1)
    return None
