"""A casino made again from its export, so that its reports can be made where it is not."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from dealer_assist.audit.own_figures import unpack_own_figures
from dealer_assist.audit.verify.bundle import CHECKPOINT_FILE, ENTRIES_FILE
from dealer_assist.audit.verify.findings import Findings, Progress
from dealer_assist.audit.verify.signatures import Trust, read_trust
from dealer_assist.audit.verify.unchecked import could_not_check
from dealer_assist.errors import Code, require
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import decode_as, decode_entry
from dealer_assist.floor.events import CasinoFounded
from dealer_assist.floor.read_tables import rebuild_from_entries
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.settings import Settings
from dealer_assist.ledger import store
from dealer_assist.ledger.checkpoints import Checkpoint
from dealer_assist.ledger.database import Database, scratch_database
from dealer_assist.ledger.notes import VerifierKey, base64
from dealer_assist.saved_files import unpacked_folder


class Export(NamedTuple):
    folder: Path
    checkpoint: Checkpoint
    key: VerifierKey
    """The reader's own key for the checkpoint's origin."""
    earlier_checkpoints: int
    own_figures: list[str]
    """The games whose theoretical edge the casino computed itself."""


class ExportedCasino(Casino):
    """Its clock stands at its last entry, so a month that it has only part of never looks whole."""

    def __init__(self, folder: Path, database: Database, export: Export) -> None:
        with database.reading() as connection:
            profile = decode_as(CasinoFounded, store.body_at(connection, 0) or b"").data
            last = decode_entry(store.body_at(connection, export.checkpoint.size - 1) or b"")
            ended = datetime.fromisoformat(last.time)
            super().__init__(folder, database, profile, Settings(), lambda: ended)
            self.follow_settings(Repository(connection, self.formats))
        self.export = export


@contextmanager
def open_export(
    bundle: Path, trust: Trust, verified: Findings, progress: Progress
) -> Iterator[ExportedCasino]:
    """`verified` is what `verify_bundle` found, with no fault. Nothing is left behind."""
    with TemporaryDirectory() as scratch, scratch_database() as database:
        with could_not_check():
            bundle = unpacked_folder(bundle, "bundle", ENTRIES_FILE, CHECKPOINT_FILE)
            ((_, checkpoint),) = read_trust((), [bundle / CHECKPOINT_FILE]).earlier
            root = _load_entries(bundle / ENTRIES_FILE, database)
            key = next((key for key in trust.keys if key.signed(checkpoint.note)), None)
            is_the_same = verified.sound and verified.root == root == base64(checkpoint.root)
            require(key and is_the_same, Code.BAD_FILE, f"{bundle} changed while it was read")
            assert key
            own_figures = unpack_own_figures(bundle, key, checkpoint, Path(scratch))
            rebuild_from_entries(database, progress)
            export = Export(bundle.resolve(), checkpoint, key, len(trust.earlier), own_figures)
            casino = ExportedCasino(Path(scratch), database, export)
        yield casino


def _load_entries(file: Path, database: Database) -> str:
    """Returns their root."""
    with file.open("rb") as lines, database.writing() as connection:
        ledger = store.Appender(connection, "export", "")
        for line in lines:
            ledger.append(line.removesuffix(b"\n"))
        return base64(store.load_tree(connection).root())
