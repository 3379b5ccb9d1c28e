"""One round with every entry about it. Its figures come from those entries."""

from collections.abc import Sequence
from typing import Self, cast

from msgspec import Struct

from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import E, Entry


class RoundRecord(Struct, frozen=True):
    bets: Entry[ev.BetsLocked]
    settled: Entry[ev.RoundSettled] | None
    voided: Entry[ev.RoundVoided] | None
    amendments: tuple[Entry[ev.Amendment], ...]

    @classmethod
    def of(cls, entries: Sequence[Entry[ev.Event]]) -> Self | None:
        """From the round's entries in order. None if its bets are not among them."""

        def first(event_type: type[E]) -> Entry[E] | None:
            found = (entry for entry in entries if isinstance(entry.data, event_type))
            return cast(Entry[E] | None, next(found, None))

        if (bets := first(ev.BetsLocked)) is None:
            return None
        amendments = tuple(entry for entry in entries if isinstance(entry.data, ev.Amendment))
        return cls(bets, first(ev.RoundSettled), first(ev.RoundVoided), amendments)  # type: ignore[arg-type]

    @property
    def number(self) -> int:
        return self.bets.data.round

    @property
    def entries(self) -> list[Entry[ev.Event]]:
        return [*filter(None, (self.bets, self.settled, self.voided)), *self.amendments]

    @property
    def corrections(self) -> list[Entry[ev.RoundCorrected]]:
        found = [each for each in self.amendments if isinstance(each.data, ev.RoundCorrected)]
        return cast(list[Entry[ev.RoundCorrected]], found)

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
