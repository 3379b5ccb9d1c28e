"""Working out the correction of a settled round."""

from collections.abc import Collection, Mapping, Sequence

from dealer_assist.errors import RefusalError
from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.entries import Entry
from dealer_assist.floor.model.settlement import Hands, due, paid, settle, terms_of
from dealer_assist.floor.model.table_state import TableState
from dealer_assist.rules.games import Game

Amendment = ev.RoundCorrected | ev.ChipsAdjusted


def work_out_correction(
    table: TableState,
    game: Game,
    settled: Entry[ev.RoundSettled],
    earlier: Sequence[Amendment],
    *,
    bets: Mapping[int, int],
    hands: Hands,
    write_off: Collection[int],
    reason: str,
) -> ev.RoundCorrected:
    """Settle the round again, and set each seat's due against the chips that it really got."""
    round_ = settled.data.round
    last = next((each for each in reversed(earlier) if isinstance(each, ev.RoundCorrected)), None)
    was = last.now if last else settled.data.settlement
    terms = terms_of(was)
    if not bets.keys() <= terms.bets.keys():
        raise RefusalError("bad-seats", "a correction cannot add a seat; use a chip adjustment")
    corrected = terms._replace(bets={**terms.bets, **bets})
    if was.pots and corrected != terms:
        raise RefusalError("bad-amount", "Bragge's stake is fixed, so it cannot be corrected")
    seen = table.sightings(without_round=round_) if table.shoe_dealt(round_) else {}
    now = settle(game, corrected, hands, seen)

    got = paid(settled.data)
    for each in (each for amendment in earlier for each in amendment.moved):
        got[each.seat] = got.get(each.seat, 0) + each.amount
    differences = [
        ev.SeatAmount(seat, amount - got[seat])
        for seat, amount in sorted(due(now).items())
        if amount != got[seat]
    ]
    return ev.RoundCorrected(
        table.id,
        round_,
        settled.index,
        reason,
        was,
        now,
        moved=tuple(each for each in differences if each.seat not in write_off),
        written_off=tuple(each for each in differences if each.seat in write_off),
        was_written_off=last.written_off if last else (),
    )


def changes_used_carry(table: TableState, correction: ev.RoundCorrected) -> bool:
    """Whether it alters a carry that has since been played for or shared out."""
    untouched = table.carry_round == correction.round and table.open_round is None
    return correction.now.pots != correction.was.pots and not untouched
