"""Starting a new origin (a signing name and key), so that none ever signs two histories."""

import secrets

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.events import OriginStarted
from dealer_assist.floor.requests import Request
from dealer_assist.floor.signer import key_file, origins
from dealer_assist.floor.unit_of_work import UnitOfWork, transaction
from dealer_assist.folders import delete_durably
from dealer_assist.ledger.checkpoints import Checkpoint
from dealer_assist.ledger.notes import Signer


def record_gap(casino: Casino, request: Request, reason: str) -> Entry[OriginStarted]:
    """Record that signed entries are permanently lost."""
    return _change_origin(casino, request, reason, gap=True)


def replace_key(casino: Casino, request: Request, reason: str) -> Entry[OriginStarted]:
    return _change_origin(casino, request, reason, gap=False)


def start_origin(
    work: UnitOfWork,
    reason: str = "",
    previous: Checkpoint | None = None,
    lost: tuple[str, ...] = (),
) -> Entry[OriginStarted]:
    # The name is random, so that two restores of one backup cannot arrive at the same one.
    signer = Signer(f"dealer-assist/{secrets.token_hex(8)}")
    origin, handed_on = signer.key.name, str(previous) if previous else None
    entry = work.record(OriginStarted(origin, str(signer.key), reason.strip(), handed_on, lost))
    signer.save(key_file(work.casino.folder, origin))
    return entry


def _change_origin(
    casino: Casino, request: Request, reason: str, *, gap: bool
) -> Entry[OriginStarted]:
    signer = casino.signer
    with transaction(casino, request) as work:
        lost = tuple(map(str, signer.lost_checkpoints()))
        require(lost or not gap, Code.CONFLICT, "the database is behind no checkpoint")
        if lost and not gap:
            message = "the database is behind a checkpoint; use `dealer-assist record-gap`"
            raise RefusalError(Code.CONFLICT, "; ".join(filter(None, [message, signer.trouble])))
        # Under the write lock, so that no entry can follow the old origin's last checkpoint.
        signer.sign_latest()
        retired = [each.data.origin for each in origins(work.connection)]
        previous = signer.last_extended(work.connection, retired[-1]) if retired else None
        entry = start_origin(work, reason, previous, lost)
    # With the old keys gone, no backup that is put back can sign under their origins.
    for origin in retired:
        delete_durably(key_file(casino.folder, origin))
    signer.sign_latest()
    return entry
