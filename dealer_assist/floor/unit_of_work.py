"""The unit of work: lock, check the request's id, admit, append, project, commit."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import TypeVar, cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.admin.rules import LONG_SILENCE
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import SYSTEM, Entry, decode_entry, encode_entry, timestamp
from dealer_assist.floor.event_rules import CONTROLS
from dealer_assist.floor.read_tables import project
from dealer_assist.floor.registry import admit, is_allowed_in_a_halt
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Command, Request, request_digest
from dealer_assist.floor.signer import check_not_sealed
from dealer_assist.floor.staff.bindings import bindings_due
from dealer_assist.floor.tables.versions import latest_round, table_version
from dealer_assist.ledger import store

_REQUEST_ID = re.compile(r"[A-Za-z0-9_-]{8,64}")

C = TypeVar("C", bound=Command | ev.Event)
R = TypeVar("R", bound=ev.Event)


class _Stamp(Struct):
    time: str


class UnitOfWork(Repository):
    def __init__(
        self, casino: Casino, connection: Connection, request: Request, digest: str
    ) -> None:
        super().__init__(connection, casino.formats)
        self.casino = casino
        self.request = request
        self.now = casino.clock()
        self.closed_a_shift = False
        self._digest = digest
        self._ledger: store.Appender | None = None
        self._is_caught_up = False

    def record(self, event: R) -> Entry[R]:
        if not is_allowed_in_a_halt(event):
            self.casino.signer.check_not_halted()
        return self._append(self.open_ledger(), self.request.actor, event)

    def open_ledger(self) -> store.Appender:
        """Write what must come before any other entry: a clock step, an upgrade, new settings."""
        if self._ledger is None:
            self._ledger = store.Appender(self.connection, self.request.id, self._digest)
        if self._ledger.next_index and not self._is_caught_up:
            self._is_caught_up = True
            self._catch_up(self._ledger)
        return self._ledger

    def _catch_up(self, ledger: store.Appender) -> None:
        last = store.body_at(self.connection, ledger.next_index - 1)
        previous = msgspec.json.decode(last, type=_Stamp).time if last else timestamp(self.now)
        if timestamp(self.now) < previous:
            self._append(ledger, SYSTEM, ev.ClockSteppedBack(previous))
        elif timestamp(self.now - LONG_SILENCE) > previous:
            self._append(ledger, SYSTEM, ev.ClockJumpedAhead(previous))
        # Nothing new is written under older controls: the first entry of a release moves them on.
        if self.counters.controls != CONTROLS:
            self._append(ledger, SYSTEM, ev.ControlsChanged(CONTROLS))
        for binding in bindings_due(self.connection):
            self._append(ledger, SYSTEM, binding)
        if change := self.casino.unrecorded_change:
            self._append(ledger, SYSTEM, change)

    def _append(self, ledger: store.Appender, actor: str, event: R) -> Entry[R]:
        request, time = self.request, timestamp(self.now)
        entry = Entry(
            ledger.next_index, event.TYPE, 1, time, request.id, actor, event, request.approver
        )
        if not admit(self, entry):
            entry = replace(entry, approver=None)
        ledger.append(encode_entry(entry))
        project(self, entry)
        self.closed_a_shift |= isinstance(event, ev.ShiftClosed)
        return entry


@contextmanager
def transaction(casino: Casino, request: Request, digest: str = "") -> Iterator[UnitOfWork]:
    with casino.database.writing() as connection:
        check_not_sealed(connection)
        work = UnitOfWork(casino, connection, request, digest)
        casino.follow_settings(work)
        yield work
    if work.closed_a_shift:
        casino.signer.sign_latest()


def use_case(act: Callable[[UnitOfWork, C], Entry[R]]) -> Callable[[Casino, Request, C], Entry[R]]:
    """Make `act` happen once for a request id. It must return the last entry that it records."""

    @wraps(act)
    def run(casino: Casino, request: Request, command: C) -> Entry[R]:
        if not _REQUEST_ID.fullmatch(request.id):
            raise RefusalError(Code.BAD_REQUEST, "a request id is 8 to 64 letters, digits, - or _")
        digest = request_digest(request.actor, command)
        with transaction(casino, request, digest) as work:
            answer = store.answer_to(work.connection, request.id)
            if answer is None:
                _check_table_version(work)
                if request.check_unchanged:
                    request.check_unchanged(work)
                if request.gather_signatures:
                    work.request, command = request.gather_signatures(work, act, command)
                return act(work, command)
        message = "this request was already recorded, with other content"
        require(answer.request_digest == digest, Code.REQUEST_REUSED, message)
        return cast(Entry[R], decode_entry(answer.body))

    return run


@use_case
def record_event(work: UnitOfWork, event: ev.Event) -> Entry[ev.Event]:
    """The use case of every event that needs no working out: the event is the whole request."""
    return work.record(event)


def _check_table_version(work: UnitOfWork) -> None:
    """A request that waited out an outage must not land on a table that has changed since."""
    if seen := work.request.seen:
        table = work.dealers_table(work.request.actor, seen.table)
        if seen.version != table_version(table, latest_round(work, table)):
            raise RefusalError(Code.CONFLICT, "the table has moved on, so this was not recorded")
