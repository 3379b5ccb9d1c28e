"""Working out the correction of a settled round."""

from collections.abc import Collection, Mapping

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.floor.rounds.settlement import (
    differences,
    due,
    hands_of,
    paid,
    settlement_of,
    terms_of,
    with_house_hand_of,
)
from dealer_assist.floor.tables.state import TableState
from dealer_assist.rules.games import Game, Hands
from dealer_assist.rules.shoe import Sightings


def settled_at(table: int, number: int, record: RoundRecord | None) -> RoundRecord:
    if record is None or record.settled is None or record.bets.data.table != table:
        raise RefusalError(Code.NOT_FOUND, f"round {number} was not settled at this table")
    return record


def settle_again(
    game: Game, record: RoundRecord, bets: Mapping[int, int], hands: Hands, seen: Sightings
) -> ev.Settlement:
    """The round with other cards, and with other bets at the seats named."""
    was = record.settlement
    assert was is not None
    terms = terms_of(was)
    message = "a correction cannot add a seat; use a chip adjustment"
    require(bets.keys() <= terms.bets.keys(), Code.BAD_SEATS, message)
    corrected = terms._replace(bets={**terms.bets, **bets})
    if game.has_fixed_stake and corrected != terms:
        raise RefusalError(Code.BAD_AMOUNT, "the stake is fixed, so it cannot be corrected")
    return with_house_hand_of(game, settlement_of(game, corrected, hands, seen), was)


def correction_to(
    record: RoundRecord, now: ev.Settlement, write_off: Collection[int], reason: str
) -> ev.RoundCorrected:
    """Set what each seat is now due against the chips that it really got."""
    settled = record.settled
    assert settled is not None
    got = paid(settled.data)
    for each in (each for amendment in record.amendments for each in amendment.data.moved):
        got[each.seat] = got.get(each.seat, 0) + each.amount
    owed = [
        ev.SeatAmount(seat, amount - got[seat])
        for seat, amount in sorted(due(now).items())
        if amount != got[seat]
    ]
    return ev.RoundCorrected(
        settled.data.table,
        settled.data.round,
        settled.index,
        reason,
        record.settlement or settled.data.settlement,
        now,
        moved=tuple(each for each in owed if each.seat not in write_off),
        written_off=tuple(each for each in owed if each.seat in write_off),
        was_written_off=record.corrections[-1].data.written_off if record.corrections else (),
    )


def check_correction(
    formats: Formats, game: Game, record: RoundRecord, seen: Sightings, recorded: ev.RoundCorrected
) -> None:
    """Work the correction out again, and refuse a record that differs."""
    bets = {result.seat: result.bet for result in recorded.now.seats}
    now = settle_again(game, record, bets, hands_of(recorded.now), seen)
    write_off = {each.seat for each in recorded.written_off}
    right = correction_to(
        record, with_house_hand_of(game, now, recorded.now), write_off, recorded.reason
    )
    if right == recorded:
        return
    faults = list(differences(formats, recorded.now, right.now))
    said = (recorded.corrects, recorded.was, recorded.was_written_off)
    if said != (right.corrects, right.was, right.was_written_off):
        faults.append(f"it misstates the round as entry {right.corrects} and later left it")
    if (recorded.moved, recorded.written_off) != (right.moved, right.written_off):
        owed = ", ".join(
            f"{formats.signed_money(each.amount)} to seat {each.seat}"
            for each in (*right.moved, *right.written_off)
        )
        faults.append(f"the chips moved or written off should be {owed or 'none'}")
    message = f"the correction of round {recorded.round}: {'; '.join(faults)}"
    raise RefusalError(Code.WRONG_CORRECTION, message)


def changes_used_carry(table: TableState, correction: ev.RoundCorrected) -> bool:
    """Whether the correction alters a carry that has since been played for or shared out."""
    untouched = table.carry_round == correction.round and table.open_round is None
    return correction.now.pots != correction.was.pots and not untouched
