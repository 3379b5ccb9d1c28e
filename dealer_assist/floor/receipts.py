"""A receipt: one round's entries, each with its proof, and nothing of any other round."""

from collections.abc import Iterable
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from dealer_assist.errors import RefusalError
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.entries import Entry
from dealer_assist.floor.reads.rounds import find_round
from dealer_assist.ledger import store
from dealer_assist.ledger.checkpoints import Checkpoint
from dealer_assist.ledger.merkle import inclusion_path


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
    with casino.reading() as view:
        if (record := find_round(view, number)) is None:
            raise RefusalError("not-found", f"there is no round {number}")
        rules = [each for each in view.adoptions() if each.data.digest == record.bets.data.rules]
        story = (record.bets, record.settled, record.voided, *record.corrections)
        told: list[Entry[ev.Event]] = [
            view.entry(ev.CasinoFounded, 0),
            *rules,
            *filter(None, (*story, *record.adjustments)),
        ]
        told.sort(key=lambda entry: entry.index)
        checkpoint = casino.notary.checkpoint(view.connection)
        note = casino.notary.signer_for(view.connection).sign(statement(number, checkpoint, told))
        proven = [
            ProvenEntry(
                entry.index,
                (store.body_at(view.connection, entry.index) or b"").decode(),
                store.hashes_of(view.connection, inclusion_path(entry.index, checkpoint.size)),
            )
            for entry in told
        ]
    receipt = Receipt(1, number, str(note), str(checkpoint), proven)
    return msgspec.json.format(msgspec.json.encode(receipt)) + b"\n"


def statement(number: int, checkpoint: Checkpoint, entries: Iterable[Entry[ev.Event]]) -> str:
    """Part of the stored format: a verifier makes this text again and compares it."""
    indexes, later = [], []
    for entry in entries:
        indexes.append(str(entry.index))
        if isinstance(entry.data, ev.RoundCorrected | ev.ChipsAdjusted):
            later.append(f"entry {entry.index}")
    return (
        f"Receipt for round {number} of {checkpoint.origin}\n"
        f"Entries: {', '.join(indexes)}\n"
        f"Corrections among the first {checkpoint.size} entries: {', '.join(later) or 'none'}\n"
        "This receipt cannot rule out a later correction.\n"
    )
