"""The rules of taking and leaving a seat, declining the bank, and sharing out a carry."""

from collections.abc import Iterator

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.checks import check_amount
from dealer_assist.floor.event_rules import ExceptionKind, TableEventRules, register
from dealer_assist.floor.players.references import check_reference
from dealer_assist.floor.tables.state import TableState
from dealer_assist.rules.rounds import equal_share


@register
class Arrival(TableEventRules[ev.SeatTaken]):
    def check(self) -> None:
        table, seat, player = self.table, self.event.seat, self.event.player
        table.check_seat(seat)
        check_reference(player)
        _check_not_playing(table, seat)
        # Naming an unnamed player is harmless. A newcomer must not inherit a share of the carry.
        if table.carry_total and seat in table.claimants:
            seated = table.players[seat]
            require(
                seated.upper() in ("", player.upper()),
                Code.CONFLICT,
                f"player {seated} in seat {seat} has a claim on the carry; mark them as left",
            )

    def apply(self) -> None:
        table, seat, player = self.table, self.event.seat, self.event.player
        if table.players.get(seat, "").upper() not in ("", player.upper()):
            table.player_limits.pop(seat, None)
        table.players[seat] = player


@register
class Departure(TableEventRules[ev.SeatLeft]):
    def check(self) -> None:
        seat = self.event.seat
        require(seat in self.table.players, Code.CONFLICT, f"seat {seat} is empty")
        _check_not_playing(self.table, seat)

    def apply(self) -> None:
        self.table.vacate(self.event.seat)


def _check_not_playing(table: TableState, seat: int) -> None:
    if (locked := table.open_round) is not None:
        playing = [each.seat for each in (*locked.bets, locked.banker) if each]
        message = f"seat {seat} is playing round {locked.round}"
        require(seat not in playing, Code.ROUND_OPEN, message)


@register
class DecliningTheBank(TableEventRules[ev.BankDeclined]):
    def check(self) -> None:
        self.table.check_between_rounds()
        seat = self.event.seat
        is_offered = self.table.bank_turn(self.game) == seat
        require(is_offered, Code.CONFLICT, f"seat {seat} is not offered the bank")

    def apply(self) -> None:
        self.table.turns.offered_to = self.event.seat + 1


@register
class ShareOut(TableEventRules[ev.CarryShared]):
    authors = (ev.Role.PIT_BOSS,)
    exceptions = (ExceptionKind("carry-shared-out", "Carry shared out"),)

    def check(self) -> None:
        self.table.check_between_rounds()
        require(self.table.carry_total, Code.CONFLICT, "nothing has rolled over")
        check_amount(self.formats, self.event.chip, "the smallest chip")
        is_right = self.event == share_out(self.table, self.event.chip)
        require(is_right, Code.CONFLICT, "the shares are wrong")

    def apply(self) -> None:
        table, event = self.table, self.event
        table.tally.unclaimed += event.unclaimed
        table.tally.shared += event.share * len(event.seats)
        table.carry, table.carry_round = {}, None

    @staticmethod
    def tray_change(event: ev.CarryShared) -> int:
        return event.unclaimed

    def describe(self) -> Iterator[str]:
        yield f"{self.formats.money(self.event.share)} each to {len(self.event.seats)} players"
        yield f"{self.formats.money(self.event.unclaimed)} unclaimed"


def share_out(table: TableState, chip: int) -> ev.CarryShared:
    seats = tuple(table.claimants)
    share = equal_share(table.carry_total, len(seats), chip)
    return ev.CarryShared(table.id, seats, chip, share, table.carry_total - share * len(seats))
