"""Holding a request back until the people that it needs have signed it on their own screens.

The request is rehearsed: it is recorded with stand-ins for its signers, and rolled back. That shows
whether it would pass, who must sign, and what they are to be shown. Its asker sends it again once
it is signed, and it is recorded only if a new rehearsal gives just what was shown.
"""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from dealer_assist.canonical import digest_of
from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.approvals.stand_ins import (
    ANY_PIT_BOSS,
    signer_of,
    signers_in,
    with_usernames,
)
from dealer_assist.floor.approvals.summary import summary_of, table_of
from dealer_assist.floor.approvals.waiting import LAPSES_AFTER, Waiting, find_waiting
from dealer_assist.floor.entries import Entry, timestamp
from dealer_assist.floor.event_rules import RULES
from dealer_assist.floor.registry import admit
from dealer_assist.floor.requests import Request, request_digest
from dealer_assist.floor.state import Person
from dealer_assist.floor.unit_of_work import C, R, UnitOfWork


class AwaitingSignaturesError(RefusalError):
    """Its transaction is rolled back, so whoever catches this must `send` the request."""

    def __init__(self, waiting: Waiting) -> None:
        who = " and ".join(f"the {signer.role.label}" for signer in waiting.unsigned)
        super().__init__(Code.AWAITING_SIGNATURES, f"waiting for {who}")
        self.waiting = waiting


class _Rehearsal(UnitOfWork):
    """A stand-in is an active person in its role, and a dealer's may sign for any table."""

    def __init__(self, work: UnitOfWork, request: Request) -> None:
        super().__init__(work.casino, work.connection, request, "")
        self.recorded: list[tuple[Entry[ev.Event], str | None]] = []

    def find_person(self, username: str) -> Person | None:
        if signer := signer_of(username):
            return Person(username, f"the {signer.role.label}", signer.role, active=True)
        return super().find_person(username)

    def check_signing_dealer(self, table_id: int, username: str) -> None:
        if not signer_of(username):
            super().check_signing_dealer(table_id, username)

    def record(self, event: R) -> Entry[R]:
        asking, index, time = self.request, self.open_ledger().next_index, timestamp(self.now)
        entry = Entry(index, event.TYPE, 1, time, asking.id, asking.actor, event, asking.approver)
        # What needs approval can be said only before the entry changes the state.
        matter = RULES[type(event)](self, entry).approval() if admit(self, entry) else None
        self.recorded.append((entry, matter))
        return super().record(event)


def gather_signatures(
    asker: str, work: UnitOfWork, act: Callable[[Any, C], Entry[ev.Event]], command: C
) -> tuple[Request, C]:
    """The request and its command with their signers' names, once all of them have signed."""
    request = replace(work.request, approver=work.request.approver or ANY_PIT_BOSS.stand_in)
    wanted = _rehearse(asker, work, request, act, command)
    if wanted is None:
        return work.request, command
    waiting = find_waiting(work.casino, work, request.id) or wanted
    is_same = (waiting.covers, waiting.summary) == (wanted.covers, wanted.summary)
    require(is_same, Code.CONFLICT, "this has changed since it was sent to be signed; ask again")
    match waiting.status(work.now):
        case "waiting":
            raise AwaitingSignaturesError(waiting)
        case "refused":
            raise RefusalError(Code.REQUEST_REFUSED, waiting.refusal)
        case "lapsed":
            message = f"the request lapsed after {LAPSES_AFTER.seconds // 60} minutes; ask again"
            raise RefusalError(Code.REQUEST_LAPSED, message)
    usernames = {signer: waiting.signed[signer.field] for signer in waiting.signers}
    return with_usernames(request, usernames), with_usernames(command, usernames)


def _rehearse(
    asker: str,
    work: UnitOfWork,
    request: Request,
    act: Callable[[Any, C], Entry[ev.Event]],
    command: C,
) -> Waiting | None:
    """None if nobody's signature is missing."""
    approver = signer_of(request.approver)
    signers = [*signers_in(replace(request, approver=None)), *signers_in(command)]
    # Someone who is asked by name is checked now, before they are troubled.
    named = {each: each.username for each in (*signers, approver) if each and each.username}
    for signer, username in named.items():
        work.person_in_role(username, signer.role)
        require(username != asker, Code.BAD_CREDENTIALS, "type your own PIN or password to sign")
    rehearsal = _Rehearsal(work, with_usernames(request, named))
    with work.connection.begin_nested() as savepoint:
        act(rehearsal, with_usernames(command, named))
        if approver and any(matter for _, matter in rehearsal.recorded):
            signers.append(approver)
        shown = summary_of(rehearsal, rehearsal.recorded) if signers else None
        table = table_of(rehearsal, rehearsal.recorded[0][0].data) if signers else None
        savepoint.rollback()
    if shown is None:
        return None
    covers = digest_of([asker, request_digest(request.actor, command), request.seen, signers])
    asked_at = timestamp(work.now)
    return Waiting(request.id, asker, asked_at, table, shown, tuple(signers), covers)
