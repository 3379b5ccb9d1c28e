"""Going on under a new origin and key, so that no origin ever signs two histories."""

import secrets

from dealer_assist.errors import RefusalError
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.model.checks import check_note, require
from dealer_assist.floor.model.entries import Entry
from dealer_assist.floor.model.events import OriginStarted
from dealer_assist.floor.notary import key_file, origins
from dealer_assist.floor.work import Request, Work, transaction
from dealer_assist.ledger.checkpoints import Checkpoint
from dealer_assist.ledger.notes import Signer


def record_gap(casino: Casino, request: Request, reason: str) -> Entry[OriginStarted]:
    """Put on record that signed entries are gone for good."""
    return _change_origin(casino, request, reason, gap=True)


def replace_key(casino: Casino, request: Request, reason: str) -> Entry[OriginStarted]:
    return _change_origin(casino, request, reason, gap=False)


def start_origin(
    work: Work, reason: str = "", previous: Checkpoint | None = None, lost: tuple[str, ...] = ()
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
    check_note(reason, "a reason")
    notary = casino.notary
    with transaction(casino, request) as work:
        lost = tuple(map(str, notary.unaccounted()))
        require(lost or not gap, "conflict", "the database is behind no checkpoint")
        if lost and not gap:
            message = "the database is behind a checkpoint; use `dealer-assist record-gap`"
            raise RefusalError("conflict", message)
        # Under the write lock, so that nothing can follow the old origin's last word.
        notary.keep_up()
        retired = [each.data.origin for each in origins(work.connection)]
        previous = notary.last_extended(work.connection, retired[-1]) if retired else None
        entry = start_origin(work, reason, previous, lost)
    # With the old keys gone, no backup that is put back can sign under their origins.
    for origin in retired:
        key_file(casino.folder, origin).unlink(missing_ok=True)
    notary.keep_up()
    return entry
