"""The rules of correcting a settled round, of adjusting its chips, and of paying it at the cage."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.checks import check_amount, check_note, check_seat_amounts
from dealer_assist.floor.corrections.carry import destination_of, shares_in_words
from dealer_assist.floor.corrections.payouts import payout
from dealer_assist.floor.corrections.shoe import sightings_beside
from dealer_assist.floor.corrections.working import check_correction, settled_at
from dealer_assist.floor.event_rules import EventRules, ExceptionKind, TableEventRules, register
from dealer_assist.floor.rounds.bets import check_cover, outside_limits
from dealer_assist.floor.rounds.record import SettledRound
from dealer_assist.floor.rounds.settlement import (
    carry_growth,
    carry_in_words,
    hands_of,
    moves_in_words,
    passed_on,
    terms_of,
    tray_note,
)
from dealer_assist.floor.shifts.state import Shift
from dealer_assist.floor.tables.state import Resettlement
from dealer_assist.rules.games import Game
from dealer_assist.rules.shoe import Sightings


@register
class Correction(TableEventRules[ev.RoundCorrected]):
    exceptions = (
        ExceptionKind("settled-again", "Settled again", lambda entry: entry.data.follows_another),
        ExceptionKind("correction", "Correction"),
    )

    def check(self) -> None:
        table, event, formats = self.table, self.event, self.formats
        record = settled_at(table.id, event.round, self.casino.find_round(event.round))
        game = self.casino.game(record.bets.data.rules)
        check_correction(formats, game, record, self._sightings(game, record), event)
        check_note(event.reason, "a reason")
        was = (event.was, (), event.was_written_off, event.was_rollover)
        now = (event.now, event.moved, event.written_off, event.rollover)
        require(now != was, Code.CONFLICT, "the correction changes nothing")
        if not game.has_fixed_stake:
            for result in event.now.seats:
                check_amount(formats, result.bet, f"the bet at seat {result.seat}")
        if self.controls >= 2:
            check_cover(formats, record.bets.data.banker, sum(each.bet for each in event.now.seats))
            self._check_carry(record)
        else:
            self._check_carry_is_unused()

    def _sightings(self, game: Game, record: SettledRound) -> Sightings:
        if self.controls < 2:
            shoe = self.table.shoe
            return shoe.sightings(record.number) if shoe.has_shown(record.number) else {}
        if self.event.follows_another:
            return {}
        return sightings_beside(self.casino, game, record.settled)

    def _check_carry_is_unused(self) -> None:
        """The first controls let a carry change only while it lay on the table."""
        table, event = self.table, self.event
        is_on_table = table.carry_round == event.round and table.open_round is None
        is_followed = event.follows_another or event.rollover or event.carried_to
        require(
            not is_followed and (is_on_table or event.now.pots == event.was.pots),
            Code.CARRY_USED,
            f"the carry from round {event.round} has been used",
        )

    def _check_carry(self, record: SettledRound) -> None:
        event, due = self.event, self.table.to_settle_again
        if due or event.follows_another:
            require(
                due == Resettlement(event.round, dict(terms_of(event.now).carry))
                and hands_of(event.now) == hands_of(event.was),
                Code.WRONG_CORRECTION,
                "only the round that played for a corrected carry is settled again, as dealt",
            )
        chip = event.rollover.chip if event.rollover else 1
        check_amount(self.formats, chip, "the smallest chip")
        right = destination_of(self.casino, record, event.now, chip)
        message = f"the correction of round {event.round} misstates where its carry goes"
        require(right == (event.carried_to, event.rollover), Code.WRONG_CORRECTION, message)

    def approval(self) -> str | None:
        event, formats = self.event, self.formats
        changed = {now.seat: now.bet for now in event.now.seats if now not in event.was.seats}
        breach = outside_limits(formats, self.table, self.game, changed)
        return (
            f"the correction of round {event.round}"
            + tray_note(formats, self.tray_change(event))
            + (", and of the rounds that played for its carry" if event.carried_to else "")
            + (f", with {breach}" if breach else "")
        )

    def apply(self) -> None:
        table, event = self.table, self.event
        self._restate_figures()
        table.tally.corrections += self.tray_change(event)
        for sign, debts in ((1, event.written_off), (-1, event.was_written_off)):
            table.tally.not_paid += sign * sum(max(debt.amount, 0) for debt in debts)
            table.tally.not_collected -= sign * sum(min(debt.amount, 0) for debt in debts)
        carry = passed_on(event.now, event.rollover)
        table.to_settle_again = Resettlement(event.carried_to, carry) if event.carried_to else None
        if table.carry_round == event.round:
            table.carry = carry
        if table.shoe.has_shown(event.round):
            table.shoe.show_settlement(event.round, event.now)
        if (last := table.last_bets) and last.round == event.round:
            pairs = zip(last.bets, event.now.seats, strict=True)
            bets = tuple(replace(bet, amount=result.bet) for bet, result in pairs)
            table.last_bets = replace(last, bets=bets)

    def _restate_figures(self) -> None:
        """The round's own shift takes its new figures, and keeps its expected win."""
        event, number = self.event, self.casino.shift_of(self.event.round)
        earlier = None if number == self.table.shift else self.casino.shift(number)
        tally = earlier.tally if earlier else self.table.tally
        change = tally.count(event.now, event.rollover)
        change += tally.count(event.was, event.was_rollover, sign=-1)
        if earlier:
            tally.corrected_later -= change
            self.casino.save_shift(earlier)
        else:
            tally.corrections -= change

    @staticmethod
    def tray_change(event: ev.RoundCorrected) -> int:
        growth = carry_growth(event.now, event.rollover)
        growth -= carry_growth(event.was, event.was_rollover)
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
        yield from self._carry_in_words()
        yield moves_in_words(self.formats, self.event.moved)
        if self.event.written_off:
            yield f"written off, not {moves_in_words(self.formats, self.event.written_off)}"

    def _carry_in_words(self) -> Iterator[str]:
        event, words = self.event, partial(carry_in_words, self.formats)
        if not (event.was.pots and event.now.pots):
            return
        if event.follows_another:
            yield f"carry in: {words(event.was.pots.carry_in)} → {words(event.now.pots.carry_in)}"
        if (went_on := passed_on(event.was, event.was_rollover)) != event.now.pots.carry_out:
            yield f"carry left: {words(went_on)} → {words(event.now.pots.carry_out)}"
        if event.carried_to:
            yield f"round {event.carried_to} is settled again"
        if event.rollover:
            yield shares_in_words(self.formats, event.rollover)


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
        tray = tray_note(self.formats, self.tray_change(self.event))
        return f"a chip adjustment for round {self.event.round}{tray}"

    def apply(self) -> None:
        self.table.tally.adjustments += self.tray_change(self.event)

    @staticmethod
    def tray_change(event: ev.ChipsAdjusted) -> int:
        return -sum(each.amount for each in event.moved)

    def describe(self) -> Iterator[str]:
        yield from (self.event.reason, moves_in_words(self.formats, self.event.moved))


@register
class PayingAtTheCage(EventRules[ev.PaidAtCage]):
    """It lowers the counted and the expected win alike, so it cannot hide a variance."""

    authors = (ev.Role.CAGE,)
    exceptions = (ExceptionKind("paid-at-the-cage", "Paid at the cage"),)

    def check(self) -> None:
        event = self.event
        self.check_controls(2, "a payment at the cage")
        right = payout(self.casino, event.round, event.seat, event.now, event.reason)
        require(event == right, Code.CONFLICT, "the payment misstates its round")
        check_amount(self.formats, event.now, "the amount", 0 if event.was else 1)
        require(event.now != event.was, Code.CONFLICT, "the cage has paid that much already")
        check_note(event.reason, "a reason")

    def approval(self) -> str | None:
        event, amount = self.event, self.formats.money(abs(self.event.now - self.event.was))
        what = f"paying {amount} to" if event.now > event.was else f"taking {amount} back from"
        return f"the cage's {what} seat {event.seat} of round {event.round}"

    def apply(self) -> None:
        event, shift = self.event, self.casino.shift(self.event.shift)
        shift.start_version(self.entry.index)
        shift.tally.paid_at_cage += event.now - event.was
        self.casino.save_shift(shift)
        if event.written_off_in:
            self._lower_the_write_off(self.casino.shift(event.written_off_in))

    def _lower_the_write_off(self, shift: Shift) -> None:
        if shift.closed:
            shift.tally.not_paid -= self.event.written_off
            self.casino.save_shift(shift)
        else:
            table = self.casino.table(shift.table_id)
            table.tally.not_paid -= self.event.written_off
            self.casino.save_table(table)

    @staticmethod
    def tray_change(event: ev.PaidAtCage) -> int:
        """The cage pays for the tray."""
        return event.was - event.now

    def describe(self) -> Iterator[str]:
        event, money = self.event, self.formats.money
        player = self.casino.round(event.round).player_at(event.seat)
        whom = f"seat {event.seat}" + (f" ({player})" if player else "")
        amount = f"{money(event.was)} → {money(event.now)}" if event.was else money(event.now)
        yield from (f"paid to {whom} at the cage: {amount}", event.reason)
        if event.written_off > 0:
            yield f"{money(event.written_off)} had been written off in shift {event.written_off_in}"
