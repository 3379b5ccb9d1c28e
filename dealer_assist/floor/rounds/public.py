"""A round as anyone at the table may know it.

Displays and players' receipts are drawn from this alone. It holds no player reference, and no note
or reason, since staff may have typed a reference there.
"""

from collections.abc import Iterator

from msgspec import Struct

from dealer_assist.floor import events as ev
from dealer_assist.floor.corrections.carry import shares_in_words
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.rounds.explanation import Explanation, explain
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.floor.rounds.rules import VOID_CAUSES
from dealer_assist.floor.rounds.settlement import carry_in_words, moves_in_words
from dealer_assist.floor.state import CasinoState


class PublicRound(Struct, frozen=True):
    number: int
    game: str
    time: str
    status: str
    wagers: ev.Wagers
    showdown: Explanation | None
    """As it stands after any corrections. Only a settled round shows cards."""
    first_showdown: Explanation | None
    """As it was first settled, if it has been corrected."""
    notices: tuple[str, ...]


def public_round(casino: CasinoState, record: RoundRecord) -> PublicRound:
    locked = record.bets.data
    game, corrected = casino.game(locked.rules), record.settled if record.corrections else None
    return PublicRound(
        record.number,
        game.title,
        (record.settled or record.voided or record.bets).time,
        record.status,
        ev.Wagers(
            tuple(ev.Bet(bet.seat, bet.amount, bet.fee) for bet in locked.bets),
            locked.banker and ev.Banker(locked.banker.seat, locked.banker.cover),
        ),
        explain(game, record.settlement) if record.settlement else None,
        explain(game, corrected.data.settlement) if corrected else None,
        tuple(filter(None, (notice_of(casino.formats, each.data) for each in record.entries))),
    )


def notice_of(formats: Formats, event: ev.RoundEvent) -> str | None:
    """What players must be told of an entry, beyond the cards and their result."""
    phrases = "; ".join(_phrases(formats, event))
    return f"Round {event.round} {phrases}." if phrases else None


def _phrases(formats: Formats, event: ev.RoundEvent) -> Iterator[str]:
    match event:
        case ev.RoundVoided():
            yield f"is void: {VOID_CAUSES[event.cause]}"
            yield "bets are returned"
        case ev.RoundSettled(late=ev.LateEntry(paid=paid)):
            yield f"was settled by hand and entered later: {moves_in_words(formats, paid)}"
            if event.rollover:
                yield f"left on the table: {carry_in_words(formats, event.rollover.passed_on)}"
        case ev.RoundCorrected():
            done = "settled again with a corrected carry" if event.follows_another else "corrected"
            yield f"was {done}: {moves_in_words(formats, event.moved)}"
            for each in event.written_off:
                verb = "paid to" if each.amount > 0 else "collected from"
                yield f"{formats.money(abs(each.amount))} not {verb} seat {each.seat}"
            if event.rollover and (shared := shares_in_words(formats, event.rollover)):
                yield shared
        case ev.ChipsAdjusted():
            yield f"had its chips adjusted: {moves_in_words(formats, event.moved)}"
        case ev.PaidAtCage():
            yield f"had a payment at the cage: {moves_in_words(formats, event.moved)}"
