"""Working out the correction of a settled round."""

from collections import Counter
from collections.abc import Collection, Mapping
from operator import attrgetter

from msgspec.structs import astuple, replace

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.corrections.carry import Destination
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.rounds.record import RoundRecord, SettledRound
from dealer_assist.floor.rounds.settlement import (
    differences,
    due,
    hands_of,
    paid,
    settlement_of,
    terms_of,
    with_house_hand_of,
)
from dealer_assist.rules.games import Carry, Game, Hands
from dealer_assist.rules.shoe import Sightings


def settled_at(table: int, number: int, record: RoundRecord | None) -> SettledRound:
    if record is None or record.settled is None or record.bets.data.table != table:
        raise RefusalError(Code.NOT_FOUND, f"round {number} was not settled at this table")
    return SettledRound(*astuple(record))


def settle_again(
    game: Game,
    was: ev.Settlement,
    hands: Hands,
    seen: Sightings,
    bets: Mapping[int, int],
    carry_in: Carry | None = None,
) -> ev.Settlement:
    """The round with other cards, other bets at the seats named, or another carry."""
    terms = terms_of(was)
    message = "a correction cannot add a seat; use a chip adjustment"
    require(bets.keys() <= terms.bets.keys(), Code.BAD_SEATS, message)
    corrected = terms._replace(bets={**terms.bets, **bets})
    if game.has_fixed_stake and corrected != terms:
        raise RefusalError(Code.BAD_AMOUNT, "the stake is fixed, so it cannot be corrected")
    corrected = corrected._replace(carry=carry_in or terms.carry)
    return with_house_hand_of(game, settlement_of(game, corrected, hands, seen), was)


def side_adjustments(record: SettledRound) -> tuple[int, ...]:
    """Where players pay each other, the indexes of those that name a seat outside the round.

    They settle what the record cannot show, such as a missed seat's win. To count one would have
    the tray refund the player who lost.
    """
    settlement = record.settlement
    if settlement.banker_seat is None and settlement.pots is None:
        return ()
    return tuple(
        entry.index
        for entry in record.amendments
        if any(each.seat not in due(settlement) for each in entry.data.moved)
    )


def adjusted(record: SettledRound) -> Counter[int]:
    """What chip adjustments and the cage have given each of the round's seats."""
    got = _moved(record, (*side_adjustments(record), *(each.index for each in record.corrections)))
    return Counter({seat: got[seat] for seat in due(record.settlement)})


def _moved(record: SettledRound, left_out: Collection[int]) -> Counter[int]:
    got = Counter[int]()
    for entry in record.amendments:
        if entry.index not in left_out:
            got.update({each.seat: each.amount for each in entry.data.moved})
    return got


def correction_to(
    record: SettledRound,
    now: ev.Settlement,
    destination: Destination,
    reason: str,
    counts_all: bool = False,
) -> ev.RoundCorrected:
    """Set what each seat is now due against the chips that it really got."""
    settled, rollover = record.settled, destination.rollover
    owed = Counter(due(now))
    owed.update({share.seat: share.amount for share in (rollover.shares if rollover else ())})
    owed.subtract(paid(settled.data))
    left_out = () if counts_all else side_adjustments(record)
    owed.subtract(_moved(record, left_out))
    return ev.RoundCorrected(
        settled.data.table,
        settled.data.round,
        settled.index,
        reason,
        record.settlement,
        now,
        moved=tuple(ev.SeatAmount(seat, owed[seat]) for seat in sorted(due(now)) if owed[seat]),
        was_written_off=record.written_off,
        rollover=rollover,
        was_rollover=record.rollover,
        carried_to=destination.carried_to,
        left_out=left_out,
    )


def writing_off(correction: ev.RoundCorrected, seats: Collection[int]) -> ev.RoundCorrected:
    moved = tuple(each for each in correction.moved if each.seat not in seats)
    written_off = tuple(each for each in correction.moved if each.seat in seats)
    return replace(correction, moved=moved, written_off=written_off)


def check_correction(
    formats: Formats, game: Game, record: SettledRound, seen: Sightings, recorded: ev.RoundCorrected
) -> None:
    """Work the correction out again, and refuse a record that differs.

    Where the carry came from and where it went lie in other rounds, and are taken as recorded.
    """
    terms = terms_of(recorded.now)
    now = settle_again(
        game, record.settlement, hands_of(recorded.now), seen, terms.bets, terms.carry
    )
    now = with_house_hand_of(game, now, recorded.now)
    destination = Destination(recorded.carried_to, recorded.rollover)
    # Older corrections count every adjustment.
    right = correction_to(record, now, destination, recorded.reason, not recorded.left_out)
    owed = ", ".join(
        f"{formats.signed_money(each.amount)} to seat {each.seat}" for each in right.moved
    )
    right = writing_off(right, {each.seat for each in recorded.written_off})
    if right == recorded:
        return
    faults = list(differences(formats, recorded.now, right.now))
    earlier = attrgetter("corrects", "was", "was_written_off", "was_rollover", "left_out")
    if earlier(recorded) != earlier(right):
        faults.append(f"it misstates the round as entry {right.corrects} and later left it")
    if (recorded.moved, recorded.written_off) != (right.moved, right.written_off):
        faults.append(f"the chips moved or written off should be {owed or 'none'}")
    message = f"the correction of round {recorded.round}: {'; '.join(faults)}"
    raise RefusalError(Code.WRONG_CORRECTION, message)
