"""Checking the rows that are kept beside the ledger, as far as the entries account for them."""

import re
from contextlib import suppress

import msgspec
from sqlalchemy import Connection, select

from dealer_assist.audit.verify.findings import Findings
from dealer_assist.audit.verify.signatures import Signatures, is_signed
from dealer_assist.floor.rounds.drafts import Draft
from dealer_assist.floor.schema import drafts, pins, seal, waiting_requests
from dealer_assist.ledger import store
from dealer_assist.ledger.checkpoints import parse_checkpoint

_DIGEST = re.compile("([0-9a-f]{64})?")


def check_drafts(findings: Findings, live: Connection) -> None:
    open_rounds = {each.round for each in findings.open_rounds}
    with findings.reading("draft", "table drafts"), live.begin_nested():
        for number, body in live.execute(select(drafts)):
            about = f"the half-entered cards of round {number}"
            if number not in open_rounds:
                findings.fault("draft", None, f"{about} are kept, and no such round is open")
            try:
                msgspec.json.decode(body, type=Draft)
            except (ValueError, RecursionError) as error:
                findings.fault("draft", None, f"{about} cannot be read: {error}")


def check_request_digests(findings: Findings, live: Connection) -> None:
    """Only their form, since an entry does not hold the request that it came of."""
    query = select(store.entries.c.position, store.entries.c.request_digest)
    with findings.reading("bad-request", "the requests' digests"), live.begin_nested():
        for position, digest in live.execute(query.execution_options(yield_per=1000)):
            if not _DIGEST.fullmatch(digest):
                findings.fault("bad-request", position, "its request's digest is malformed")


def check_seal(findings: Findings, signatures: Signatures, live: Connection) -> None:
    with findings.reading("bad-seal", "table seal"), live.begin_nested():
        if not (rows := live.scalars(select(seal)).all()):
            return
        tree = store.load_tree(live)
        with suppress(ValueError):
            (signed,) = rows
            last = parse_checkpoint(str(signed, "utf-8"))
            if (last.size, last.root) == (tree.size, tree.root()) and is_signed(
                last, signatures.keys
            ):
                findings.note("The database is sealed, as after a move, and takes no more entries.")
                return
        findings.fault("bad-seal", None, "the seal is not a checkpoint of the whole ledger")


def check_signing_rows_can_be_read(findings: Findings, live: Connection) -> None:
    """What they say rests on the data folder's secret, so only the server can check that."""
    for table in (pins, waiting_requests):
        with findings.reading("wrong-type", f"table {table.name}"), live.begin_nested():
            live.execute(select(table)).all()
