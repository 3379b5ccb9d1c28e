"""The requests that wait, as the database keeps them for every server.

Each row is sealed with the data folder's secret, which the database never holds. So whoever can
write to the database can neither add a signature nor change what one covers.
"""

from base64 import urlsafe_b64encode
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Literal

import msgspec
from cryptography.fernet import Fernet, InvalidToken
from msgspec import Struct
from sqlalchemy import ColumnElement, select

from dealer_assist.floor.approvals.stand_ins import Signer
from dealer_assist.floor.approvals.summary import Summary
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import timestamp
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.schema import waiting_requests
from dealer_assist.floor.unit_of_work import UnitOfWork, transaction
from dealer_assist.ledger.store import entries

LAPSES_AFTER = timedelta(minutes=10)
# So that whoever asked can still be told that it lapsed.
_KEPT_FOR = timedelta(hours=1)
_columns = waiting_requests.c
# The ledger takes each request id once, so a signature is used once.
_IS_RECORDED = select(entries.c.position).where(entries.c.request_id == _columns.id).exists()
_UNRECORDED = select(_columns.id, _columns.body).where(~_IS_RECORDED).order_by(_columns.asked_at)

Status = Literal["waiting", "signed", "refused", "lapsed"]


class Waiting(Struct, frozen=True):
    id: str
    """The id under which the ledger will record it."""
    asker: str
    asked_at: str
    table: int | None
    summary: Summary
    signers: tuple[Signer, ...]
    covers: str = ""
    """The digest of what was asked for. Empty in a call for a pit boss, which allows nothing."""
    signed: dict[str, str] = {}
    """Usernames, by each signer's field."""
    refusal: str = ""

    @property
    def unsigned(self) -> list[Signer]:
        return [signer for signer in self.signers if signer.field not in self.signed]

    def status(self, now: datetime) -> Status:
        if self.refusal:
            return "refused"
        if abs(now - datetime.fromisoformat(self.asked_at)) > LAPSES_AFTER:
            return "lapsed"
        return "waiting" if self.unsigned else "signed"


def recent_requests(casino: Casino, repo: Repository) -> list[Waiting]:
    """The oldest first."""
    return _read(casino, repo, _columns.asked_at >= timestamp(casino.clock() - LAPSES_AFTER))


def _read(casino: Casino, repo: Repository, wanted: ColumnElement[bool]) -> list[Waiting]:
    """A row that no server of this casino wrote is passed over."""
    found = []
    for request_id, body in repo.connection.execute(_UNRECORDED.where(wanted)):
        try:
            waiting = msgspec.json.decode(_cipher(casino).decrypt(body), type=Waiting)
        except (InvalidToken, TypeError, ValueError):
            continue
        if waiting.id == request_id:
            found.append(waiting)
    return found


def find_waiting(casino: Casino, repo: Repository, request_id: str) -> Waiting | None:
    return next(iter(_read(casino, repo, _columns.id == request_id)), None)


def save(work: UnitOfWork, waiting: Waiting) -> None:
    is_old = _columns.asked_at < timestamp(work.now - _KEPT_FOR)
    work.connection.execute(waiting_requests.delete().where(is_old | (_columns.id == waiting.id)))
    body = _cipher(work.casino).encrypt(msgspec.json.encode(waiting))
    row = {"id": waiting.id, "asked_at": waiting.asked_at, "body": body}
    work.connection.execute(waiting_requests.insert(), row)


def send(casino: Casino, waiting: Waiting) -> None:
    """Put a request on its signers' screens, unless it is there already."""
    with transaction(casino, Request(waiting.asker)) as work:
        if find_waiting(casino, work, waiting.id) is None:
            save(work, waiting)


def withdraw(casino: Casino, asker: str, request_id: str) -> None:
    """Any signatures go with it."""
    with casino.reading() as repo:
        waiting = find_waiting(casino, repo, request_id)
    if waiting and waiting.asker == asker:
        with transaction(casino, Request(asker)) as work:
            work.connection.execute(waiting_requests.delete().where(_columns.id == request_id))


def _cipher(casino: Casino) -> Fernet:
    return Fernet(urlsafe_b64encode(sha256(b"waiting request" + casino.cookie_secret()).digest()))
