"""A round from its bets to its end, and its recall and correction afterwards."""

from msgspec import Struct

from dealer_assist.errors import RefusalError
from dealer_assist.floor.actions import corrections, drafts, rounds
from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.card_entry import Inspection
from dealer_assist.floor.model.checks import require
from dealer_assist.floor.model.correction import changes_used_carry
from dealer_assist.floor.model.events import Role
from dealer_assist.floor.model.standing import dealers_table
from dealer_assist.floor.reads.rounds import find_round, recent_rounds
from dealer_assist.web.access import allow, casino, me
from dealer_assist.web.forms import read_amount
from dealer_assist.web.terminal import bodies
from dealer_assist.web.terminal.recording import Recorded, record, seat_amounts
from dealer_assist.web.terminal.round_view import Move, RoundView, moves_of, round_view
from dealer_assist.web.terminal.routing import route

RECALLED_ROUNDS = 20


class Preview(Struct, frozen=True):
    moves: dict[int, Move]
    outcomes: dict[int, ev.SeatOutcome]
    carry_used: bool
    """If so, only a chip adjustment can put the round right."""


@route("POST", "/tables/<int:table_id>/bets")
@allow(Role.DEALER)
def lock_bets(table_id: int, body: bodies.Bets) -> Recorded:
    bets = {
        seat: None if text is None else read_amount(text, f"seat {seat}")
        for seat, text in sorted(body.bets.items())
    }
    cover = 0
    if body.banker_seat:
        require(body.cover.strip(), "bad-amount", f"enter the cover at seat {body.banker_seat}")
        cover = read_amount(body.cover, "the banker's cover")
    command = rounds.LockBets(table_id, bets, body.banker_seat, cover)
    return record(rounds.lock_bets, table_id, body, command)


@route("POST", "/tables/<int:table_id>/draft")
@allow(Role.DEALER)
def save_draft(table_id: int, body: bodies.Draft) -> Inspection:
    command = drafts.SaveDraft(table_id, body.round, body.round_key, body.revision, body.entry)
    return drafts.save_draft(casino(), me().username, command)


@route("POST", "/tables/<int:table_id>/settlement")
@allow(Role.DEALER)
def settle_round(table_id: int, body: bodies.Settlement) -> Recorded:
    late = ev.LateEntry(body.late.note.strip(), seat_amounts(body.late.paid)) if body.late else None
    command = rounds.SettleRound(table_id, body.round, body.entry, late)
    return record(rounds.settle_round, table_id, body, command, body.round)


@route("POST", "/tables/<int:table_id>/void")
@allow(Role.DEALER)
def void_round(table_id: int, body: bodies.Void) -> Recorded:
    command = rounds.VoidRound(table_id, body.round, body.cause, body.note.strip(), body.entry)
    return record(rounds.void_round, table_id, body, command, body.round)


@route("GET", "/tables/<int:table_id>/rounds")
@allow(Role.DEALER)
def recall_rounds(table_id: int) -> list[RoundView]:
    with casino().reading() as view:
        dealers_table(view, me().username, table_id)
        return [round_view(view, each) for each in recent_rounds(view, table_id, RECALLED_ROUNDS)]


@route("GET", "/tables/<int:table_id>/rounds/<int:number>")
@allow(Role.DEALER)
def recall_round(table_id: int, number: int) -> RoundView:
    with casino().reading() as view:
        dealers_table(view, me().username, table_id)
        found = find_round(view, number)
        if not found or found.bets.data.table != table_id or not (found.settled or found.voided):
            raise RefusalError("not-found", f"no round {number} has ended at this table")
        return round_view(view, found)


@route("POST", "/tables/<int:table_id>/correction-preview")
@allow(Role.DEALER)
def preview_correction(table_id: int, body: bodies.Changes) -> Preview:
    with casino().reading() as view:
        table = dealers_table(view, me().username, table_id)
        event = corrections.preview_correction(view, me().username, _correction(table_id, body))
    return Preview(
        moves_of(casino().formats, event.moved),
        {result.seat: result.outcome for result in event.now.seats},
        changes_used_carry(table, event),
    )


@route("POST", "/tables/<int:table_id>/correction")
@allow(Role.DEALER)
def correct_round(table_id: int, body: bodies.Correction) -> Recorded:
    command = _correction(table_id, body.changes, body.reason, body.write_off)
    return record(corrections.correct_round, table_id, body, command, command.round)


@route("POST", "/tables/<int:table_id>/adjustment")
@allow(Role.DEALER)
def adjust_chips(table_id: int, body: bodies.Adjustment) -> Recorded:
    moved = tuple(each for each in seat_amounts(body.moved) if each.amount)
    event = ev.ChipsAdjusted(table_id, body.round, body.reason.strip(), moved)
    return record(corrections.adjust_chips, table_id, body, event, body.round)


def _correction(
    table_id: int, changes: bodies.Changes, reason: str = "", write_off: tuple[int, ...] = ()
) -> corrections.CorrectRound:
    bets = {each.seat: each.amount for each in seat_amounts(changes.bets)}
    return corrections.CorrectRound(table_id, changes.round, changes.entry, reason, bets, write_off)
