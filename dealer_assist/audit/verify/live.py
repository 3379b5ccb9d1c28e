"""Verifying a casino's own database, while it deals."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from dealer_assist.audit.verify.findings import Findings, Progress, no_progress
from dealer_assist.audit.verify.read_tables import compare_read_tables
from dealer_assist.audit.verify.replay import Replay
from dealer_assist.audit.verify.signatures import Signatures, Trust
from dealer_assist.data_folder import CHECKPOINTS_FOLDER
from dealer_assist.errors import Code, RefusalError
from dealer_assist.floor.casino import open_database
from dealer_assist.floor.read_tables import project_all, upgrade_read_tables
from dealer_assist.floor.settings import outside_folder, read_settings
from dealer_assist.ledger import postgres_guards, store
from dealer_assist.ledger.checkpoints import Checkpoint, CheckpointFolder, read_checkpoint
from dealer_assist.ledger.database import Database, file_damage, scratch_database
from dealer_assist.ledger.merkle import HASH_BYTES, Tree, leaf_hash
from dealer_assist.ledger.notes import base64

_NO_TRUST = Trust()


def verify_casino(
    folder: Path, trust: Trust = _NO_TRUST, progress: Progress = no_progress
) -> Findings:
    with closing(open_database(folder)) as database:
        outside = outside_folder(folder, read_settings(folder))
        folders = [folder / CHECKPOINTS_FOLDER, *filter(None, [outside])]
        findings = verify_database(database, folders, trust, progress)
    if outside is None:
        findings.note("No outside folder is set, so every checkpoint is in the casino's hands.")
    if not trust.keys:
        findings.note("No --key was given, so the keys that the ledger names were trusted.")
    return findings


def verify_database(
    database: Database, checkpoint_folders: list[Path], trust: Trust, progress: Progress
) -> Findings:
    findings = Findings()
    signatures = Signatures(findings, trust.keys)
    # List them before taking the snapshot, since a later checkpoint may cover more entries.
    saved = [
        (path, _saved_checkpoints(findings, CheckpointFolder(path))) for path in checkpoint_folders
    ]
    try:
        # If the entries cannot be projected, the replay below says which of them is at fault.
        with suppress(RefusalError):
            if upgrade_read_tables(database):
                findings.note("The read tables were another release's, and have been made again.")
        with database.reading() as live:
            size = store.ledger_size(live)
            _check_entries(findings, signatures, live, lambda done: progress(done, 2 * size))
            entries_are_sound = findings.sound
            root_at = partial(store.root_at, live)
            for path, checkpoints in saved:
                for checkpoint in checkpoints:
                    root = root_at(checkpoint.size)
                    if root == checkpoint.root or signatures.gap_over(checkpoint) is None:
                        signatures.check(str(path), checkpoint, root)
            signatures.check_all([*signatures.handed_on, *trust.earlier], root_at)
            signatures.finish(size)
            with scratch_database() as scratch, scratch.writing() as rebuilt:
                _check_triggers(findings, live, rebuilt)
                if entries_are_sound:
                    project_all(live, rebuilt, lambda done: progress(size + done, 2 * size))
                    compare_read_tables(findings, live, rebuilt)
                else:
                    findings.note("The read tables were not compared, as the entries have faults.")
            for damage in file_damage(live):
                findings.fault("damaged", None, f"the database file is damaged: {damage}")
    except DBAPIError as error:
        findings.fault("damaged", None, f"the database cannot be read: {error.orig}")
    except TypeError:
        findings.fault("damaged", None, "the table of entries holds a value of the wrong type")
    except RefusalError as refusal:
        if refusal.code != Code.BAD_LEDGER:
            raise
        findings.fault(refusal.code, None, refusal.message)
    return findings


def _saved_checkpoints(findings: Findings, folder: CheckpointFolder) -> Iterator[Checkpoint]:
    """The checkpoints that are in the folder now, to be read one at a time later."""
    newest = {}
    try:
        for origin in folder.origins():
            with suppress(StopIteration):
                newest[origin] = next(folder.files(origin))
    except OSError as error:
        findings.fault("no-checkpoints", None, f"{folder.path} cannot be read: {error.strerror}")

    def read() -> Iterator[Checkpoint]:
        for origin, last in newest.items():
            for file in (file for file in folder.files(origin) if file <= last):
                try:
                    yield read_checkpoint(file)
                except (OSError, ValueError) as error:
                    findings.fault("bad-signature", None, f"{file} is not a checkpoint: {error}")

    return read()


def _check_entries(
    findings: Findings, signatures: Signatures, live: Connection, progress: Callable[[int], None]
) -> None:
    # This tree grows from the stored leaves, so that one changed entry is one fault.
    tree, request, step = Tree(), "", 0
    replay = Replay(findings, signatures, lambda index: store.body_at(live, index) or b"")
    with closing(replay):
        for stored in store.scan(live):
            in_place, leaf = stored.position == tree.size, stored.subtrees[:HASH_BYTES]
            if leaf != leaf_hash(stored.body):
                message = f"entry {stored.position} is not what was hashed when it was written"
                findings.fault("changed", stored.position, message)
            if tree.append_leaf(leaf) != stored.subtrees and in_place:
                findings.fault("bad-tree", stored.position, "the tree stored with it is wrong")
            if entry := replay.feed(stored.position, stored.body):
                request, step = entry.request, step + 1 if entry.request == request else 0
                if (stored.request_id, stored.request_step) != (request, step):
                    message = "it is filed under another request than its own"
                    findings.fault("bad-request", stored.position, message)
                if entry.index == tree.size - 1 != stored.position:
                    findings.fault("out-of-place", entry.index, "it is stored at another position")
            progress(tree.size)
        replay.finish()
    findings.root = base64(tree.root())


def _check_triggers(findings: Findings, live: Connection, pristine: Connection) -> None:
    found = store.triggers(live)
    right = (
        postgres_guards.right_triggers() if store.is_postgres(live) else store.triggers(pristine)
    )
    for name in sorted(found.keys() | right.keys()):
        if found.get(name) != right.get(name):
            state = "dropped" if name not in found else "altered" if name in right else "added"
            findings.fault("guard", None, f"the database's trigger {name} has been {state}")
