"""A round from its bets to its end, and its recall and correction afterwards."""

from msgspec import Struct

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.corrections import commands as corrections
from dealer_assist.floor.corrections.working import changes_used_carry
from dealer_assist.floor.events import Role
from dealer_assist.floor.rounds import commands as rounds
from dealer_assist.floor.rounds import drafts
from dealer_assist.floor.rounds.card_entry import Inspection
from dealer_assist.floor.rounds.queries import recent_rounds
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.rules.games import SeatOutcome
from dealer_assist.web.access import allow, casino, me
from dealer_assist.web.api import bodies
from dealer_assist.web.api.recording import Recorded, record, seat_amounts
from dealer_assist.web.api.round_view import Move, RoundView, moves_of, round_view
from dealer_assist.web.api.routing import route
from dealer_assist.web.forms import read_amount

RECALLED_ROUNDS = 20


class Preview(Struct, frozen=True):
    moves: dict[int, Move]
    outcomes: dict[int, SeatOutcome]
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
        require(body.cover.strip(), Code.BAD_AMOUNT, f"enter the cover at seat {body.banker_seat}")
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
    with casino().reading() as repo:
        repo.dealers_table(me().username, table_id)
        return [round_view(repo, each) for each in recent_rounds(repo, table_id, RECALLED_ROUNDS)]


@route("GET", "/tables/<int:table_id>/rounds/<int:number>")
@allow(Role.DEALER)
def recall_round(table_id: int, number: int) -> RoundView:
    with casino().reading() as repo:
        repo.dealers_table(me().username, table_id)
        found = repo.find_round(number)
        if not found or found.bets.data.table != table_id or not (found.settled or found.voided):
            raise RefusalError(Code.NOT_FOUND, f"no round {number} has ended at this table")
        return round_view(repo, found)


@route("POST", "/tables/<int:table_id>/correction-preview")
@allow(Role.DEALER)
def preview_correction(table_id: int, body: bodies.Changes) -> Preview:
    with casino().reading() as repo:
        table = repo.dealers_table(me().username, table_id)
        event = corrections.preview_correction(repo, me().username, _correction(table_id, body))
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
    return record(record_event, table_id, body, event, body.round)


def _correction(
    table_id: int, changes: bodies.Changes, reason: str = "", write_off: tuple[int, ...] = ()
) -> corrections.CorrectRound:
    bets = {each.seat: each.amount for each in seat_amounts(changes.bets)}
    return corrections.CorrectRound(table_id, changes.round, changes.entry, reason, bets, write_off)
