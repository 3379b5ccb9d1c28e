"""Signing the ledger, and refusing to when it has fallen behind what was already signed."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

from sqlalchemy import Connection, select

from dealer_assist.data_folder import CHECKPOINTS_FOLDER, SIGNING_KEY_FILES
from dealer_assist.errors import Code, RefusalError
from dealer_assist.floor.entries import Entry, decode_as
from dealer_assist.floor.events import OriginStarted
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

_log = logging.getLogger(__name__)
_SEAL = select(seal.c.checkpoint)


def origins(connection: Connection) -> list[Entry[OriginStarted]]:
    """The entries that started each origin, oldest first. The last is the current one."""
    query = select(journal.c.entry).where(journal.c.type == OriginStarted.TYPE)
    indexes = connection.scalars(query.order_by(journal.c.entry)).all()
    try:
        return [decode_as(OriginStarted, store.body_at(connection, at) or b"") for at in indexes]
    except ValueError:
        message = "the ledger's origins cannot be read; run `dealer-assist verify`"
        raise RefusalError(Code.HALTED, message) from None


def sealed_at(connection: Connection) -> Checkpoint | None:
    """The last checkpoint of a database whose casino has moved."""
    signed = connection.scalar(_SEAL)
    return None if signed is None else parse_checkpoint(signed.decode())


def check_not_sealed(connection: Connection) -> None:
    if connection.scalar(_SEAL) is not None:
        message = "the casino has moved to another database; this one is sealed, and takes no more"
        raise RefusalError(Code.HALTED, message)


def key_file(folder: Path, origin: str) -> Path:
    return folder / SIGNING_KEY_FILES.replace("*", origin_id(origin))


class CheckpointSigner:
    def __init__(self, folder: Path, database: Database, outside: Path | None) -> None:
        self._folder, self._database = folder, database
        self.own = CheckpointFolder(folder / CHECKPOINTS_FOLDER)
        self.outside = CheckpointFolder(outside) if outside else None
        self.halt: str | None = None
        """Why nothing may be dealt, as last found by `refresh_halt`."""
        self.trouble: str | None = None
        """Why checkpoints are not reaching their folders, as of the last try."""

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
        troubles = []
        for folder in self._folders():
            try:
                folder.add(checkpoint)
            except OSError as error:
                troubles.append(f"checkpoints cannot be written to {folder.path}: {error.strerror}")
        trouble = "; ".join(troubles) or None
        if trouble and trouble != self.trouble:
            _log.warning(trouble)
        self.trouble = trouble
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

        self.sign_latest()
        thread = Thread(target=run, name="checkpoints", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stopped.set()
            thread.join()
            self.sign_latest()

    def lost_checkpoints(self) -> list[Checkpoint]:
        """Each origin's newest checkpoint that the ledger lacks and has not recorded as lost."""
        # The folders are read first, so that the snapshot is no older than anything in them.
        newest = set()
        for folder in self._folders():
            with suppress(OSError):
                newest.update(folder.newest())
        with self._database.reading() as now:
            recorded_lost = {lost for origin in origins(now) for lost in origin.data.lost}
            return sorted(
                checkpoint
                for checkpoint in newest
                if str(checkpoint) not in recorded_lost
                and not store.extends(now, checkpoint.size, checkpoint.root)
            )

    def last_extended(self, connection: Connection, origin: str) -> Checkpoint | None:
        """The origin's newest checkpoint that is still a prefix of the ledger."""
        found = []
        for folder in self._folders():
            with suppress(OSError):
                for checkpoint in folder.history(origin):
                    if store.extends(connection, checkpoint.size, checkpoint.root):
                        found.append(checkpoint)
                        break
        return max(found, default=None)

    def _folders(self) -> list[CheckpointFolder]:
        return [self.own, self.outside] if self.outside else [self.own]

    def _key_in_force(self) -> Signer:
        try:
            with self._database.reading() as now:
                check_not_sealed(now)
            if behind := self.lost_checkpoints():
                raise RefusalError(
                    Code.HALTED,
                    f"dealing is stopped: the database lacks entries that were signed (a checkpoint"
                    f" covers {max(each.size for each in behind):,}), as when an old backup is put "
                    "back; an admin must put the newer database back or run "
                    "`dealer-assist record-gap`",
                )
            signer = self._read_key()
        except RefusalError as refusal:
            if refusal.code == Code.HALTED:
                self.halt = refusal.message
            raise
        self.halt = None
        return signer

    def _read_key(self) -> Signer:
        with self._database.reading() as now:
            in_force = origins(now)[-1:]
        for origin in (entry.data for entry in in_force):
            with suppress(OSError, ValueError):
                signer = Signer(origin.origin, key_file(self._folder, origin.origin).read_bytes())
                if str(signer.key) == origin.key:
                    return signer
        raise RefusalError(
            Code.HALTED,
            "dealing is stopped: the ledger's signing key is missing or cannot be read; "
            "an admin must put it back or run `dealer-assist replace-key`",
        )
