"""Keeps the read tables in step with the entries."""

from datetime import datetime, timedelta

from sqlalchemy import bindparam, select

from dealer_assist.floor import schema
from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.changes import apply
from dealer_assist.floor.model.entries import Entry
from dealer_assist.floor.model.exceptions import exception_kind
from dealer_assist.floor.model.standing import known_shift, known_table
from dealer_assist.floor.schema import hands, rounds
from dealer_assist.floor.view import View
from dealer_assist.ledger.prepared import Prepared

# A longer wait than this is a break in play or an outage, and says nothing of a dealer's pace.
_LONGEST_ROUND = timedelta(minutes=10)

_OPEN_ROUND = Prepared(rounds.insert())
_END_ROUND = Prepared(
    rounds.update().where(rounds.c.number == bindparam("round")),
    *("status", "dealer", "end_entry", "ended_at", "took_ms"),
)
_LAST_TWO_ROUNDS = Prepared(
    select(rounds.c.opened_at, rounds.c.ended_at)
    .where(rounds.c.table_id == bindparam("table"))
    .order_by(rounds.c.number.desc())
    .limit(2)
)
_ADD_HANDS = Prepared(hands.insert())
_CORRECT_HAND = hands.update().where(
    hands.c.round == bindparam("in_round"), hands.c.seat == bindparam("at_seat")
)
_JOURNAL = schema.journal.insert()


def project(view: View, entry: Entry[ev.Event]) -> None:
    _journal(view, entry)
    execute, staff = view.connection.execute, schema.staff
    match event := entry.data:
        case ev.RulesAdopted():
            version = {"digest": event.digest, "game": event.rules.id, "entry": entry.index}
            execute(schema.rule_versions.insert(), version)
        case ev.StaffAdded(username, name, role):
            execute(
                staff.insert().values(username=username, name=name, role=role.value, active=True)
            )
        case ev.StaffAccessChanged(username, active):
            execute(staff.update().where(staff.c.username == username).values(active=active))
            view.forget_people()
        case ev.SlipOrdered():
            execute(schema.slips.insert(), {"number": event.slip, "shift": event.shift})
        case ev.BetsLocked():
            _open_round(view, entry, event)
        case ev.RoundSettled() | ev.RoundVoided():
            _end_round(view, entry, event)
        case ev.RoundCorrected():
            for result in event.now.seats:
                place = {"in_round": event.round, "at_seat": result.seat}
                execute(_CORRECT_HAND, place | _result_columns(result))
    apply(view, entry)


def _journal(view: View, entry: Entry[ev.Event]) -> None:
    event, kind = entry.data, exception_kind(entry)
    if kind is None and isinstance(event, ev.BetsLocked | ev.RoundSettled):
        return
    row = {"entry": entry.index, "type": entry.type, "time": entry.time, "exception": kind}
    if isinstance(event, ev.ShiftEvent):
        row |= {"table_id": known_shift(view, event.shift).table_id, "shift": event.shift}
    elif isinstance(event, ev.TableEvent):
        row["table_id"] = event.table
        if table := view.table(event.table):
            row["shift"] = getattr(event, "shift", table.shift)
            row["round"] = getattr(event, "round", table.open_round and table.open_round.round)
    view.connection.execute(_JOURNAL, row)


def _open_round(view: View, entry: Entry[ev.Event], event: ev.BetsLocked) -> None:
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
    _OPEN_ROUND.write(view.connection, row | dict.fromkeys(("end_entry", "ended_at", "took_ms")))


def _end_round(view: View, entry: Entry[ev.Event], event: ev.RoundSettled | ev.RoundVoided) -> None:
    results = {}
    if isinstance(event, ev.RoundSettled):
        results = {result.seat: _result_columns(result) for result in event.settlement.seats}
    ending = {
        "round": event.round,
        "status": "settled" if results else "voided",
        "dealer": entry.actor,
        "end_entry": entry.index,
        "ended_at": entry.time,
        "took_ms": _took_ms(view, event.table, entry.time),
    }
    _END_ROUND.write(view.connection, ending)

    locked = known_table(view, event.table).open_round
    assert locked is not None
    seats = [
        {"seat": bet.seat, "player": bet.player.upper() or None}
        | results.get(bet.seat, {"outcome": "void", "bet": bet.amount, "net": 0})
        for bet in locked.bets
    ]
    if banker := locked.banker:
        seats.append(
            {
                "seat": banker.seat,
                "player": banker.player.upper() or None,
                "outcome": "bank",
                "bet": 0,
                "net": 0,
            }
        )
    _ADD_HANDS.write(view.connection, *(seat | {"round": event.round} for seat in seats))


def _result_columns(result: ev.SeatResult) -> dict[str, object]:
    return {"outcome": result.outcome, "bet": result.bet, "net": result.net}


def _took_ms(view: View, table: int, ended_at: str) -> int | None:
    """From the end of the table's last round or, after a break, from this round's bets."""
    (opened_at, _), *earlier = _LAST_TWO_ROUNDS.rows(view.connection, table=table)
    for start in (*(last_ended_at for _, last_ended_at in earlier), opened_at):
        took = datetime.fromisoformat(ended_at) - datetime.fromisoformat(start)
        if timedelta(0) <= took <= _LONGEST_ROUND:
            return took // timedelta(milliseconds=1)
    return None
