"""A round from its bets to its end, and its recall afterwards."""

from msgspec import Struct

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.events import Role
from dealer_assist.floor.rounds import card_entry, drafts
from dealer_assist.floor.rounds import commands as rounds
from dealer_assist.floor.rounds.card_entry import Fault
from dealer_assist.floor.rounds.queries import recent_rounds
from dealer_assist.web.access import allow, casino, me
from dealer_assist.web.api import bodies
from dealer_assist.web.api.recording import Recorded, record, seat_amounts
from dealer_assist.web.api.round_view import Move, RoundView, move_of, round_view
from dealer_assist.web.api.routing import route
from dealer_assist.web.forms import read_amount

RECALLED_ROUNDS = 20


class Inspection(Struct, frozen=True):
    faults: tuple[Fault, ...]
    fouls: dict[int, str]
    names: dict[int, tuple[str, ...]]
    """What each complete hand is called, in playing order."""
    house_setting: str | None
    """How to set the house's cards, once they are all in."""
    results: dict[int, Move]
    """Against a bank, for each seat that is finished. They are not recorded yet."""


@route("POST", "/tables/<int:table_id>/bets")
@allow(Role.DEALER)
def lock_bets(table_id: int, body: bodies.Bets) -> Recorded:
    command = rounds.LockBets(table_id, _typed_bets(body), body.banker_seat, _typed_cover(body))
    return record(rounds.lock_bets, table_id, body, command)


@route("POST", "/tables/<int:table_id>/bets-amendment")
@allow(Role.DEALER)
def amend_bets(table_id: int, body: bodies.BetsAmendment) -> Recorded:
    bets, cover = _typed_bets(body), _typed_cover(body)
    command = rounds.AmendBets(
        table_id, body.round, bets, body.reason, body.banker_seat, cover, body.entry
    )
    return record(rounds.amend_bets, table_id, body, command)


@route("POST", "/tables/<int:table_id>/draft")
@allow(Role.DEALER)
def save_draft(table_id: int, body: bodies.Draft) -> Inspection:
    command = drafts.SaveDraft(
        table_id, body.round, body.round_key, body.revision, body.entry, body.all_set
    )
    return inspection_view(drafts.save_draft(casino(), me().username, command))


def inspection_view(found: card_entry.Inspection) -> Inspection:
    results = {seat: move_of(casino().formats, net) for seat, net in found.nets.items()}
    return Inspection(found.faults, found.fouls, found.names, found.house_setting, results)


@route("POST", "/tables/<int:table_id>/settlement")
@allow(Role.DEALER)
def settle_round(table_id: int, body: bodies.Settlement) -> Recorded:
    late = _late_entry(body.late) if body.late else None
    as_set = bool(body.late and body.late.bank_as_set)
    command = rounds.SettleRound(table_id, body.round, body.entry, late, as_set)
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


def _typed_bets(body: bodies.Bets) -> dict[int, int | None]:
    return {
        seat: None if text is None else read_amount(text, f"seat {seat}")
        for seat, text in sorted(body.bets.items())
    }


def _typed_cover(body: bodies.Bets) -> int:
    if not body.banker_seat:
        return 0
    require(body.cover.strip(), Code.BAD_AMOUNT, f"enter the cover at seat {body.banker_seat}")
    return read_amount(body.cover, "the banker's cover")


def _late_entry(late: bodies.Late) -> ev.LateEntry:
    carry = {name: read_amount(text, "the carry left") for name, text in (late.carry or {}).items()}
    return ev.LateEntry(late.note.strip(), seat_amounts(late.paid), carry or None)
