"""Putting a settled round right, always by a new entry."""

from msgspec import Struct

from dealer_assist.errors import RefusalError
from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.card_entry import CardEntry, hands_in
from dealer_assist.floor.model.correction import Amendment, work_out_correction
from dealer_assist.floor.model.entries import Entry
from dealer_assist.floor.model.round_controls import check_cover
from dealer_assist.floor.model.standing import adopted_game, dealers_table
from dealer_assist.floor.reads.rounds import RoundRecord, find_round
from dealer_assist.floor.view import View
from dealer_assist.floor.work import Work, use_case


class CorrectRound(Struct, frozen=True):
    table: int
    round: int
    entry: CardEntry
    """All the round's cards as they really were."""
    reason: str = ""
    bets: dict[int, int] = {}
    """Only the bets that were recorded wrongly."""
    write_off: tuple[int, ...] = ()
    """Seats whose difference cannot be paid or collected."""


def preview_correction(view: View, actor: str, command: CorrectRound) -> ev.RoundCorrected:
    """What the correction would record. It has not been through the controls."""
    table = dealers_table(view, actor, command.table)
    settled, record = _settled_here(view, command.table, command.round)
    earlier: list[Amendment] = [entry.data for entry in record.corrections]
    earlier += [entry.data for entry in record.adjustments]
    game = adopted_game(view, settled.data.settlement.rules)
    correction = work_out_correction(
        table,
        game,
        settled,
        earlier,
        bets=command.bets,
        hands=hands_in(game, command.entry),
        write_off=command.write_off,
        reason=command.reason.strip(),
    )
    if banker := record.bets.data.banker:
        check_cover(view, banker, sum(result.bet for result in correction.now.seats))
    return correction


@use_case
def correct_round(work: Work, command: CorrectRound) -> Entry[ev.RoundCorrected]:
    return work.record(preview_correction(work, work.request.actor, command))


@use_case
def adjust_chips(work: Work, adjustment: ev.ChipsAdjusted) -> Entry[ev.ChipsAdjusted]:
    """Pay from the tray or collect to it, where a correction cannot put a round right."""
    dealers_table(work, work.request.actor, adjustment.table)
    _settled_here(work, adjustment.table, adjustment.round)
    return work.record(adjustment)


def _settled_here(
    view: View, table: int, number: int
) -> tuple[Entry[ev.RoundSettled], RoundRecord]:
    record = find_round(view, number)
    if record is None or record.bets.data.table != table or record.settled is None:
        raise RefusalError("not-found", f"round {number} was not settled at this table")
    return record.settled, record
