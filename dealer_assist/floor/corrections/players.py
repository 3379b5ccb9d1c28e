"""Each player's difference over all the rounds that one correction settles again."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from dealer_assist.floor import events as ev
from dealer_assist.floor.corrections.working import adjusted, settled_at
from dealer_assist.floor.state import CasinoState
from dealer_assist.rules.games import MAX_SEATS


class PlayerDifference(Struct):
    key: str
    """The player's reference or, without one, the seat and which of its occupants."""
    seat: int
    """The last that the player sat in."""
    player: str
    has_left: bool
    seats: dict[int, int] = {}
    """By round, wherever the player has a difference."""
    amount: int = 0
    adjusted: int = 0
    """What chip adjustments have given already in those rounds."""
    written_off: int = 0
    """What earlier corrections wrote off there. It is owed again unless this one does too."""


def player_differences(
    casino: CasinoState, corrections: Sequence[ev.RoundCorrected]
) -> list[PlayerDifference]:
    """A seat may change hands between those rounds, and a player may change seats."""
    left_before, left_by_now = _departures(casino, corrections[0].round)
    seated = {name.upper() for name in casino.table(corrections[0].table).players.values()}
    players: dict[str, PlayerDifference] = {}
    for correction in corrections:
        record = settled_at(correction.table, correction.round, casino.round(correction.round))
        locked, by_adjustment = record.bets.data, adjusted(record)
        written_off = Counter({each.seat: each.amount for each in correction.was_written_off})
        references = {each.seat: each.player for each in (*locked.bets, locked.banker) if each}
        for move in correction.moved:
            seat, reference = move.seat, references[move.seat]
            occupant = left_before.get(correction.round, left_by_now)[seat]
            key = reference.upper() or f"seat {seat}, {occupant + 1}"
            has_left = key not in seated if reference else left_by_now[seat] > occupant
            player = players.setdefault(key, PlayerDifference(key, seat, reference, has_left))
            player.seat = player.seats[correction.round] = seat
            player.amount += move.amount
            player.adjusted += by_adjustment[seat]
            player.written_off += written_off[seat]
    return sorted(players.values(), key=lambda player: player.seat)


def _departures(casino: CasinoState, first: int) -> tuple[dict[int, Counter[int]], Counter[int]]:
    """How often each seat has been left since a round: before each later round, and by now."""
    settled, left = casino.round(first).settled, Counter[int]()
    assert settled
    before = {first: left.copy()}
    for entry in casino.table_entries(settled):
        match event := entry.data:
            case ev.SeatLeft():
                left[event.seat] += 1
            case ev.RoundSettled():
                before[event.round] = left.copy()
            case ev.ShiftClosed(rolls_over=False) if not casino.shift(event.shift).carry_out:
                return before, left + Counter(range(1, MAX_SEATS + 1))
    return before, left
