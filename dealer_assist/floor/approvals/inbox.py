"""What awaits each person's signature, and their answer to it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from dealer_assist.canonical import digest_of
from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.approvals.stand_ins import ANY_PIT_BOSS, Signer
from dealer_assist.floor.approvals.summary import Summary, counted
from dealer_assist.floor.approvals.waiting import Status, Waiting, recent_requests, save
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import timestamp
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.shifts.queries import shifts_at
from dealer_assist.floor.shifts.state import Shift
from dealer_assist.floor.staff.pins import has_pin
from dealer_assist.floor.state import Person
from dealer_assist.floor.unit_of_work import UnitOfWork, transaction

_GONE = "this request has been answered, withdrawn or changed, or it has lapsed"


class RequestView(Struct, frozen=True):
    id: str
    seen: str
    """Sent back with the answer, which then counts only for just what was shown."""
    kind: Literal["approval", "signature", "call"]
    asker: str
    asked_at: str
    summary: Summary
    status: Status
    signed_by: list[str]
    waits_for: list[str]


class Inbox(Struct, frozen=True):
    to_answer: list[RequestView]
    asked: list[RequestView]
    """This person's own requests and calls."""
    has_pin: bool


class _Wanted(NamedTuple):
    waiting: Waiting
    signer: Signer
    slip: ev.SlipSigned | None = None
    """A slip is in the ledger already, so its signature is recorded at once."""


def inbox_of(casino: Casino, repo: Repository, person: Person) -> Inbox:
    requests = recent_requests(casino, repo)
    return Inbox(
        [_view(casino, repo, each.waiting) for each in _wanted(casino, repo, person, requests)],
        [_view(casino, repo, each) for each in requests if each.asker == person.username],
        has_pin(casino, repo, person),
    )


def sign(casino: Casino, person: Person, request_id: str, seen: str, *, is_proven: bool) -> None:
    """`is_proven` says that they gave their PIN or password, which only a call does without."""
    with transaction(casino, Request(person.username)) as work:
        waiting, signer, slip = _find(work, person, request_id, seen)
        require(is_proven or not waiting.covers, Code.BAD_CREDENTIALS, "type your PIN or password")
        if slip:
            work.record(slip)
        else:
            save(work, replace(waiting, signed=waiting.signed | {signer.field: person.username}))


def refuse(casino: Casino, person: Person, request_id: str, seen: str, reason: str) -> None:
    """The refusal goes into the ledger, so that asking someone else does not hide it."""
    with transaction(casino, Request(person.username)) as work:
        waiting, _, slip = _find(work, person, request_id, seen)
        require(waiting.covers, Code.CONFLICT, "a call is answered, and cannot be refused")
        summary = waiting.summary
        matter = "; ".join(filter(None, (summary.place, summary.title, *summary.lines)))
        work.record(ev.RequestRefused(waiting.asker, matter, reason))
        words = f"{person.name} refused" + (f": {reason}" if reason else "")
        if slip:
            # Nobody waits at a screen for a slip, and only a pit boss can void it.
            _call(work, person, waiting.table or 0, f"Slip {slip.slip} is not signed", words)
        else:
            save(work, replace(waiting, refusal=words))


def call_pit_boss(casino: Casino, dealer: Person, table_id: int) -> None:
    with transaction(casino, Request(dealer.username)) as work:
        work.dealers_table(dealer.username, table_id)
        _call(work, dealer, table_id, "A pit boss is wanted")


def _call(work: UnitOfWork, caller: Person, table_id: int, title: str, *lines: str) -> None:
    """A person has one call at a time. Its id holds a colon, which no request's may."""
    summary = Summary(title, work.table(table_id).settings.name, lines)
    name, now = caller.username, timestamp(work.now)
    save(work, Waiting(f"call:{name}", name, now, table_id, summary, (ANY_PIT_BOSS,)))


def _find(work: UnitOfWork, person: Person, request_id: str, seen: str) -> _Wanted:
    for wanted in _wanted(work.casino, work, person, recent_requests(work.casino, work)):
        if (wanted.waiting.id, _seen(wanted.waiting)) == (request_id, seen):
            return wanted
    raise RefusalError(Code.CONFLICT, _GONE)


def _wanted(
    casino: Casino, repo: Repository, person: Person, requests: list[Waiting]
) -> Iterator[_Wanted]:
    for waiting in requests:
        has_a_part = person.username in (waiting.asker, *waiting.signed.values())
        if waiting.status(casino.clock()) == "waiting" and not has_a_part:
            own = (each for each in waiting.unsigned if _is_for(repo, person, each, waiting.table))
            if signer := next(own, None):
                yield _Wanted(waiting, signer)
    for shift in _shifts_with_slips_for(repo, person):
        yield from _unsigned_slips(repo, person, shift)


def _is_for(repo: Repository, person: Person, signer: Signer, table_id: int | None) -> bool:
    if signer.username or person.role is not signer.role:
        return person.username == signer.username
    if person.role is not ev.Role.DEALER:
        return True
    # A dealer sees no other table. One that has no dealer asks those who have no table.
    if table_id and (dealer := repo.table(table_id).dealer):
        return dealer == person.username
    return repo.table_of(person.username) is None


def _shifts_with_slips_for(repo: Repository, person: Person) -> list[Shift]:
    if person.role is ev.Role.CAGE:
        return shifts_at(repo, "open")
    table = repo.table_of(person.username) if person.role is ev.Role.DEALER else None
    return [repo.shift(table.shift)] if table and table.shift else []


def _unsigned_slips(repo: Repository, person: Person, shift: Shift) -> Iterator[_Wanted]:
    is_cage, signer = person.role is ev.Role.CAGE, Signer("signer", person.role)
    for slip in shift.slips:
        if slip.status != "unsigned" or (slip.cage if is_cage else slip.dealer):
            continue
        way = "from the cage to the table" if slip.kind == "fill" else "from the table to the cage"
        caution = ["a clerk who signs cannot count this shift's drop"] if is_cage else []
        summary = Summary(
            f"Sign {slip.kind} {slip.number}",
            shift.settings.name,
            (way, *caution),
            counts=(counted(repo.formats, slip.chips),),
        )
        ordered, key = slip.ordered, f"slip:{slip.number}"
        waiting = Waiting(key, ordered.by, ordered.time, shift.table_id, summary, (signer,), key)
        yield _Wanted(waiting, signer, ev.SlipSigned(shift.number, slip.number))


def _seen(waiting: Waiting) -> str:
    return digest_of([waiting.asker, waiting.asked_at, waiting.covers, waiting.summary])


def _view(casino: Casino, repo: Repository, waiting: Waiting) -> RequestView:
    is_approval = any(signer.field == ANY_PIT_BOSS.field for signer in waiting.signers)
    is_slip = waiting.covers == waiting.id
    return RequestView(
        waiting.id,
        _seen(waiting),
        "call" if not waiting.covers else "approval" if is_approval else "signature",
        repo.person(waiting.asker).name,
        casino.formats.clock_time(waiting.asked_at),
        waiting.summary,
        "waiting" if is_slip else waiting.status(casino.clock()),
        [repo.person(username).name for username in waiting.signed.values()],
        [
            repo.person(each.username).name if each.username else f"the {each.role.label}"
            for each in waiting.unsigned
        ],
    )
