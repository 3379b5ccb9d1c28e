"""One round with every entry about it. Its figures come from those entries."""

from collections.abc import Iterable
from typing import Any, Self, cast

from msgspec import Struct
from msgspec.structs import replace

from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry


class RoundRecord(Struct, frozen=True):
    entries: tuple[Entry[ev.RoundEvent], ...]
    bets: Entry[ev.BetsLocked]
    """With the bets as they stand after any amendment."""
    settled: Entry[ev.RoundSettled] | None
    voided: Entry[ev.RoundVoided] | None
    amendments: tuple[Entry[ev.Amendment], ...]

    @classmethod
    def of(cls, entries: Iterable[Entry[Any]]) -> Self | None:
        """From entries in any order, some perhaps twice. None if no bets are among them."""
        by_index = {each.index: each for each in entries if isinstance(each.data, ev.RoundEvent)}
        in_order = tuple(by_index[index] for index in sorted(by_index))
        bets: Entry[Any] | None = None
        settled, voided, amendments = None, None, []
        for entry in in_order:
            match entry.data:
                case ev.BetsLocked():
                    bets = bets or entry
                case ev.BetsAmended() if bets:
                    bets = replace(bets, data=entry.data.applied_to(bets.data))
                case ev.RoundSettled():
                    settled = settled or entry
                case ev.RoundVoided():
                    voided = voided or entry
                case ev.RoundCorrected() | ev.ChipsAdjusted() | ev.PaidAtCage():
                    amendments.append(entry)
        return cls(in_order, bets, settled, voided, tuple(amendments)) if bets else None

    @property
    def number(self) -> int:
        return self.bets.data.round

    @property
    def all_set_at(self) -> str | None:
        return next(
            (each.time for each in self.entries if isinstance(each.data, ev.PlayersSet)), None
        )

    @property
    def reads(self) -> tuple[ev.ReadHand, ...]:
        ended = self.settled or self.voided
        return ended.data.reads if ended else ()

    @property
    def corrections(self) -> list[Entry[ev.RoundCorrected]]:
        found = [each for each in self.amendments if isinstance(each.data, ev.RoundCorrected)]
        return cast(list[Entry[ev.RoundCorrected]], found)

    @property
    def written_off(self) -> tuple[ev.SeatAmount, ...]:
        """What the last correction wrote off, less what the cage has since paid of it."""
        debts: dict[int, int] = {}
        for entry in self.amendments:
            match event := entry.data:
                case ev.RoundCorrected():
                    debts = {each.seat: each.amount for each in event.written_off}
                case ev.PaidAtCage() if event.seat in debts:
                    debts[event.seat] -= event.written_off
        return tuple(ev.SeatAmount(seat, amount) for seat, amount in debts.items() if amount)

    def paid_at_cage(self, seat: int) -> int:
        events = (each.data for each in reversed(self.amendments))
        return next((e.now for e in events if isinstance(e, ev.PaidAtCage) and e.seat == seat), 0)

    def player_at(self, seat: int) -> str:
        """The reference, if there was one."""
        seated = (*self.bets.data.bets, self.bets.data.banker)
        return next((each.player for each in seated if each and each.seat == seat), "")

    @property
    def dealer(self) -> str:
        """Who ended the round, or who opened it if no dealer has ended it."""
        if self.voided and self.voided.data.absent:
            return self.bets.actor
        return (self.settled or self.voided or self.bets).actor

    @property
    def status(self) -> str:
        if self.settled is None:
            return "void" if self.voided else "open"
        return "corrected" if self.corrections else "late" if self.settled.data.late else "settled"

    @property
    def bet(self) -> int:
        """All that the seats put up, after any corrections."""
        if self.settlement:
            return sum(result.bet for result in self.settlement.seats)
        return sum(bet.amount for bet in self.bets.data.bets)

    @property
    def fees(self) -> int:
        return sum(bet.fee for bet in self.bets.data.bets) if self.settled else 0

    @property
    def settlement(self) -> ev.Settlement | None:
        """As it stands after any corrections."""
        if self.corrections:
            return self.corrections[-1].data.now
        return self.settled.data.settlement if self.settled else None

    @property
    def rollover(self) -> ev.Rollover | None:
        """As it stands after any corrections."""
        if self.corrections:
            return self.corrections[-1].data.rollover
        return self.settled.data.rollover if self.settled else None


class SettledRound(RoundRecord, frozen=True):
    settled: Entry[ev.RoundSettled]

    @property
    def settlement(self) -> ev.Settlement:
        return super().settlement or self.settled.data.settlement
