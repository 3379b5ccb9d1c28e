"""A receipt: one round's entries, each with its proof, and nothing of any other round."""

from collections.abc import Iterable
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from dealer_assist.floor import events as ev
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.repository import Repository
from dealer_assist.ledger import store
from dealer_assist.ledger.checkpoints import Checkpoint
from dealer_assist.ledger.merkle import inclusion_path

_CAUTION = "This receipt cannot rule out a later correction.\n"


class ProvenEntry(Struct, frozen=True, forbid_unknown_fields=True):
    index: int
    entry: str
    proof: Annotated[list[bytes], Meta(max_length=64)]


class Receipt(Struct, frozen=True, forbid_unknown_fields=True):
    format: Literal[1]
    round: int
    statement: str
    """A signed note, so that the holder cannot leave a correction out."""
    checkpoint: str
    entries: list[ProvenEntry]


def make_receipt(casino: Casino, number: int) -> bytes:
    with casino.reading() as repo:
        return receipt_from(casino, repo, number)


def receipt_from(casino: Casino, repo: Repository, number: int) -> bytes:
    record = repo.round(number)
    rules = [each for each in repo.adoptions() if each.data.digest == record.bets.data.rules]
    included: list[Entry[ev.Event]] = [repo.entry(ev.CasinoFounded, 0), *rules, *record.entries]
    checkpoint = casino.signer.checkpoint(repo.connection)
    statement = signed_facts(number, checkpoint, included) + _CAUTION
    note = casino.signer.key_for(repo.connection).sign(statement)
    proven = [
        ProvenEntry(
            entry.index,
            (store.body_at(repo.connection, entry.index) or b"").decode(),
            store.hashes_of(repo.connection, inclusion_path(entry.index, checkpoint.size)),
        )
        for entry in included
    ]
    receipt = Receipt(1, number, str(note), str(checkpoint), proven)
    return msgspec.json.format(msgspec.json.encode(receipt)) + b"\n"


def signed_facts(number: int, checkpoint: Checkpoint, entries: Iterable[Entry[ev.Event]]) -> str:
    """The first lines of a statement. They are frozen: a verifier makes them again and compares."""
    indexes, later = [], []
    for entry in entries:
        indexes.append(str(entry.index))
        if isinstance(entry.data, ev.Amendment):
            later.append(f"entry {entry.index}")
    return (
        f"Receipt for round {number} of {checkpoint.origin}\n"
        f"Entries: {', '.join(indexes)}\n"
        f"Corrections among the first {checkpoint.size} entries: {', '.join(later) or 'none'}\n"
    )
