"""The quick checks on the Integrity page, which take no longer as the ledger grows."""

from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from dealer_assist.errors import RefusalError
from dealer_assist.floor import events as ev
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import Entry, decode_entry
from dealer_assist.floor.filed_checkpoints import Keys, is_signed_by, keys_of
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.signer import origins
from dealer_assist.ledger import store
from dealer_assist.ledger.checkpoints import Checkpoint, CheckpointFolder

_CHECKPOINTS_SHOWN = 8


class SavedCheckpoint(NamedTuple):
    checkpoint: Checkpoint
    last_entry_time: str | None
    """None if the ledger no longer holds what was signed."""
    is_outside: bool


class Integrity(NamedTuple):
    size: int
    alarms: list[str]
    origins: list[Entry[ev.OriginStarted]]
    checkpoints: list[SavedCheckpoint]
    """The current origin's latest checkpoints, newest first."""


def integrity_of(casino: Casino) -> Integrity:
    signer = casino.signer
    signer.refresh_halt()
    with casino.reading() as repo:
        known = []
        with suppress(RefusalError):
            known = origins(repo.connection)
        origin = known[-1].data.origin if known else ""
    own, outside = (
        _latest(folder, origin, keys_of(known)) for folder in (signer.own, signer.outside)
    )
    # A later snapshot, which holds all that was signed while the folders were being read.
    with casino.reading() as repo:
        alarms = [alarm for alarm in (signer.halt, signer.trouble) if alarm]
        if missing := store.missing_guards(repo.connection):
            alarms.append(f"the database no longer guards its entries: {', '.join(missing)} gone")
        saved = [
            SavedCheckpoint(checkpoint, _last_entry_time(repo, checkpoint), checkpoint in outside)
            for checkpoint in sorted(own | outside, reverse=True)[:_CHECKPOINTS_SHOWN]
        ]
        return Integrity(store.ledger_size(repo.connection), alarms, known, saved)


def _latest(folder: CheckpointFolder | None, origin: str, keys: Keys) -> set[Checkpoint]:
    with suppress(OSError):
        filed = folder.history(origin) if folder else ()
        return set(islice((each for each in filed if is_signed_by(keys, each)), _CHECKPOINTS_SHOWN))
    return set()


def _last_entry_time(repo: Repository, checkpoint: Checkpoint) -> str | None:
    if store.extends(repo.connection, checkpoint.size, checkpoint.root):
        with suppress(ValueError):
            return decode_entry(store.body_at(repo.connection, checkpoint.size - 1) or b"").time
    return None
