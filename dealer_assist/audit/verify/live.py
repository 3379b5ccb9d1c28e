"""Verifying a casino's own database, while it deals."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from dealer_assist.audit.verify.findings import Findings, Progress, no_progress
from dealer_assist.audit.verify.pictures import PictureCheck
from dealer_assist.audit.verify.read_tables import compare_read_tables
from dealer_assist.audit.verify.replay import Replay
from dealer_assist.audit.verify.saved_checkpoints import SavedCheckpoints
from dealer_assist.audit.verify.schema import check_schema, check_storage
from dealer_assist.audit.verify.signatures import Signatures, Trust
from dealer_assist.audit.verify.unchecked import could_not_check
from dealer_assist.audit.verify.working_tables import (
    check_drafts,
    check_seal,
    check_signing_rows_can_be_read,
)
from dealer_assist.data_folder import CHECKPOINTS_FOLDER
from dealer_assist.errors import RefusalError
from dealer_assist.floor.cameras.pictures import PictureStore
from dealer_assist.floor.casino import database_of, holds_a_casino, open_database
from dealer_assist.floor.read_tables import upgrade_read_tables
from dealer_assist.floor.settings import outside_folder, read_settings
from dealer_assist.floor.staff.bindings import unaccounted
from dealer_assist.ledger import store
from dealer_assist.ledger.database import Database, file_damage, is_in_use, scratch_database
from dealer_assist.ledger.merkle import HASH_BYTES, Tree, leaf_hash
from dealer_assist.ledger.notes import base64
from dealer_assist.ledger.trouble import is_machine_trouble

_NO_TRUST = Trust()


@could_not_check()
def verify_casino(
    folder: Path, trust: Trust = _NO_TRUST, progress: Progress = no_progress
) -> Findings:
    in_use = holds_a_casino(folder) and is_in_use(database_of(folder))
    with closing(open_database(folder)) as database:
        outside = outside_folder(folder, read_settings(folder))
        own = folder / CHECKPOINTS_FOLDER
        # An outside folder that is absent may be a share that is not mounted.
        folders = [*filter(Path.is_dir, [own]), *filter(None, [outside])]
        findings = verify_database(
            database, folders, trust, progress, in_use=in_use, pictures=PictureStore(folder)
        )
    if own not in folders:
        findings.fault("no-checkpoints", None, f"{own} is gone")
    if outside is None:
        findings.note("No outside folder is set, so every checkpoint is in the casino's hands.")
    if not trust.keys:
        findings.note("No --key was given, so the keys that the ledger names were trusted.")
    return findings


def verify_database(
    database: Database,
    checkpoint_folders: list[Path],
    trust: Trust,
    progress: Progress,
    *,
    in_use: bool = False,
    pictures: PictureStore | None = None,
) -> Findings:
    """Refuses with `NOT_CHECKED` if it cannot finish, unless it has already found a fault."""
    findings = Findings()
    try:
        with could_not_check():
            # List them before taking the snapshot, since a later one may cover more entries.
            saved = SavedCheckpoints(findings, checkpoint_folders)
            # A running server has been answering from these tables, so they are judged as they are.
            if not in_use:
                _upgrade_read_tables(findings, database)
            with database.reading() as live:
                _check_snapshot(findings, live, saved, trust, PictureCheck(pictures), progress)
            saved.check_all_were_read()
    except RefusalError as refusal:
        if findings.sound:
            raise
        findings.note(f"There may be more faults. It {refusal}.")
    return findings


def _upgrade_read_tables(findings: Findings, database: Database) -> None:
    try:
        if upgrade_read_tables(database):
            findings.note("The read tables were another release's, and have been made again.")
    # The checks that follow say which entry or table is at fault.
    except (RefusalError, DBAPIError) as error:
        if is_machine_trouble(error.__context__ or error):
            raise


def _check_snapshot(
    findings: Findings,
    live: Connection,
    saved: SavedCheckpoints,
    trust: Trust,
    pictures: PictureCheck,
    progress: Progress,
) -> None:
    with (
        scratch_database() as scratch,
        scratch.writing() as rebuilt,
        findings.reading("damaged", "the database"),
    ):
        check_schema(findings, live, rebuilt)
        size, faults_before = store.ledger_size(live), len(findings.faults)
        signatures = Signatures(findings, trust.keys)
        _check_entries(findings, signatures, pictures, live, lambda done: progress(done, 2 * size))
        entries_are_sound = len(findings.faults) == faults_before
        pictures.report(findings)
        root_at = partial(store.root_at, live)
        for path, checkpoint in saved:
            root = root_at(checkpoint.size)
            if root == checkpoint.root or signatures.gap_over(checkpoint) is None:
                signatures.check(str(path), checkpoint, root)
        signatures.check_all([*signatures.handed_on, *trust.earlier], root_at)
        signatures.finish(size)
        check_storage(findings, live)
        if entries_are_sound:
            check_seal(findings, signatures, live)
            check_drafts(findings, live)
            check_signing_rows_can_be_read(findings, live)
            with findings.reading("credential", "the passwords and sign-ins"), live.begin_nested():
                for message in unaccounted(live):
                    findings.fault("credential", None, message)
            compare_read_tables(
                findings, live, rebuilt, lambda done: progress(size + done, 2 * size)
            )
        else:
            findings.note("The read tables were not compared, as the entries have faults.")
        for damage in file_damage(live):
            findings.fault("damaged", None, f"the database file is damaged: {damage}")


def _check_entries(
    findings: Findings,
    signatures: Signatures,
    pictures: PictureCheck,
    live: Connection,
    progress: Callable[[int], None],
) -> None:
    # This tree grows from the stored leaves, so that one changed entry is one fault.
    tree, request, step = Tree(), "", 0
    replay = Replay(findings, signatures, pictures, lambda index: store.body_at(live, index) or b"")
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
