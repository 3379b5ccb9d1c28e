"""Verifying one round's receipt by itself."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from dealer_assist.audit.verify.findings import Findings, OpenRound
from dealer_assist.audit.verify.signatures import Signatures, Trust
from dealer_assist.audit.verify.unchecked import could_not_check
from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.admin.rules import neutral_formats
from dealer_assist.floor.corrections.working import check_correction, settled_at
from dealer_assist.floor.entries import Entry, decode_entry
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.registry import describe
from dealer_assist.floor.rounds.receipts import Receipt, signed_facts
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.floor.rounds.settlement import check_settlement, terms_of
from dealer_assist.floor.state import CasinoState
from dealer_assist.floor.tables.rules import check_house_way
from dealer_assist.ledger.checkpoints import parse_checkpoint
from dealer_assist.ledger.merkle import leaf_hash, proves_inclusion
from dealer_assist.ledger.notes import base64, parse_note
from dealer_assist.rules.games import Game

MAX_RECEIPT_CHARS = 4_000_000


class _OneRound(CasinoState):
    """All that a receipt tells of its casino."""

    def __init__(self, formats: Formats, record: RoundRecord | None) -> None:
        super().__init__(formats)
        self._record = record

    def find_round(self, number: int) -> RoundRecord | None:
        return self._record if self._record and self._record.number == number else None


@could_not_check()
def verify_receipt(file: Path, trust: Trust) -> Findings:
    require(trust.keys, Code.BAD_KEY, "give the casino's verifier key with --key")
    require(not trust.earlier, Code.BAD_REQUEST, "--since needs a bundle: a receipt has no history")
    try:
        with file.open(encoding="utf-8-sig") as saved:
            receipt = msgspec.json.decode(saved.read(MAX_RECEIPT_CHARS), type=Receipt)
        checkpoint, note = parse_checkpoint(receipt.checkpoint), parse_note(receipt.statement)
    except UnicodeDecodeError:
        message = f"{file} is not UTF-8 text; unpack a bundle first, or save a receipt as UTF-8"
        raise RefusalError(Code.BAD_FILE, message) from None
    except (ValueError, RecursionError) as error:
        message = f"{file} is not a receipt ({error}); to verify a bundle, name its folder"
        raise RefusalError(Code.BAD_FILE, message) from None

    findings = Findings(entries=len(receipt.entries), root=base64(checkpoint.root))
    findings.checkpoints += Signatures(findings, trust.keys).check_signature("receipt", checkpoint)
    for each in receipt.entries:
        leaf = leaf_hash(each.entry.encode())
        if not proves_inclusion(leaf, each.index, checkpoint.size, each.proof, checkpoint.root):
            findings.fault("changed", each.index, f"entry {each.index} is not in the signed ledger")
    if not findings.sound:
        return findings
    with findings.blaming(None):
        entries = [decode_entry(each.entry.encode()) for each in receipt.entries]
        require(
            any(key.name == checkpoint.origin and key.signed(note) for key in trust.keys)
            and note.text.startswith(signed_facts(receipt.round, checkpoint, entries)),
            Code.BAD_SIGNATURE,
            "these are not the entries that were signed for: one was left out, or added",
        )
        _check_round(findings, receipt.round, entries)
        for line in note.text.splitlines()[2:]:
            findings.note(line)
    return findings


def _check_round(findings: Findings, number: int, entries: list[Entry[Any]]) -> None:
    founded, adopted, bets, *later = entries
    formats, game, locked = neutral_formats(founded.data), adopted.data.rules, bets.data
    findings.name_casino(founded.data)
    require(
        isinstance(locked, ev.BetsLocked)
        and locked.rules == game.digest
        and all(
            (each.data.table, each.data.round) == (locked.table, number) for each in entries[2:]
        ),
        Code.CONFLICT,
        f"the entries are not those of round {number}",
    )
    check_house_way(game)
    findings.note(
        f"Round {number}: {game.title} at table {locked.table}, {formats.moment(bets.time)}"
    )
    if not any(isinstance(each.data, ev.RoundSettled | ev.RoundVoided) for each in later):
        findings.open_rounds.append(OpenRound(number, locked.table, bets.index))
    for position, entry in enumerate(later):
        with findings.blaming(entry.index):
            before = RoundRecord.of([bets, *later[:position]])
            _check_next(formats, game, before, entry.data)
            findings.count(entry.data)
            for line in _in_words(_OneRound(formats, before), entry):
                findings.note(line)


def _check_next(formats: Formats, game: Game, before: RoundRecord | None, event: ev.Event) -> None:
    """Check a round's next entry. The shoe and carry come from other rounds, and are trusted."""
    assert before is not None
    has_ended = bool(before.settled or before.voided)
    is_in_order = has_ended == isinstance(event, ev.Amendment)
    require(is_in_order, Code.CONFLICT, "a round ends once, and before it is corrected")
    if isinstance(event, ev.RoundSettled):
        locked = before.bets.data
        terms = terms_of(event.settlement)._replace(
            bets={bet.seat: bet.amount for bet in locked.bets},
            banker_seat=locked.banker.seat if locked.banker else None,
        )
        check_settlement(formats, game, terms, {}, event)
    elif isinstance(event, ev.RoundCorrected):
        check_correction(formats, game, settled_at(event.table, event.round, before), {}, event)


def _in_words(casino: CasinoState, entry: Entry[ev.Event]) -> Iterator[str]:
    event, formats = entry.data, casino.formats
    if isinstance(event, ev.RoundSettled):
        if event.settlement.bank:
            yield f"  Bank    {event.settlement.bank}"
        for seat in event.settlement.seats:
            result = f"{seat.outcome} {formats.signed_money(seat.net)}"
            yield f"  Seat {seat.seat}  {seat.cards}  bet {formats.money(seat.bet)}  {result}"
    if description := describe(casino, entry):
        yield f"Entry {entry.index}, {entry.type}: {description}"
