"""The rules of opening and closing a shift, and of a rollover, which does both."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.checks import check_count, check_name, check_note
from dealer_assist.floor.event_rules import (
    ExceptionKind,
    TableEventRules,
    register,
)
from dealer_assist.floor.shifts import absences
from dealer_assist.floor.shifts.state import Matter, Shift, SignedCount
from dealer_assist.floor.tables.state import BankTurns, Tally


@register
class Opening(TableEventRules[ev.ShiftOpened]):
    authors = (ev.Role.PIT_BOSS,)
    exceptions = (
        ExceptionKind(
            "opener-differs",
            "Opener differs",
            lambda entry: entry.data.last_closer not in (None, entry.data.opener.total),
        ),
        absences.ABSENT,
    )

    def check_subject(self) -> None:
        name = self.table.settings.name
        require(self.table.shift is None, Code.CONFLICT, f"{name} is already open")

    def check(self) -> None:
        event, formats, last = self.event, self.formats, self.table.last_closer
        is_next = event.shift == self.casino.counters.last_shift + 1
        require(is_next, Code.CONFLICT, "shifts are numbered without gaps")
        require(
            _may_be_in_day(self.entry.time, event.gaming_day),
            Code.BAD_TIME,
            f"a shift opened at {self.entry.time} is put in the day {event.gaming_day}",
        )
        if event.zone_rules:
            check_name(event.zone_rules, "the release of the time-zone rules")
        check_count(formats, event.opener, "the opener")
        if event.continues is not None or self.table.rolling_over:
            self._check_rollover()
        absences.check_signers(self, self._missing())
        if event.dealer:
            self.casino.person_in_role(event.dealer, ev.Role.DEALER)
        is_stated = event.last_closer == (last and last.total)
        require(is_stated, Code.CONFLICT, "the last closer is misstated")
        if event.note:
            check_note(event.note, "the note")
        elif last and last.total != event.opener.total:
            raise RefusalError(
                Code.EXPLANATION_NEEDED,
                f"the opener is {formats.money(event.opener.total)} but the last closer was "
                f"{formats.money(last.total)}; count again, amend that closer, "
                "or say why in the note",
            )

    def _check_rollover(self) -> None:
        event, rolling = self.event, self.table.rolling_over
        is_stated = rolling and (event.continues, event.dealer) == rolling
        closed = self.casino.shift(rolling[0]).closed if rolling and is_stated else None
        require(
            closed
            and (closed.entry + 1, closed.by, closed.count)
            == (self.entry.index, self.actor, event.opener),
            Code.CONFLICT,
            "a rollover's opener is the entry after its closer, with the same count and signers",
        )

    def _missing(self) -> list[ev.Role]:
        """A rollover's one count is signed once, so only its closer can owe a signature."""
        return [] if self.event.continues else absences.unsigned(dealer=self.event.dealer)

    def apply(self) -> None:
        table, event = self.table, self.event
        self.casino.advance(last_shift=event.shift)
        table.shift, table.tally, table.rolling_over = event.shift, Tally(), None
        if event.continues:
            before = self.casino.shift(event.continues)
            before.continued_by = event.shift
            self.casino.save_shift(before)
        opened = SignedCount(*self.signed, event.opener)
        shift = Shift(
            event.shift, table.id, table.settings, event.gaming_day, opened, table.carry_total
        )
        shift.last_closer, shift.continues = event.last_closer, event.continues
        shift.noted_difference = shift.opener_difference
        absences.owe(self, shift, Matter("opener"), self._missing())
        self.casino.save_shift(shift)

    def describe(self) -> Iterator[str]:
        event, money = self.event, self.formats.money
        last = "" if event.last_closer is None else f", last closer {money(event.last_closer)}"
        yield from (f"opener {money(event.opener.total)}{last}", event.note)
        yield from absences.absences_in_words(self, event.shift)


@register
class Closing(TableEventRules[ev.ShiftClosed]):
    authors = (ev.Role.PIT_BOSS,)
    exceptions = (absences.ABSENT,)

    def check(self) -> None:
        table, event = self.table, self.event
        require(event.shift == table.shift, Code.CONFLICT, f"shift {event.shift} is not open")
        if event.rolls_over:
            self.check_controls(2, "a rollover")
        table.check_between_rounds()
        check_count(self.formats, event.closer, "the closer")
        absences.check_signers(self, absences.unsigned(dealer=event.dealer))
        if event.dealer:
            self.casino.check_signing_dealer(table.id, event.dealer)
        for slip in self.casino.shift(event.shift).slips:
            message = (
                f"{slip.kind} {slip.number} lacks a signature; on its page have it signed, "
                "record that the chips moved without one, or void it"
            )
            require(slip.status != "unsigned", Code.CONFLICT, message)

    def apply(self) -> None:
        table, event = self.table, self.event
        table.shift, table.last_closer = None, event.closer
        if event.rolls_over:
            table.rolling_over = event.shift, event.dealer
        else:
            self._clear_the_table()
        shift = self.casino.shift(event.shift)
        shift.closed = SignedCount(*self.signed, event.closer)
        shift.tally, shift.carry_out = table.tally, table.carry_total
        absences.owe(self, shift, Matter("closer"), absences.unsigned(dealer=event.dealer))
        self.casino.save_shift(shift)

    def _clear_the_table(self) -> None:
        table = self.table
        table.dealer, table.turns = None, BankTurns()
        if not table.carry_total:
            # With the seats cleared, a correction has nobody to hold a new carry for.
            table.carry_round = None
        # Players with a claim on a carry keep their seats into the next shift.
        for seat in list(table.players):
            if not (table.carry_total and seat in table.claimants):
                table.vacate(seat)

    def describe(self) -> Iterator[str]:
        yield f"closer {self.formats.money(self.event.closer.total)}"
        if self.event.rolls_over:
            yield "the table plays on, with this count as its next opener"
        yield from absences.absences_in_words(self, self.event.shift)


def _may_be_in_day(time: str, gaming_day: str) -> bool:
    """Whether it is that day or the next in any time zone, since zones' rules get revised."""
    moment = datetime.fromisoformat(time)
    earliest, latest = moment - timedelta(days=1, hours=12), moment + timedelta(hours=14)
    return earliest.date() <= date.fromisoformat(gaming_day) <= latest.date()
