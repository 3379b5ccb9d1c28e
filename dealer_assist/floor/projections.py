"""Keeps the read tables in step with the entries."""

from sqlalchemy import bindparam

from dealer_assist.canonical import canonical_json
from dealer_assist.floor import schema
from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.entries import Entry
from dealer_assist.floor.model.table_changes import table_after
from dealer_assist.floor.model.table_state import TableState
from dealer_assist.floor.view import View

_OPEN_ROUND = schema.rounds.insert()
_END_ROUND = schema.rounds.update().where(schema.rounds.c.number == bindparam("round"))
_JOURNAL = schema.journal.insert()


def project(view: View, entry: Entry[ev.Event]) -> None:
    event, place = entry.data, {}
    if isinstance(event, ev.TableEvent):
        table = table_after(view, entry.actor, event)
        view.save_table(table)
        _project_table(view, table, entry)
        place = {
            "table_id": table.id,
            "shift": event.shift if isinstance(event, ev.ShiftClosed) else table.shift,
            "round": getattr(event, "round", table.open_round and table.open_round.round),
        }
    else:
        _project_office(view, entry)
    if entry.approver or not isinstance(event, ev.BetsLocked | ev.RoundSettled):
        row = {"entry": entry.index, "type": entry.type, "time": entry.time}
        view.connection.execute(_JOURNAL, row | place)


def _project_office(view: View, entry: Entry[ev.Event]) -> None:
    execute, staff = view.connection.execute, schema.staff
    match entry.data:
        case ev.RulesAdopted(digest, rules):
            execute(
                schema.rule_versions.insert().values(
                    digest=digest, game=rules.id, entry=entry.index
                )
            )
        case ev.StaffAdded(username, name, role):
            execute(
                staff.insert().values(username=username, name=name, role=role.value, active=True)
            )
        case ev.StaffAccessChanged(username, active):
            execute(staff.update().where(staff.c.username == username).values(active=active))
            view.forget_people()


def _project_table(view: View, table: TableState, entry: Entry[ev.Event]) -> None:
    execute, shifts = view.connection.execute, schema.shifts
    match event := entry.data:
        case ev.ShiftOpened():
            execute(
                shifts.insert().values(
                    number=event.shift,
                    table_id=table.id,
                    settings=canonical_json(table.settings),
                    gaming_day=event.gaming_day,
                    opened_at=entry.time,
                    opened_by=entry.actor,
                    carry_in=table.carry_total,
                )
            )
        case ev.ShiftClosed():
            execute(
                shifts.update()
                .where(shifts.c.number == event.shift)
                .values(
                    closed_at=entry.time,
                    closed_by=entry.actor,
                    closed_entry=entry.index,
                    carry_out=table.carry_total,
                )
            )
        case ev.BetsLocked():
            row = {
                "number": event.round,
                "table_id": table.id,
                "shift": event.shift,
                "rules": event.rules,
                "dealer": entry.actor,
                "status": "open",
                "opened_at": entry.time,
                "bets_entry": entry.index,
            }
            execute(_OPEN_ROUND, row)
        case ev.RoundSettled() | ev.RoundVoided():
            status = "settled" if isinstance(event, ev.RoundSettled) else "voided"
            ending = {"status": status, "dealer": entry.actor, "end_entry": entry.index}
            execute(_END_ROUND, ending | {"round": event.round})
