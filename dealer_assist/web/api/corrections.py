"""Putting a settled round right, and showing first what that would do."""

from msgspec import Struct

from dealer_assist.floor import events as ev
from dealer_assist.floor.corrections import commands
from dealer_assist.floor.corrections.carry import shares_in_words
from dealer_assist.floor.corrections.commands import CorrectRound, plan_correction
from dealer_assist.floor.events import Role
from dealer_assist.floor.registry import tray_change
from dealer_assist.floor.rounds.settlement import passed_on
from dealer_assist.floor.tables.versions import latest_round, table_version
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.rules.games import SeatOutcome
from dealer_assist.web.access import allow, casino, me
from dealer_assist.web.api import bodies
from dealer_assist.web.api.recording import Recorded, record, seat_amounts
from dealer_assist.web.api.round_view import Move, move_of, moves_of
from dealer_assist.web.api.routing import route
from dealer_assist.web.api.table_view import Money, money


class PlayerDifference(Struct, frozen=True):
    key: str
    seat: int
    player: str
    has_left: bool
    rounds: list[int]
    move: Move
    adjusted: Move
    """What chip adjustments have moved already. The move allows for it."""
    written_off: Move
    """What earlier corrections wrote off. The move includes it."""


class Preview(Struct, frozen=True):
    """What a correction would do, with nothing written off."""

    moment: str
    moves: dict[int, Move]
    """By seat, in the corrected round alone."""
    outcomes: dict[int, SeatOutcome]
    fouls: dict[int, str]
    """New fouls, which the correction must confirm."""
    players: list[PlayerDifference]
    """Summed over the corrected round and those that are settled again."""
    settled_again: list[int]
    carry: dict[str, Money] | None
    """What must lie on the table afterwards, if that changes."""
    shared: str | None
    """In words, if no round played for the changed carry."""
    tray: Move
    """PAY if the tray gains."""
    carry_used: bool
    """Always false."""


@route("POST", "/tables/<int:table_id>/correction-preview")
@allow(Role.DEALER)
def preview_correction(table_id: int, body: bodies.Changes) -> Preview:
    formats = casino().formats
    with casino().reading() as repo:
        command = CorrectRound(table_id, body.round, body.entry, bets=_bets(body))
        plan = plan_correction(repo, me().username, command, casino().chips[0])
        table = repo.table(table_id)
        moment = table_version(table, latest_round(repo, table))
    first, last = plan.corrections[0], plan.corrections[-1]
    carry = passed_on(last.now, last.rollover)
    changes_carry = table.carry_round == last.round and carry != table.carry
    return Preview(
        moment=moment,
        moves=moves_of(formats, first.moved),
        outcomes={result.seat: result.outcome for result in first.now.seats},
        fouls=plan.new_fouls,
        players=[
            PlayerDifference(
                each.key,
                each.seat,
                each.player,
                each.has_left,
                [*each.seats],
                move_of(formats, each.amount),
                move_of(formats, each.adjusted),
                move_of(formats, each.written_off),
            )
            for each in plan.players
        ],
        settled_again=[each.round for each in plan.corrections[1:]],
        carry={name: money(formats, amount) for name, amount in carry.items()}
        if changes_carry
        else None,
        shared=shares_in_words(formats, last.rollover) if last.rollover else None,
        tray=move_of(formats, sum(map(tray_change, plan.corrections))),
        carry_used=False,
    )


@route("POST", "/tables/<int:table_id>/correction")
@allow(Role.DEALER)
def correct_round(table_id: int, body: bodies.Correction) -> Recorded:
    changes = body.changes
    command = CorrectRound(
        table_id,
        changes.round,
        changes.entry,
        body.reason,
        _bets(changes),
        body.write_off,
        body.write_off_players,
    )
    return record(commands.correct_round, table_id, body, command, changes.round)


@route("POST", "/tables/<int:table_id>/adjustment")
@allow(Role.DEALER)
def adjust_chips(table_id: int, body: bodies.Adjustment) -> Recorded:
    moved = tuple(each for each in seat_amounts(body.moved) if each.amount)
    event = ev.ChipsAdjusted(table_id, body.round, body.reason.strip(), moved)
    return record(record_event, table_id, body, event, body.round)


def _bets(changes: bodies.Changes) -> dict[int, int]:
    return {each.seat: each.amount for each in seat_amounts(changes.bets)}
