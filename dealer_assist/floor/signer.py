"""Signing the ledger, and refusing to when it has fallen behind what was already signed."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread
from time import monotonic

from sqlalchemy import Connection, select

from dealer_assist.data_folder import CHECKPOINTS_FOLDER, SIGNING_KEY_FILES
from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor.entries import Entry, decode_as
from dealer_assist.floor.events import OriginStarted
from dealer_assist.floor.filed_checkpoints import FiledCheckpoints, is_signed_by, keys_of
from dealer_assist.floor.schema import journal, seal
from dealer_assist.folders import delete_durably
from dealer_assist.ledger import store
from dealer_assist.ledger.checkpoints import (
    Checkpoint,
    CheckpointFolder,
    origin_id,
    parse_checkpoint,
    sign_checkpoint,
)
from dealer_assist.ledger.database import Database
from dealer_assist.ledger.notes import Signer

INTERVAL_SECONDS = 30.0
OVERDUE_SECONDS = 75
"""A server that has not signed for this long has missed two turns."""
_OVERDUE = (
    "no checkpoint has been signed for over a minute; "
    "an admin must look at the database, the data folder and the server's log"
)
_NO_ORIGINS = (
    "dealing is stopped: the ledger's origins cannot be read; an admin must run "
    "`dealer-assist verify`, and then `dealer-assist rebuild` or restore a backup, as it says"
)
_SEALED = (
    "the casino has moved to another database; this one is sealed, and takes no more; if the move "
    "was never imported, an admin must run `dealer-assist export --move` again and import that"
)

_log = logging.getLogger(__name__)
_SEAL = select(seal.c.checkpoint)


def origins(connection: Connection) -> list[Entry[OriginStarted]]:
    """The entries that started each origin, oldest first. The last is the current one."""
    query = select(journal.c.entry).where(journal.c.type == OriginStarted.TYPE)
    indexes = connection.scalars(query.order_by(journal.c.entry)).all()
    try:
        return [decode_as(OriginStarted, store.body_at(connection, at) or b"") for at in indexes]
    except ValueError:
        raise RefusalError(Code.HALTED, _NO_ORIGINS) from None


def sealed_at(connection: Connection) -> Checkpoint | None:
    """The last checkpoint of a database whose casino has moved."""
    signed = connection.scalar(_SEAL)
    return None if signed is None else parse_checkpoint(signed.decode())


def check_not_sealed(connection: Connection) -> None:
    if connection.scalar(_SEAL) is not None:
        raise RefusalError(Code.HALTED, _SEALED)


def key_file(folder: Path, origin: str) -> Path:
    return folder / SIGNING_KEY_FILES.replace("*", origin_id(origin))


def _is_recorded_as_lost(connection: Connection, checkpoint: Checkpoint) -> bool:
    """A folder that was out of reach may hold an earlier checkpoint than the gap's entry quotes."""
    with suppress(ValueError):
        lost = (parse_checkpoint(text) for each in origins(connection) for text in each.data.lost)
        return any(
            each.origin == checkpoint.origin and each.size >= checkpoint.size for each in lost
        )
    return False


class CheckpointSigner:
    def __init__(self, folder: Path, database: Database, outside: Path | None) -> None:
        self._folder, self._database = folder, database
        self.own = CheckpointFolder(folder / CHECKPOINTS_FOLDER, may_hang=False)
        self.outside = CheckpointFolder(outside) if outside else None
        self.halt: str | None = None
        """Why nothing may be dealt, as last found by `refresh_halt`."""
        self._filed = FiledCheckpoints()
        self._failure: str | None = None
        self._signed_at: float | None = None
        """When a server last signed. Commands sign on no schedule, and leave it None."""

    @property
    def trouble(self) -> str | None:
        """What is wrong with signing or with the folders, while dealing may go on."""
        troubles = [self._failure, *self._filed.troubles()]
        if self._signed_at is not None and not (self.halt or self._failure):
            troubles.append(_OVERDUE if monotonic() - self._signed_at > OVERDUE_SECONDS else None)
        return "; ".join(filter(None, troubles)) or None

    @trouble.setter
    def trouble(self, failure: str | None) -> None:
        self._failure = failure

    def refresh_halt(self) -> None:
        with suppress(RefusalError):
            self._key_in_force()

    def check_not_halted(self) -> None:
        # An admin lifts a halt from another process, so a halted server looks again each time.
        if self.halt:
            self._key_in_force()

    def key_for(self, snapshot: Connection) -> Signer:
        """The signing key. Refuses if dealing is halted or the snapshot's key was replaced."""
        signer = self._key_in_force()
        if origins(snapshot)[-1].data.origin != signer.key.name:
            raise RefusalError(Code.CONFLICT, "the signing key has just been replaced; try again")
        return signer

    def checkpoint(self, snapshot: Connection) -> Checkpoint:
        """Sign what the snapshot holds, and save the checkpoint in each folder."""
        checkpoint = sign_checkpoint(self.key_for(snapshot), store.load_tree(snapshot))
        for folder in self._folders():
            self._filed.add(folder, checkpoint)
        self.trouble = None
        if self._signed_at is not None:
            self._signed_at = monotonic()
        return checkpoint

    def seal(self) -> Checkpoint:
        """Sign the ledger for the last time, and destroy the key. A repeat changes nothing."""
        with self._database.writing() as connection:
            if (last := sealed_at(connection)) is None:
                last = self.checkpoint(connection)
                connection.execute(seal.insert(), {"checkpoint": str(last).encode()})
        delete_durably(key_file(self._folder, last.origin))
        return last

    def sign_latest(self) -> None:
        """Sign all committed entries. Never raises, since a failure here undoes no commit."""
        try:
            with suppress(RefusalError), self._database.reading() as snapshot:
                self.checkpoint(snapshot)
        except Exception as error:
            self.trouble = f"the ledger cannot be signed: {getattr(error, 'orig', error)}"
            _log.exception("the ledger cannot be signed")

    @contextmanager
    def signing_regularly(self) -> Iterator[None]:
        """Sign at the start, at every interval, and at the end."""
        stopped = Event()

        def run() -> None:
            while not stopped.wait(INTERVAL_SECONDS):
                self.sign_latest()
                if self.halt:
                    _log.warning(self.halt)

        self._signed_at = monotonic()
        self.sign_latest()
        thread = Thread(target=run, name="checkpoints", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stopped.set()
            thread.join()
            self._signed_at = None
            self.sign_latest()

    def lost_checkpoints(self) -> list[Checkpoint]:
        """Each origin's newest checkpoint that the ledger lacks and has not recorded as lost.

        Those of origins that the ledger does not have are among them, though no key proves them.
        """
        return [checkpoint for checkpoint, _ in self._lost()]

    def last_extended(self, connection: Connection, origin: str) -> Checkpoint | None:
        """The origin's newest checkpoint that is still a prefix of the ledger."""
        found, keys = [], keys_of(origins(connection))
        for folder in self._folders():
            with suppress(OSError):
                for checkpoint in folder.history(origin):
                    if is_signed_by(keys, checkpoint) and store.extends(
                        connection, checkpoint.size, checkpoint.root
                    ):
                        found.append(checkpoint)
                        break
        return max(found, default=None)

    def _lost(self) -> list[tuple[Checkpoint, bool]]:
        """With each, whether a key in the ledger proves it."""
        with self._database.reading() as before:
            keys = keys_of(origins(before))
        newest = {
            checkpoint: folder
            for folder in self._folders()
            for checkpoint in self._filed.newest(folder, keys)
        }
        # A later snapshot, which is no older than anything in the folders.
        with self._database.reading() as now:
            lost = sorted(
                checkpoint
                for checkpoint in newest
                if not store.extends(now, checkpoint.size, checkpoint.root)
                and not _is_recorded_as_lost(now, checkpoint)
            )
        self._filed.report_strangers(
            {each.origin: newest[each] for each in lost if each.origin not in keys}
        )
        return [(checkpoint, checkpoint.origin in keys) for checkpoint in lost]

    def _folders(self) -> list[CheckpointFolder]:
        return [self.own, self.outside] if self.outside else [self.own]

    def _key_in_force(self) -> Signer:
        try:
            with self._database.reading() as now:
                check_not_sealed(now)
            lost = self._lost()
            if behind := [checkpoint for checkpoint, is_proved in lost if is_proved]:
                raise RefusalError(
                    Code.HALTED,
                    f"dealing is stopped: the database lacks entries that were signed (a checkpoint"
                    f" covers {max(each.size for each in behind):,}), as when an old backup is put "
                    "back; an admin must put the newer database back or run "
                    "`dealer-assist record-gap`",
                )
            signer = self._read_key("record-gap" if lost else "replace-key")
        except RefusalError as refusal:
            if refusal.code == Code.HALTED:
                self.halt = refusal.message
            raise
        self.halt = None
        return signer

    def _read_key(self, remedy: str) -> Signer:
        with self._database.reading() as now:
            in_force = origins(now)[-1:]
        # A new key would be the wrong remedy: the ledger has one, and the journal has lost it.
        require(in_force, Code.HALTED, _NO_ORIGINS)
        origin = in_force[0].data
        with suppress(OSError, ValueError):
            signer = Signer(origin.origin, key_file(self._folder, origin.origin).read_bytes())
            if str(signer.key) == origin.key:
                return signer
        raise RefusalError(
            Code.HALTED,
            "dealing is stopped: the ledger's signing key is missing or cannot be read; "
            f"an admin must put it back or run `dealer-assist {remedy}`",
        )
