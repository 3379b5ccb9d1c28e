"""Verifying a casino's own database, while it deals."""

from base64 import b64encode
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from dealer_assist.audit.verify.findings import Findings, Progress, no_progress
from dealer_assist.audit.verify.read_tables import compare_read_tables
from dealer_assist.audit.verify.replay import Replay
from dealer_assist.errors import RefusalError
from dealer_assist.floor.casino import open_database
from dealer_assist.floor.rebuild import project_all
from dealer_assist.ledger import store
from dealer_assist.ledger.database import file_damage, scratch_database
from dealer_assist.ledger.merkle import HASH_BYTES, Tree, leaf_hash


def verify_casino(folder: Path, progress: Progress = no_progress) -> Findings:
    findings = Findings()
    with closing(open_database(folder)) as database, database.reading() as live:
        try:
            size = store.ledger_size(live)
            _check_entries(findings, live, lambda done, _: progress(done, 2 * size))
            _check_tables(findings, live, lambda done, _: progress(size + done, 2 * size))
            for damage in file_damage(live):
                findings.fault("damaged", None, f"the database file is damaged: {damage}")
        except DBAPIError as error:
            findings.fault("damaged", None, f"the database cannot be read: {error.orig}")
    return findings


def _check_entries(findings: Findings, live: Connection, progress: Progress) -> None:
    # This tree grows from the stored leaves, so that one changed entry is one fault.
    tree, request, step = Tree(), "", 0
    with closing(Replay(findings, lambda index: store.body_at(live, index) or b"")) as replay:
        for stored in store.scan(live):
            in_step, leaf = stored.position == tree.size, stored.subtrees[:HASH_BYTES]
            if leaf != leaf_hash(stored.body):
                message = f"entry {stored.position} is not what was hashed when it was written"
                findings.fault("changed", stored.position, message)
            if tree.append_leaf(leaf) != stored.subtrees and in_step:
                findings.fault("bad-tree", stored.position, "the tree stored with it is wrong")
            if entry := replay.feed(stored.position, stored.body):
                request, step = entry.request, step + 1 if entry.request == request else 0
                if (stored.request_id, stored.request_step) != (request, step):
                    message = "it is filed under another request than its own"
                    findings.fault("bad-request", stored.position, message)
                if entry.index == tree.size - 1 != stored.position:
                    findings.fault("out-of-place", entry.index, "it is stored at another position")
            progress(tree.size, 0)
        replay.finish()
    findings.root = b64encode(tree.root()).decode()


def _check_tables(findings: Findings, live: Connection, progress: Progress) -> None:
    entries_are_sound = findings.sound
    with scratch_database() as scratch, scratch.writing() as rebuilt:
        found, right = store.triggers(live), store.triggers(rebuilt)
        for name in sorted(found.keys() | right.keys()):
            if found.get(name) != right.get(name):
                state = "altered" if name in right else "added"
                message = f"the trigger {name} has been {state if name in found else 'dropped'}"
                findings.fault("guard", None, message)
        if not entries_are_sound:
            findings.note("The read tables were not compared, because the entries have faults.")
            return
        try:
            project_all(live, rebuilt, lambda done: progress(done, 0))
        except RefusalError as refusal:
            findings.fault(refusal.code, None, refusal.message)
        else:
            compare_read_tables(findings, live, rebuilt)
