"""The unit of work: lock, check the request's id, validate, append, project, commit."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar, cast
from uuid import uuid4

import msgspec
from msgspec import Struct
from sqlalchemy import Connection

from dealer_assist.canonical import digest_of
from dealer_assist.errors import RefusalError
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.controls import admit
from dealer_assist.floor.model.entries import SYSTEM, Entry, decode_entry, encode_entry, timestamp
from dealer_assist.floor.model.standing import dealers_table
from dealer_assist.floor.notary import check_not_sealed
from dealer_assist.floor.projections import project
from dealer_assist.floor.reads.moments import latest_round, moment_of
from dealer_assist.floor.view import View
from dealer_assist.ledger import store

_REQUEST_ID = re.compile(r"[A-Za-z0-9_-]{8,64}")
# While dealing is stopped people can still sign in to look, and an admin can put it right.
_ALLOWED_IN_A_HALT = (
    ev.ClockSteppedBack,
    ev.OriginStarted,
    ev.PasswordChanged,
    ev.SignedIn,
    ev.SignedOut,
    ev.SignInFailed,
    ev.TableLeft,
)

C = TypeVar("C", bound=Struct)
R = TypeVar("R", bound=ev.Event)


class Moment(Struct, frozen=True):
    """How a table stood on its dealer's terminal."""

    table: int
    text: str


class Request(Struct, frozen=True):
    """Who asks. The caller has checked both people's passwords; their rights are checked here."""

    actor: str
    id: str = msgspec.field(default_factory=lambda: uuid4().hex)
    approver: str | None = None
    asked_at: Moment | None = None


class _Stamp(Struct):
    time: str


class Work(View):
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

    def record(self, event: R, actor: str | None = None) -> Entry[R]:
        actor = actor or self.request.actor
        if not isinstance(event, _ALLOWED_IN_A_HALT):
            self.casino.notary.check_not_halted()
        approver = admit(self, actor, self.request.approver, event)
        if self._ledger is None:
            self._ledger = store.Appender(self.connection, self.request.id, self._digest)
            self._note_a_clock_step(self._ledger.next_index - 1)
        index, time = self._ledger.next_index, timestamp(self.now)
        entry = Entry(index, event.TYPE, 1, time, self.request.id, actor, event, approver)
        self._ledger.append(encode_entry(entry))
        project(self, entry)
        self.closed_a_shift |= isinstance(event, ev.ShiftClosed)
        return entry

    def _note_a_clock_step(self, last_index: int) -> None:
        if last := store.body_at(self.connection, last_index):
            previous = msgspec.json.decode(last, type=_Stamp).time
            if timestamp(self.now) < previous:
                self.record(ev.ClockSteppedBack(previous), SYSTEM)


@contextmanager
def transaction(casino: Casino, request: Request, digest: str = "") -> Iterator[Work]:
    with casino.database.writing() as connection:
        check_not_sealed(connection)
        work = Work(casino, connection, request, digest)
        yield work
    if work.closed_a_shift:
        casino.notary.keep_up()


def use_case(act: Callable[[Work, C], Entry[R]]) -> Callable[[Casino, Request, C], Entry[R]]:
    """Make `act` happen once for a request id. It must return the last entry that it records."""

    @wraps(act)
    def run(casino: Casino, request: Request, command: C) -> Entry[R]:
        if not _REQUEST_ID.fullmatch(request.id):
            raise RefusalError("bad-request", "a request id is 8 to 64 letters, digits, - or _")
        digest = digest_of([request.actor, type(command).__name__, _without_secrets(command)])
        with transaction(casino, request, digest) as work:
            answer = store.answer_to(work.connection, request.id)
            if answer is None:
                _check_moment(work)
                return act(work, command)
        if answer.request_digest != digest:
            raise RefusalError(
                "request-reused", "this request was already recorded, with other content"
            )
        return cast(Entry[R], decode_entry(answer.body))

    return run


def _check_moment(work: Work) -> None:
    """A request that waited out an outage must not land on a later round than it was meant for."""
    if asked_at := work.request.asked_at:
        table = dealers_table(work, work.request.actor, asked_at.table)
        if asked_at.text != moment_of(table, latest_round(work, table)):
            raise RefusalError("conflict", "the table has moved on, so this was not recorded")


def _without_secrets(command: Struct) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.to_builtins(command, str_keys=True)
    fields.pop("password", None)
    return fields
