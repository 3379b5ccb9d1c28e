"""The rules of correcting a settled round, and of adjusting its chips."""

from collections.abc import Iterator

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.checks import check_amount, check_note, check_seat_amounts
from dealer_assist.floor.corrections.working import changes_used_carry, check_correction, settled_at
from dealer_assist.floor.event_rules import ExceptionKind, TableEventRules, register
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.rounds.bets import check_cover, outside_limits
from dealer_assist.floor.rounds.settlement import carry_growth, moves_in_words


@register
class Correction(TableEventRules[ev.RoundCorrected]):
    exceptions = (ExceptionKind("correction", "Correction"),)

    def check(self) -> None:
        table, event, formats = self.table, self.event, self.formats
        record = settled_at(table.id, event.round, self.casino.find_round(event.round))
        game = self.casino.game(record.bets.data.rules)
        check_correction(formats, game, record, table.sightings_beside(event.round), event)
        if self.controls >= 2:
            check_cover(formats, record.bets.data.banker, sum(each.bet for each in event.now.seats))
        check_note(event.reason, "a reason")
        changes = event.now != event.was or event.moved
        require(changes, Code.CONFLICT, "the correction changes nothing")
        if not game.has_fixed_stake:
            for result in event.now.seats:
                check_amount(formats, result.bet, f"the bet at seat {result.seat}")
        require(
            not changes_used_carry(table, event),
            Code.CARRY_USED,
            f"the carry from round {event.round} has been used; make a chip adjustment instead",
        )

    def approval(self) -> str | None:
        event, formats = self.event, self.formats
        changed = {now.seat: now.bet for now in event.now.seats if now not in event.was.seats}
        breach = outside_limits(formats, self.table, self.game, changed)
        return (
            f"the correction of round {event.round}"
            + _tray_note(formats, self.tray_change(event))
            + (f", with {breach}" if breach else "")
        )

    def apply(self) -> None:
        table, event, tally = self.table, self.event, self.table.tally
        tally.corrections += self.tray_change(event)
        for sign, debts in ((1, event.written_off), (-1, event.was_written_off)):
            tally.not_paid += sign * sum(max(debt.amount, 0) for debt in debts)
            tally.not_collected -= sign * sum(min(debt.amount, 0) for debt in debts)
        if event.now.pots and table.carry_round == event.round:
            table.carry = event.now.pots.carry_out
        if table.shoe_dealt(event.round):
            table.shoe.seen = [seen for seen in table.shoe.seen if seen[1] != event.round]
            for result in event.now.seats:
                table.shoe.show(event.round, result.seat, result.cards)

    @staticmethod
    def tray_change(event: ev.RoundCorrected) -> int:
        growth = carry_growth(event.now) - carry_growth(event.was)
        return -sum(each.amount for each in event.moved) - growth

    def describe(self) -> Iterator[str]:
        money = self.formats.money
        yield self.event.reason
        if self.event.was.bank != self.event.now.bank:
            yield f"the bank: {self.event.was.bank} → {self.event.now.bank}"
        for old, new in zip(self.event.was.seats, self.event.now.seats, strict=True):
            if old.cards != new.cards:
                yield f"seat {old.seat}: {old.cards or 'no cards'} → {new.cards or 'no cards'}"
            if old.bet != new.bet:
                yield f"seat {old.seat}: bet {money(old.bet)} → {money(new.bet)}"
            if old.outcome != new.outcome:
                yield f"seat {old.seat}: {old.outcome} → {new.outcome}"
        yield moves_in_words(self.formats, self.event.moved)
        if self.event.written_off:
            yield f"written off, not {moves_in_words(self.formats, self.event.written_off)}"


@register
class Adjustment(TableEventRules[ev.ChipsAdjusted]):
    """Pays from the tray or collects to it, where a correction cannot put a round right."""

    exceptions = (ExceptionKind("chip-adjustment", "Chip adjustment"),)

    def check(self) -> None:
        event = self.event
        settled_at(event.table, event.round, self.casino.find_round(event.round))
        check_note(event.reason, "a reason")
        check_seat_amounts(self.formats, event.moved)
        require(any(each.amount for each in event.moved), Code.BAD_AMOUNT, "no chips would move")

    def approval(self) -> str | None:
        tray = _tray_note(self.formats, self.tray_change(self.event))
        return f"a chip adjustment for round {self.event.round}{tray}"

    def apply(self) -> None:
        self.table.tally.adjustments += self.tray_change(self.event)

    @staticmethod
    def tray_change(event: ev.ChipsAdjusted) -> int:
        return -sum(each.amount for each in event.moved)

    def describe(self) -> Iterator[str]:
        yield from (self.event.reason, moves_in_words(self.formats, self.event.moved))


def _tray_note(formats: Formats, change: int) -> str:
    """Even where players play each other, the tray makes good what a write-off leaves short."""
    verb = "gains" if change > 0 else "pays"
    return f" (the tray {verb} {formats.money(abs(change))})" if change else ""
